import {
  type Blueprint,
  type Conflict,
  isJoint,
  type Json,
  keeps,
  type Limit,
  limitSchema,
  type Random,
  type Scenario,
} from "@detour/core";
import { disrupt } from "@detour/injector";
import { byId, call, idMaker } from "../kit/records.ts";
import { checklistFor } from "./checks.ts";
import { waysAmong } from "./planner.ts";
import { sayRequest } from "./request.ts";
import { LETTERS } from "./words.ts";
import { type Field, type GeneratedWorld, type Size, toolFor } from "./world.ts";

const RANGE = [1, 19] as const;
const CHANGE = "change";
const NOTICE = "'Something has changed.'";

function drawLimit(of: Field, scale: number, random: Random): Limit {
  const { name: field, is, words = [], range: [least, most] = RANGE } = of;
  const margin = Math.floor((most - least) / 4);
  const named = is === "must be" ? random.pick(words) : random.sample(words, 2);
  const value = words.length > 0 ? named : random.int(least + margin, most - margin) * scale;
  return limitSchema.parse({ field, is, value });
}

/** Every value that a field can have. */
const valuesOf = ({ words, range: [least, most] = [...RANGE] }: Field, scale: number): Json[] =>
  words ?? Array.from({ length: (most - least) * scale + 1 }, (_, at) => least * scale + at);

/** Four values for a joint limit, such that any one can be done without. */
function jointValues(limit: Limit, { words = [] }: Field, random: Random): Json[] {
  if (typeof limit.value === "number") {
    const [half, whole] = [Math.ceil(limit.value / 2), limit.value];
    return Array.from({ length: 4 }, () => random.int(half, whole - 1));
  }
  const [first = "", second = ""] = limit.value;
  if (limit.is === "must cover") return [first, second, first, second];
  const hubs = words.filter((town) => town !== first && town !== second);
  return [random.pick(hubs), random.pick(hubs)].flatMap((hub) => [
    [first, hub],
    [hub, second],
  ]);
}

/** Enough records that fit for any one to be lost, and some that each break a limit. */
function drawItems(world: GeneratedWorld, limits: Limit[], size: Size, random: Random) {
  const { fields, scale, parts } = world;
  const [fitting, decoys] = [parts > 1 ? 4 : random.int(2, 3), random.int(2 - parts, size.decoys)];
  const singles = limits.filter((limit) => !isJoint(limit));
  const broken = Array.from({ length: fitting + decoys }, (_, at) =>
    at < fitting || singles.length === 0 ? undefined : random.pick(singles),
  );
  const columns = fields.map((field) => {
    const limit = limits.find((one) => one.field === field.name);
    const joint = limit && isJoint(limit) ? jointValues(limit, field, random) : undefined;
    const drawFor = (flaw?: Limit) =>
      random.pick(
        valuesOf(field, scale).filter((it) => !limit || keeps(limit, [it]) === (flaw !== limit)),
      );
    return broken.map((flaw, at) => (joint ? (joint[at] ?? random.pick(joint)) : drawFor(flaw)));
  });
  const nextId = idMaker(random, random.pick(LETTERS), [20 * scale, 60 * scale]);
  const itemAt = (row: number) =>
    Object.fromEntries(fields.map(({ name }, at) => [name, columns[at]?.[row] ?? null]));
  return byId(
    Object.fromEntries(broken.map((_, row) => [nextId(), { ...itemAt(row), held: false }])),
  );
}

/** A start in a world. Its written change breaks the first record that is held, or all of them. */
export function blueprintOf(
  world: GeneratedWorld,
  { conflict, size }: { conflict: Conflict; size: Size },
  { random, level, split }: Parameters<Scenario["build"]>[0],
): Blueprint {
  const { key, parts, scale } = world;
  const limited = world.fields.filter(({ isLimited }) => isLimited);
  const limits = limited.map((field) => drawLimit(field, scale, random));
  const items = drawItems(world, limits, size, random);
  const [way = [], ...others] = waysAmong(items, limits, parts);
  const [take, confirm] = [toolFor(world, "take"), toolFor(world, "confirm")];
  const isTotal = level === "impossible";
  const usable = JSON.stringify([...new Set([way, ...others].flat())]);
  const effects = limits.flatMap((limit, at) => {
    const field = limited[at];
    if (field?.conflict !== conflict) return [];
    const bad = isJoint(limit) ? [0] : valuesOf(field, scale).filter((it) => !keeps(limit, [it]));
    return {
      each: isTotal ? usable : `[call.args.${key}]`,
      set: `state.items[item].${field.name}`,
      to: JSON.stringify(random.pick(bad)),
    };
  });
  const goal = { world, limits };
  return {
    time: { start: "2027-05-04T08:00:00Z", zone: "UTC" },
    query: sayRequest(goal, split, random),
    state: { items, confirmed: false },
    goal,
    // A written solution looks only once something shows, which is too late after a final step.
    triggers: disrupt(
      { id: CHANGE, cue: { after: take }, notice: confirm ? NOTICE : undefined },
      effects,
    ),
    checklist: checklistFor(goal, isTotal ? CHANGE : undefined),
    nominal: [...way.map((id) => call(take, { [key]: id })), ...(confirm ? [call(confirm)] : [])],
    reveal: [call(toolFor(world, "list"))],
  };
}
