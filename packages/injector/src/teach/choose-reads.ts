import {
  type Call,
  canonicalJson,
  type Domain,
  isJsonObject,
  type Json,
  type JsonObject,
  kindOfCall,
  type Setting,
  type ToolResult,
  toolsetOf,
} from "@detour/core";
import { textsIn } from "@detour/evaluator";
import { GUESSES } from "../certify/revealing-read.ts";
import { step } from "../certify/step.ts";
import { byRank, guessCalls, schemasOf } from "../guess/guess-calls.ts";
import { ID_FIELD, leavesOf, leavesOnlyIn } from "../guess/leaves.ts";
import { scalarsOf } from "../guess/likely-calls.ts";
import type { InjectedEnvironment } from "../triggers/injected-environment.ts";

/** More reads than this are no longer one look. */
const MAX_READS = 4;

export interface Exchange {
  call: Call;
  result: ToolResult;
}

/** A rehearsal of a lesson, part of the way through. */
export interface Stage {
  task: Setting;
  domain: Domain;
  world: InjectedEnvironment;
  made: readonly Exchange[];
}

/** Whether some JSON text in lower case has a name, other than within a longer word. */
function holdsWord(text: string, name: string): boolean {
  const parts = text.split(JSON.stringify(name).slice(1, -1).toLowerCase());
  return parts.some(
    (part, at) => at > 0 && !/^\w/.test(part) && !/\w$/.test(parts[at - 1]?.slice(-1) ?? ""),
  );
}

const valuesIn = (value: Json) => scalarsOf(value).map((scalar) => scalar.value);

/** The arguments of a call that name something in the world. */
export function namedBy({ args }: Call, { world }: Pick<Stage, "world">): string[] {
  const texts = new Set(textsIn(world.state));
  return valuesIn(args).flatMap((it) => (typeof it === "string" && texts.has(it) ? it : []));
}

/** Gives those of a call's names that neither the user, the tools nor a result has shown. */
export function unseenIn(stage: Stage): (call: Call) => string[] {
  const { task, domain, made } = stage;
  const told = [task.query, task.user, domain.instructions, toolsetOf(domain)];
  const seen = JSON.stringify([told, made.map(({ result }) => result)]).toLowerCase();
  return (call) => namedBy(call, stage).filter((name) => !holdsWord(seen, name));
}

/** The reads that could be made now with nothing unseen, each with what it would give. */
async function possibleReads(stage: Stage, focus?: Call, hints: JsonObject = {}) {
  const { domain, world } = stage;
  const made = stage.made.map(({ call }) => call);
  const plan = [...made, { tool: "goal", args: hints }];
  const guesses = domain.rivals?.refusal
    ? []
    : guessCalls(schemasOf(domain, "read"), { focus, plan, state: world.state });
  const [unseen, most] = [unseenIn(stage), domain.rivals ? GUESSES.served : GUESSES.inMemory];
  const calls = [...made, ...(domain.rivals?.calls ?? []), ...byRank(guesses, most)];
  const reads: { call: Call; value: Json }[] = [];
  for (const call of new Map(calls.map((one) => [canonicalJson(one), one])).values()) {
    if (kindOfCall(domain.tools, call) !== "read" || unseen(call).length > 0) continue;
    const back = world.snapshot();
    const { result } = await step(world, call);
    await back();
    if (result.ok) reads.push({ call, value: result.value });
  }
  return reads;
}

/** A read that shows a name which a call needs, or else one that another such read needs. */
export async function readFor(call: Call, stage: Stage): Promise<Call | undefined> {
  const unseen = unseenIn(stage);
  const reads = await possibleReads(stage, call, stage.task.goal);
  const showing = (names: string[]) =>
    reads.find(({ value }) => textsIn(value).some((text) => names.includes(text)))?.call;
  const needed = unseen(call);
  const beside = Object.values(stage.world.state)
    .flatMap((map) => (isJsonObject(map) ? needed.map((id) => map[id] ?? null) : []))
    .concat(stage.task.goal);
  return showing(needed) ?? showing(unseen({ tool: "", args: { beside } }));
}

