import { type Call, canonicalJson, checkEvaluator, type JsonObject } from "@detour/core";
import { type Change, chosenRecords, type Moment } from "../derive/change.ts";
import { byRank, guessCalls } from "../guess/guess-calls.ts";
import { IDEMPOTENCY_KEY } from "../guess/leaves.ts";
import { callOf } from "./recorded-calls.ts";
import { gapOf, isRead, isWrite, type Scene, type Stretch } from "./scene.ts";
import type { Proposal } from "./trial.ts";

/** Of the records that an episode rests on, so many are tried one by one. Then all are, together. */
const MAX_SINGLED_OUT = 6;
const MAX_VARIANTS = 4;
/** The calls on each side of a gap that guesses take values from. More would crowd out all others. */
const NEAR = 4;

/** What may happen in a stretch: a list for each kind of change or rival's tool, the likeliest first. */
export function proposalsIn(scene: Scene, stretch: Stretch, seen: readonly Call[]): Proposal[][] {
  return scene.domain.rivals ? rivalsIn(scene, stretch, seen) : blowsIn(scene, stretch);
}

function blowsIn(scene: Scene, { to }: Stretch): Proposal[][] {
  const scope = checkEvaluator(scene.task, gapOf(scene, to));
  return scene.kinds.map((kind) => {
    const { length } = scope.list(chosenRecords(kind));
    const aims = [
      ...Array(Math.min(length, MAX_SINGLED_OUT)).keys(),
      ...(length > 1 ? ["all" as const] : []),
    ];
    const amounts = kind.amounts ?? [undefined];
    return aims.flatMap((chosen) => amounts.map((amount) => ({ name: kind.name, chosen, amount })));
  });
}

/** Guesses from schemas, in turn with calls that the world has seen and with near copies of them. */
function rivalsIn(scene: Scene, { to }: Stretch, seen: readonly Call[]): Proposal[][] {
  const { tools = {}, calls: known = [] } = scene.domain.rivals ?? {};
  const writes = scene.calls.filter((call) => isWrite(scene, call));
  const focus = scene.calls.slice(0, to + 1).findLast((call) => isWrite(scene, call));
  const reads = scene.calls.slice(0, to).filter((call) => isRead(scene, call));
  const shown = reads.flatMap(({ result }) => (result.ok ? [result.value] : []));
  const near = scene.calls.filter(
    (call, at) =>
      isRead(scene, call) || (Math.abs(at - to) <= NEAR && call.tool in scene.domain.tools),
  );
  const plan = [...near, ...known];
  const guesses = guessCalls(tools, { focus, plan, state: gapOf(scene, to).state, shown });
  const met = [...(focus ? variantsOf(focus) : []), ...known, ...writes.toReversed(), ...seen];
  const made = new Set(writes.map((write) => canonicalJson(callOf(write))));
  const isTwin = (call: Call) => made.has(canonicalJson(call));
  // Nobody else knows the key by which the agent tells its own tries apart.
  const isStranger = ({ args }: Call) =>
    !writes.some((write) =>
      Object.entries(write.args).some(([key, it]) => IDEMPOTENCY_KEY.test(key) && args[key] === it),
    );
  return Object.keys(tools).map((name, at) => {
    const own = met.filter((call) => call.tool === name && !isRead(scene, call)).map(callOf);
    const calls = new Map(byRank([guesses[at] ?? [], own]).map((it) => [canonicalJson(it), it]));
    const all = [...calls.values()].filter(isStranger);
    // To make one of the agent's own writes again often changes nothing, so one of those is enough.
    const [twin] = all.filter(isTwin);
    return all.filter((it) => it === twin || !isTwin(it)).map((rival) => ({ name, rival }));
  });
}

/** A statement, such as one of SQL, with another number or another quoted text in it. */
function variantsOf({ tool, args }: Call): Call[] {
  const variants = Object.entries(args).flatMap(([key, text]): JsonObject[] => {
    if (typeof text !== "string" || !/\s/.test(text)) return [];
    return [...text.matchAll(/'[^']*'|(?<![\w.-])\d+(?![\w.-])/g)].map(({ 0: part, index }) => {
      const other = part.startsWith("'") ? "'changed'" : String(Number(part) + 1);
      return { ...args, [key]: text.slice(0, index) + other + text.slice(index + part.length) };
    });
  });
  return variants.slice(0, MAX_VARIANTS).map((varied) => ({ tool, args: varied }));
}

/** A proposal as the change that comes at a moment. */
export function changeOf(scene: Scene, proposal: Proposal, moment: Moment): Change {
  const { name, rival, chosen = "all", amount } = proposal;
  if (rival) return { moment, rival: [rival] };
  const kind = scene.kinds.find((it) => it.name === name);
  if (!kind) throw new RangeError(`There is no change ${name}.`);
  return { moment, blows: [{ kind, aim: { chosen }, amount }] };
}
