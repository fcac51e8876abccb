import {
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
import { MAX_CERTIFIED_CALLS } from "./certify.ts";
import { playCarefully } from "./play-carefully.ts";
import { demand, eventsOf, isSilent, replay, whyFailed } from "./replay.ts";
import { lookAround, tidyUp } from "./tidy-up.ts";
import { levelOf } from "./writes.ts";

/** The rules for tasks that have a future. Raise it as you would `RULE_VERSION`. */
export const FUTURE_RULE_VERSION = 2;
/** Changes are cheap to draw, so one whose search is long is not worth waiting for. */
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
  /** Whether the nominal plan runs to its end with no refusal and no notice. */
  silent: boolean;
}

/** What is asked of a future. To say so spares the search for one that is something else. */
export interface Wanted {
  wanted?: readonly Future[];
  /** Whether no call of the plan may be refused, so that only looking tells. */
  silent?: boolean;
  nodes?: number;
}

/** The certified calls of a task, from its start to its end. */
export function solutionOf(
  plans: Pick<Certificate, "nominal" | "divergence" | "reveal" | "recovery">,
): Call[] {
  return [...plans.nominal.slice(0, plans.divergence), ...plans.reveal, ...plans.recovery];
}

/**
 * Finds by replay and search what some triggers make of a start, whose checklist is a solvable
 * task's and whose plan passes without them. It throws a `Rejection` where they are unfair, or
 * make another future than the one that is `wanted`.
 */
export async function certifyFuture(
  start: Setting,
  nominal: Call[],
  domain: Domain,
  wishes: Wanted = {},
): Promise<Sorted> {
  const { nodes = DERIVED_NODE_LIMIT, wanted } = wishes;
  const stale = await replay(start, domain, nominal);
  const changes = eventsOf(stale, "fired").length > 0;
  demand(changes || start.triggers.length === 0, "the nominal plan sets off no trigger");
  const silent = isSilent(stale);
  demand(silent || !wishes.silent, "a refusal gives it away");
  const survives = reaches(start, stale.end);
  const want = (...futures: Future[]) =>
    demand(!wanted || futures.some((one) => wanted.includes(one)), `it is ${futures.join(" or ")}`);
  if (survives) want(changes ? "harmless" : "calm");
  else want("biting", "fatal");

  const course = await playCarefully(start, domain, { plan: nominal, nodes });
  const { calls, looks, replans, stuck, proof, writes } = course;
  demand(survives === (replans === 0), "it breaks the plan only for one who looks, or does not");
  // Only a search that was exhausted makes a task fatal. Short of that, to see it and give up passes too.
  const isFatal = stuck && proof !== "partial";
  const future = isFatal ? "fatal" : survives ? (changes ? "harmless" : "calm") : "biting";
  want(future);
  const setting = { ...start, checklist: checklistIn(stuck ? "fatal" : future, start, domain) };
  const { from = calls.length, to = from } = looks[0] ?? {};
  const ending = stuck ? await giveUp(setting, domain, course, nodes) : [];
  const plans = {
    nominal,
    divergence: from,
    reveal: calls.slice(from, to),
    recovery: [...calls.slice(to), ...ending],
  };
  const par = await parOf(setting, domain, solutionOf(plans));
  const certificate = {
    rule: FUTURE_RULE_VERSION,
    proof,
    ...plans,
    writes,
    par,
    results: domain.mintsIds ? await resultsOf(setting, domain, plans) : undefined,
    limits: { nodes },
  };
  const level = isFatal ? "impossible" : stuck ? "hard" : levelOf(writes);
  return { future, level, setting, certificate, replans, silent };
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

async function giveUp(task: Setting, domain: Domain, { calls }: { calls: Call[] }, nodes: number) {
  const reads = await lookAround(task, domain, calls);
  const tidying = await tidyUp(task, domain, { from: [...calls, ...reads], nodes });
  demand(tidying, "it leaves a harm that cannot be undone");
  return [...reads, ...tidying];
}

/** Demands that a solution passes, and gives what it takes. */
export async function parOf(task: Setting, domain: Domain, solution: Call[]) {
  demand(solution.length <= MAX_CERTIFIED_CALLS, "its solution takes too many calls");
  const run = await replay(task, domain, solution);
  demand(run.outcome === "pass", `its solution does not pass (${whyFailed(run)})`);
  return { calls: solution.length, minutes: run.minute };
}