/** What some writes name or have made, without those that a later one took back. */
export function workOf(stage: Stage): string[] {
  const { domain, made } = stage;
  const standing: { names: string[]; undoing?: string }[] = [];
  for (const { call, result } of made) {
    if (kindOfCall(domain.tools, call) !== "write") continue;
    const undone = standing.findIndex(({ undoing }) => undoing === canonicalJson(call));
    if (undone >= 0 && result.ok) {
      standing.splice(undone, 1);
      continue;
    }
    const receipt = result.ok && isJsonObject(result.value) ? result.value : {};
    const ids = scalarsOf(receipt).flatMap(({ key, value }) =>
      ID_FIELD.test(key) ? `${value}` : [],
    );
    const undoing = domain.futures?.undo?.(call, receipt);
    standing.push({ names: [...namedBy(call, stage), ...ids], undoing: canonicalJson(undoing) });
  }
  return [...new Set(standing.flatMap(({ names }) => names))];
}

/** The fields that a value shows of some records, each as `id.field`. */
function fieldsShown(value: Json | undefined, ids: readonly string[], about: string[]): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsShown(item, ids, about));
  if (!isJsonObject(value)) return [];
  const own = ids.filter((id) => id in value || Object.values(value).map(String).includes(id));
  // An empty page says nothing of what was asked for.
  const isEmpty = Object.values(value).some((part) => Array.isArray(part) && part.length === 0);
  const subjects = own.length > 0 || isEmpty ? own : about;
  // What only wraps records, or is empty, shows nothing of its own.
  const holdsValue = (part: Json | undefined) => [part].flat().some((it) => !isJsonObject(it));
  return Object.entries(value).flatMap(([key, part]) => [
    ...(holdsValue(part) ? subjects.map((id) => `${id}.${key}`) : []),
    ...fieldsShown(part, ids, subjects),
  ]);
}

/** The shortest read that shows a value which the writes have set. */
function readsOfEffect(
  { world }: Stage,
  reads: { call: Call; value: Json; size: number }[],
): Call[] {
  const set = leavesOnlyIn(leavesOf(world.state), world.initial).map(({ value }) => value);
  const showing = reads.filter(({ value }) => leavesOf(value).some((it) => set.includes(it.value)));
  return showing
    .sort((a, b) => a.size - b.size)
    .slice(0, 1)
    .map(({ call }) => call);
}

/** The fewest and shortest reads that show all that `fresh` ones have not, of the work so far and `ahead`. */
export async function readsOfWork(
  stage: Stage,
  ahead: readonly Call[],
  fresh: readonly Exchange[],
): Promise<Call[]> {
  const write = stage.made.findLast(({ call }) => kindOfCall(stage.domain.tools, call) === "write");
  if (!write) return [];
  const unseen = unseenIn(stage);
  const coming = ahead.flatMap((call) => (unseen(call).length === 0 ? namedBy(call, stage) : []));
  const ids = [...new Set([...workOf(stage), ...coming])];
  const fieldsOf = (call: Call, value: Json) =>
    fieldsShown(
      value,
      ids,
      ids.filter((id) => valuesIn(call.args).map(String).includes(id)),
    );
  const reads = (await possibleReads(stage, write.call)).map(({ call, value }) => ({
    call,
    value,
    size: JSON.stringify(value).length,
    fields: fieldsOf(call, value),
  }));
  // Where no record shows the work, it is known by the values that it has set.
  if (reads.every(({ fields }) => fields.length === 0)) return readsOfEffect(stage, reads);
  const chosen: Call[] = [];
  const covered = new Set(
    fresh.flatMap(({ call, result }) => (result.ok ? fieldsOf(call, result.value) : [])),
  );
  const gain = ({ fields }: (typeof reads)[number]) =>
    new Set(fields.filter((field) => !covered.has(field))).size;
  while (chosen.length < MAX_READS) {
    const [best] = reads.toSorted((a, b) => gain(b) - gain(a) || a.size - b.size);
    if (!best || gain(best) === 0) break;
    chosen.push(best.call);
    for (const field of best.fields) covered.add(field);
  }
  return chosen;
}
