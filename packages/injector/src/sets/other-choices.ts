import {
  type Call,
  type Domain,
  type Future,
  isJsonObject,
  type Random,
  type Setting,
} from "@detour/core";
import { playCarefully } from "../certify/play-carefully.ts";
import { demand } from "../certify/replay.ts";
import { search } from "../certify/search.ts";
import { searchable } from "../guess/guess-moves.ts";

const MAX_PLANS = 4;
const TRIES = 7;
const NODES = 150;
const SLOW_START = 20;

/** The same domain, whose search breaks ties in another way and shuns the moves that name a value. */
function withTaste(
  domain: Domain,
  plan: readonly Call[],
  random: Random,
  shunned?: unknown,
): Domain {
  const space = searchable(domain, plan).search;
  const isWanted = ({ args }: Call) =>
    !Object.values(args)
      .flat()
      .some((value) => value === shunned);
  const moves: typeof space.moves = (...at) => random.shuffle(space.moves(...at).filter(isWanted));
  return { ...domain, search: { ...space, moves } };
}

/** A few other plans that pass a start, as agents with other tastes would make them. */
export async function otherPlans(start: Setting, nominal: Call[], domain: Domain, random: Random) {
  // What the goal names cannot be done without, and only a record can be exchanged for another.
  const isChoice = (name: unknown) =>
    typeof name === "string" &&
    !JSON.stringify(start.goal).includes(JSON.stringify(name)) &&
    Object.values(start.state).some((map) => isJsonObject(map) && Object.hasOwn(map, name));
  const names = nominal.flatMap(({ args }) => Object.values(args).flat());
  const shunned = random.shuffle([...new Set(names)].filter(isChoice));
  const plans = new Map<string, Call[]>();
  for (const name of [undefined, undefined, ...shunned].slice(0, TRIES)) {
    const { calls } = await search(start, withTaste(domain, nominal, random, name), {
      nodes: NODES,
    });
    if (calls) plans.set(JSON.stringify(calls), calls);
    if (plans.size === MAX_PLANS) break;
  }
  return [...plans.values()];
}

/**
 * Demands that a future is the same for careful agents that choose otherwise. A change follows the
 * agent's choice, and one that leaves a way after the certified choice may leave none after another.
 */
export async function checkOtherChoices(
  { future, setting }: { future: Future; setting: Setting },
  { others: plans, domain }: { others: readonly Call[][]; domain: Domain },
  random: Random,
): Promise<void> {
  // A near miss leaves one way, which one of these plans may have taken by luck.
  let lucky = future === "biting" && domain.futures?.causes ? 1 : 0;
  for (const [at, own] of plans.entries()) {
    // Real agents take time to look, so some of the plans begin late.
    const plan =
      domain.timed && at % 2 === 0
        ? [{ tool: "wait", args: { minutes: SLOW_START } }, ...own]
        : own;
    const chooser = withTaste(domain, plan, random);
    const { stuck, replans, proof } = await playCarefully(setting, chooser, {
      plan,
      nodes: 2 * NODES,
    });
    const found = stuck && proof !== "partial" ? "fatal" : replans > 0 ? "biting" : "harmless";
    demand(
      found === future || (found === "harmless" && lucky-- > 0),
      `it is ${found} after another choice`,
    );
  }
}
