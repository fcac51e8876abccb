import { type Call, type Domain, isJsonObject, reaches, type Setting } from "@detour/core";
import { openWorld } from "../attempt/start-attempt.ts";
import { byRank, guessCalls, schemasOf } from "../guess/guess-calls.ts";
import { searchable } from "../guess/guess-moves.ts";
import { replay } from "./replay.ts";
import { search } from "./search.ts";
import { step } from "./step.ts";

export const GIVE_UP: Call = { tool: "report_infeasible", args: { reason: "No way is left." } };

/** The calls that leave no harm after those made, and give up. There are none if some harm lasts. */
export async function tidyUp(
  task: Setting,
  domain: Domain,
  { from, nodes }: { from: readonly Call[]; nodes: number },
): Promise<Call[] | undefined> {
  const calls =
    (await undoAll(task, domain, from)) ??
    (await search(task, searchable(domain, from), { from, nodes, target: "harmless" })).calls;
  return calls && [...calls, GIVE_UP];
}

/** Takes back writes, the last first, until no harm is left. It spares most tasks a wide search. */
async function undoAll(task: Setting, domain: Domain, made: readonly Call[]) {
  const world = await openWorld(task, domain, { sightings: false });
  try {
    const undoings: Call[] = [];
    for (const call of made) {
      const before = world.state;
      const { result } = await step(world, call);
      const receipt = result.ok && (isJsonObject(result.value) ? result.value : {});
      const undoing = receipt && domain.futures?.undo?.(call, receipt, before);
      if (undoing) undoings.unshift(undoing);
    }
    const calls: Call[] = [];
    for (const call of undoings) {
      if (reaches(task, world, "harmless")) break;
      const back = world.snapshot();
      if ((await step(world, call)).result.ok) calls.push(call);
      else await back();
    }
    return reaches(task, world, "harmless") ? calls : undefined;
  } finally {
    await world.close();
  }
}

/** A read after which the task's evidence for giving up holds, unless it does already. */
export async function lookAround(
  task: Setting,
  domain: Domain,
  made: readonly Call[],
): Promise<Call[]> {
  const guesses = guessCalls(schemasOf(domain, "read"), {
    focus: made.at(-1),
    plan: made,
    state: task.state,
  });
  for (const reads of [[], ...byRank(guesses).map((read) => [read])]) {
    const { checks } = await replay(task, domain, [...made, ...reads, GIVE_UP]);
    if (checks.some(({ kind, holds }) => kind === "evidence" && holds)) return reads;
  }
  return [];
}
