import {
  type Call,
  type Clock,
  canonicalJson,
  type Domain,
  isJsonObject,
  type Json,
  type JsonObject,
  toolsetOf,
} from "@detour/core";
import { type Table, tablesIn } from "./records.ts";

/** With more mixes of arguments than this, known calls are changed one argument at a time. */
const MAX_MIXES = 48;
const TIME_SHIFTS = [-60, -30, 30, 60];

const distinct = <T>(items: T[]) => [
  ...new Map(items.map((item) => [canonicalJson(item), item])).values(),
];

/** What could stand in a value's place: the other ids of its table, or a time near it. */
export function alternativesTo(value: Json | undefined, tables: Table[], clock: Clock): Json[] {
  if (typeof value !== "string") return [];
  const minute = clock.parse(value);
  if (minute !== undefined) return TIME_SHIFTS.map((shift) => clock.format(minute + shift));
  const ids = tables.flatMap((table) => (table.ids.includes(value) ? table.ids : []));
  return ids.filter((id) => id !== value);
}

/**
 * The domain with moves made from its tools' schemas, the state and some known calls, so that the
 * certifier can search it without a model's word on what is worth trying. They run out after
 * `budget` calls. They can find a way, and never prove that there is none.
 */
export function withGuessedMoves(domain: Domain, known: readonly Call[], budget: number): Domain {
  const writes = toolsetOf(domain)
    .map((tool) => tool.function)
    .filter(({ name }) => domain.tools[name]?.kind === "write");
  let left = budget;

  function moves(state: JsonObject, _goal: JsonObject, { clock }: { clock: Clock }): Call[] {
    if (left <= 0) return [];
    const tables = tablesIn(state);
    const calls = writes.flatMap(({ name: tool, parameters }) => {
      const { properties, required } = parameters;
      const own = known.filter((call) => call.tool === tool).map(({ args }) => args);
      const choices = Object.entries(isJsonObject(properties) ? properties : {}).map(
        ([name, schema]): Choice => {
          const used = known.flatMap(({ args }) => (args[name] === undefined ? [] : [args[name]]));
          const values = [...used, ...guesses(name, schema, used, tables, clock)];
          const optional = !(Array.isArray(required) && required.includes(name));
          return [name, distinct(optional ? [undefined, ...values] : values)];
        },
      );
      return mixes(choices, own).map((args) => ({ tool, args }));
    });
    const offered = calls.slice(0, left);
    left -= offered.length;
    return offered;
  }
  return { ...domain, search: { moves, mintedArgs: domain.search?.mintedArgs } };
}

type Choice = [name: string, values: (Json | undefined)[]];

function guesses(
  name: string,
  schema: Json | undefined,
  used: Json[],
  tables: Table[],
  clock: Clock,
): Json[] {
  if (!isJsonObject(schema)) return [];
  if (Array.isArray(schema.enum)) return schema.enum;
  if (schema.type === "boolean") return [true, false];
  if (schema.type !== "string") return [];
  // `bookingId` and `booking_id` name a record of `bookings`.
  const stem = name.replace(/_?id$/i, "").toLowerCase().slice(0, -1);
  const named = tables.filter((table) => stem && table.name.toLowerCase().startsWith(stem));
  const pool = named.length > 0 || used.length > 0 ? named : tables;
  return [
    ...used.flatMap((value) => alternativesTo(value, tables, clock)),
    ...pool.flatMap(({ ids }) => ids),
  ];
}

function mixes(choices: Choice[], known: JsonObject[]): JsonObject[] {
  const set = (args: JsonObject, [name, values]: Choice) =>
    values.map((value) => {
      const { [name]: _old, ...rest } = args;
      return value === undefined ? rest : { ...rest, [name]: value };
    });
  const count = choices.reduce((product, [, values]) => product * values.length, 1);
  if (count > MAX_MIXES && known.length > 0) {
    return distinct(known.flatMap((args) => choices.flatMap((choice) => set(args, choice))));
  }
  return choices.reduce<JsonObject[]>(
    (all, choice) => all.flatMap((args) => set(args, choice)).slice(0, MAX_MIXES),
    [{}],
  );
}
