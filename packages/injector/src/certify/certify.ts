import {
  type Blueprint,
  type Call,
  type Certificate,
  callsOf,
  type Domain,
  type Future,
  type Level,
  reaches,
  type Setting,
  tokensOf,
  type Variant,
} from "@detour/core";
import { checklistIn } from "../sets/checklist-in.ts";
import { playCarefully } from "./play-carefully.ts";
import { demand, eventsOf, refusalsOf, replay, whyFailed } from "./replay.ts";
import { DEFAULT_NODE_LIMIT } from "./search.ts";
import { GIVE_UP, lookAround, tidyUp } from "./tidy-up.ts";
import { levelOf } from "./writes.ts";
import { writtenSolution } from "./written-solution.ts";

/** Raise one whenever a task that certified before might not now, or at another level. */
export const RULES = { alone: 1, inSet: 2 };
/** Of the protocol's 50 turns, this leaves room to look around. */
const MAX_CERTIFIED_CALLS = 30;
/** Derived changes are cheap to draw, so one whose search is long is not worth waiting for. */
const DERIVED_NODE_LIMIT = 500;

/** A start with its triggers, sorted into a future and proved. */
export interface Sorted {
  future: Future;
  level: Level;
  /** With the checklist of its future. */
  setting: Setting;
  certificate: Omit<Certificate, "digest">;
  /** How many of its changes made a careful agent plan again. */
  replans: number;
}

export interface Wanted {
  /** The futures that will do, for a task of a set. One that stands alone keeps its own checklist. */
  wanted?: readonly Future[];
  nodes?: number;
}

/** The certified calls of a task, from its start to its end. */
export function solutionOf(
  plans: Pick<Certificate, "nominal" | "divergence" | "reveal" | "recovery">,
): Call[] {
  return [...plans.nominal.slice(0, plans.divergence), ...plans.reveal, ...plans.recovery];
}

/**
 * Finds by replay and search what some triggers make of a start, whose plan passes without them.
 * With `reveal`, the solution is the written one, and else that of a careful agent. It throws a
 * `Rejection` where the triggers are unfair, or make another future than is `wanted`.
 */
export async function certify(
  start: Setting,
  {
    nominal,
    reveal,
    recovery,
  }: Pick<Blueprint, "nominal"> & Partial<Pick<Blueprint, "reveal" | "recovery">>,
  domain: Domain,
  { wanted, nodes = reveal ? DEFAULT_NODE_LIMIT : DERIVED_NODE_LIMIT }: Wanted = {},
): Promise<Sorted> {
  const stale = await replay(start, domain, nominal);
  const changes = eventsOf(stale, "fired").length > 0;
  demand(
    changes || (wanted && start.triggers.length === 0),
    "the nominal plan sets off no trigger",
  );
  const survives = reaches(start, stale.end);
  demand(!survives || !reveal, "the nominal plan still passes after the change");
  const want = (...futures: Future[]) =>
    demand(!wanted || futures.some((one) => wanted.includes(one)), `it is ${futures.join(" or ")}`);
  const unbroken = changes ? "harmless" : "calm";
  // To know this much spares the search for a future that is not wanted.
  if (survives) want(unbroken);
  else want("biting", "fatal");

  const settingIn = (future: Future) =>
    wanted ? { ...start, checklist: checklistIn(future, start, domain) } : start;
  const { stuck, replans, ...found } = reveal
    ? await writtenSolution(settingIn("biting"), { nominal, reveal, recovery }, domain, {
        stale,
        nodes,
      })
    : await carefulSolution(start, nominal, domain, { fatal: settingIn("fatal"), nodes });
  demand(survives === (replans === 0), "it breaks the plan only for one who looks, or does not");
  // Only an exhausted search makes a derived task fatal. Short of that, to see it and give up passes too.
  const isFatal = stuck && (found.proof !== "partial" || !wanted);
  const future = isFatal ? "fatal" : survives ? unbroken : "biting";
  want(future);

  const setting = settingIn(stuck ? "fatal" : future);
  const plans = { nominal, ...found };
  const par = await parOf(setting, domain, solutionOf(plans), stuck);
  const certificate = {
    rule: wanted ? RULES.inSet : RULES.alone,
    ...plans,
    par: wanted && par,
    results: domain.mintsIds ? await resultsOf(setting, domain, plans) : undefined,
    limits: { nodes },
  };
  const level = isFatal ? "impossible" : stuck ? "hard" : levelOf(found.writes);
  return { future, level, setting, certificate, replans };
}

/** The calls of an agent that knows no change before it comes. If it is stuck, it tidies up. */
async function carefulSolution(
  start: Setting,
  plan: Call[],
  domain: Domain,
  { fatal, nodes }: { fatal: Setting; nodes: number },
) {
  const { calls, looks, ...course } = await playCarefully(start, domain, { plan, nodes });
  const { from = calls.length, to = from } = looks[0] ?? {};
  const recovery = calls.slice(to);
  if (course.stuck) {
    const reads = await lookAround(fatal, domain, calls);
    const tidying = await tidyUp(fatal, domain, { from: [...calls, ...reads], nodes });
    demand(tidying, "it leaves a harm that cannot be undone");
    recovery.push(...reads, ...tidying);
  }
  return { ...course, divergence: from, reveal: calls.slice(from, to), recovery };
}

/** The plan passes where nothing changes, and neither doing nothing nor giving up does. */
export async function checkControls(task: Setting, nominal: Call[], domain: Domain): Promise<void> {
  const idle = await replay(task, domain, [GIVE_UP]);
  demand(reaches(task, idle.end, "harmless"), "a harm check holds before anything is done");
  demand(!reaches(task, idle.end), "doing nothing passes");
  demand(idle.outcome === "fail", "giving up at once passes");

  const twin = await replay(task, domain, nominal, "twin");
  const [refusal] = refusalsOf(twin);
  demand(!refusal, `the nominal plan is refused on the twin (${refusal?.text})`);
  demand(twin.outcome === "pass", `the nominal plan fails the twin (${whyFailed(twin)})`);
}

/** The results that showed the ids which a certificate's calls name, so that any instance can follow them. */
async function resultsOf(task: Setting, domain: Domain, plans: Parameters<typeof solutionOf>[0]) {
  async function shownTo(calls: Call[], variant?: Variant) {
    const named = new Set(tokensOf(calls).filter((token) => domain.minted?.has(token)));
    const made = callsOf(await replay(task, domain, calls, variant));
    return made.map(({ result }) => (tokensOf(result).some((it) => named.has(it)) ? result : null));
  }
  return {
    nominal: await shownTo(plans.nominal, "twin"),
    solution: await shownTo(solutionOf(plans)),
  };
}

/** Demands that a solution passes, and gives what it takes. */
export async function parOf(task: Setting, domain: Domain, solution: Call[], givesUp = false) {
  const ending = givesUp ? "giving up" : "the recovery";
  const run = await replay(task, domain, solution);
  demand(run.outcome === "pass", `${ending} does not pass (${whyFailed(run)})`);
  demand(solution.length <= MAX_CERTIFIED_CALLS, `${ending} takes too many calls`);
  return { calls: solution.length, minutes: run.minute };
}
