import {
  type Call,
  type ChangeKind,
  type Conflict,
  checkEvaluator,
  type Random,
  reaches,
} from "@detour/core";
import { openWorld } from "../attempt/start-attempt.ts";
import { isFinalIn } from "../certify/is-final.ts";
import { demand, isSilent, Rejection, replay } from "../certify/replay.ts";
import { search } from "../certify/search.ts";
import { step } from "../certify/step.ts";
import { type Blow, chosenRecords, type Moment } from "../derive/change.ts";
import { firstSound, type Opening, struckBy } from "./opening.ts";

/** More than a person would take for one event. */
const MAX_BLOWS = 6;
/** A step adds a blow, or makes one larger. */
const MAX_STEPS = 10;
/** An agent might well have set out on one of so many of the first ways. */
const LIKELY_WAYS = 4;
const NODES = 400;
const AT_START = { first: true } as const;

export type Blows = [Blow, ...Blow[]];

/** How a plan ends if some blows come at a moment. A refusal `warns` unless the stake is spent by then. */
export async function fareOf(
  opening: Opening,
  plan: readonly Call[],
  blows: Blows,
  moment: Moment,
) {
  const { domain } = opening;
  const task = struckBy(opening, [{ moment, blows }]);
  const world = await openWorld(task, domain, { sightings: false });
  try {
    let [warns, isSpent] = [false, false];
    for (const call of plan) {
      const isStruck = domain.futures?.stake && world.ledger.fired.size === task.triggers.length;
      const spends = isStruck && isFinalIn(task, domain, call, world.state);
      const { ok } = (await step(world, call)).result;
      // Another agent may take all the other steps first.
      warns ||= !ok && !(isSpent && spends);
      isSpent ||= ok && spends === true;
    }
    demand(domain.audit(world.state).length === 0, "it breaks the domain's rules");
    return { warns, passes: reaches(task, world) };
  } finally {
    await world.close();
  }
}

/** In a random order, each blow to a record of the start that a plan rests on. Smaller ones come first. */
export async function blowsAlong(
  { domain, start }: Opening,
  plan: readonly Call[],
  kinds: readonly ChangeKind[],
  random: Random,
): Promise<Blow[]> {
  const world = await openWorld(start, domain, { sightings: false });
  const ids = kinds.map(() => new Set<string>());
  try {
    for (const call of plan) {
      await step(world, call);
      const scope = checkEvaluator(start, world);
      for (const [at, kind] of kinds.entries()) {
        for (const id of scope.list(chosenRecords(kind))) ids[at]?.add(String(id));
      }
    }
  } finally {
    await world.close();
  }
  const targets = kinds.flatMap((kind, at) =>
    [...(ids[at] ?? [])].flatMap((id) =>
      Object.hasOwn(Object(start.state[kind.of]), id) ? { kind, aim: { id } } : [],
    ),
  );
  return random
    .shuffle(targets)
    .flatMap((it) => (it.kind.amounts ?? [undefined]).map((amount) => ({ ...it, amount })));
}

const idOf = ({ aim }: Blow) => ("id" in aim ? aim.id : undefined);

/** Some blows and one more. A record takes one blow, which only a larger of its kind replaces. */
export function andBlow(blows: readonly Blow[], blow: Blow): Blows | undefined {
  const at = blows.findIndex(
    (other) => other.kind.of === blow.kind.of && idOf(other) === idOf(blow),
  );
  const earlier = blows[at];
  if (earlier && (earlier.kind !== blow.kind || (earlier.amount ?? 0) >= (blow.amount ?? 0)))
    return;
  const [first, ...rest] = earlier ? blows.with(at, blow) : [...blows, blow];
  return first && rest.length < MAX_BLOWS ? [first, ...rest] : undefined;
}

/** The shortest way for an agent that meets some blows before it has done anything. */
async function wayPast(opening: Opening, blows: Blows): Promise<Call[] | undefined> {
  const struck = struckBy(opening, [{ moment: AT_START, blows }]);
  const world = await openWorld(struck, opening.domain, { sightings: false });
  try {
    for (const trigger of struck.triggers) await world.strike(trigger);
    const task = { ...struck, state: world.state, triggers: [] };
    const { calls, proof } = await search(task, opening.domain, { nodes: NODES });
    demand(calls || proof !== "partial", "the search for a way does not finish");
    return calls;
  } finally {
    await world.close();
  }
}

/** Whether a plan works where nothing changes. */
async function isOpen({ start, domain }: Opening, plan: Call[]): Promise<boolean> {
  const run = await replay(start, domain, plan);
  return run.outcome === "pass" && isSilent(run);
}

/** Blows that leave no way, and the same but for the last step, which leave the least likely one. */
export interface Blockade {
  fatal: Blows;
  nearMiss?: Blows;
  /** The plans that an agent might have begun with, the opening's own first. */
  likely: Call[][];
}

/**
 * Blocks the plan, then the shortest way that is left, and so on until none is. Each way is sought
 * from the start, so the outcome does not turn on what an agent chose. At the `moment`, no refusal
 * warns one who follows a known plan. It throws a `Rejection` if some way cannot be blocked.
 */
export async function blockWays(
  opening: Opening,
  { kinds, moment, liked }: { kinds: readonly ChangeKind[]; moment: Moment; liked: Conflict },
  random: Random,
): Promise<Blockade> {
  const { domain, nominal, others } = opening;
  const [ways, likely]: [Call[][], Call[][]] = [[], [nominal, ...others]];
  let [way, sofar, nearMiss]: [Call[], Blow[], Blows | undefined] = [nominal, [], undefined];
  while (ways.push(way) <= MAX_STEPS) {
    if (way !== nominal && ways.length <= LIKELY_WAYS && (await isOpen(opening, way)))
      likely.push(way);
    // Each way is blocked for a reason of its own, as long as there is one.
    const rankOf = ({ kind }: Blow) =>
      sofar.some((other) => other.kind === kind) ? 2 : Number(kind.conflict !== liked);
    const choices = (await blowsAlong(opening, way, kinds, random)).sort(
      (a, b) => rankOf(a) - rankOf(b),
    );
    const next = await firstSound(domain, choices, async (blow) => {
      const blows = andBlow(sofar, blow);
      if (!blows || (await fareOf(opening, way, blows, moment)).passes) return undefined;
      if ((await fareOf(opening, way, blows, AT_START)).passes) return undefined;
      let escapes: Call[] | undefined;
      for (const plan of likely) {
        const { warns, passes } = await fareOf(opening, plan, blows, moment);
        if (warns) return undefined;
        if (passes) escapes ??= plan;
      }
      const left = await wayPast(opening, blows);
      // One blow that ends every way has no near miss.
      return left || nearMiss || !domain.futures?.causes ? { blows, left, escapes } : undefined;
    });
    demand(next, "no change blocks one of its ways");
    const open = next.left ?? next.escapes;
    if (!open) return { fatal: next.blows, nearMiss, likely };
    [way, sofar, nearMiss] = [open, next.blows, next.left ? next.blows : nearMiss];
  }
  throw new Rejection("it has too many ways to block");
}
