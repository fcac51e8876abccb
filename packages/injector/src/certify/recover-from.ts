import type { Call, Domain, Setting } from "@detour/core";
import { searchable } from "../guess/guess-moves.ts";
import { playCarefully } from "./play-carefully.ts";
import { demand, Rejection, replay, whyFailed } from "./replay.ts";
import { withBlockers } from "./report-of.ts";
import { search } from "./search.ts";
import { lookAround, tidyUp } from "./tidy-up.ts";
import { plannedWrites } from "./writes.ts";

/** A way is mostly found within a few hundred states. The rest would go on ruling one out. */
const NODES = 2_000;

/** The calls that pass a task from some state, or why none are known. */
export type Recovery = { calls: Call[] } | { none: string };

/**
 * The shortest known way to pass a task once some calls have been made: the reads that show what
 * has changed, then the writes. For an impossible task it tidies up and gives up. It is replayed
 * before it is given. A search gives up after `nodes` states. Where moves are guessed, the calls
 * that the agent `meant` to make are the first guesses.
 */
export async function recoverFrom(
  task: Setting,
  made: readonly Call[],
  domain: Domain,
  { nodes = NODES, meant = [] }: { nodes?: number; meant?: readonly Call[] } = {},
): Promise<Recovery> {
  try {
    const course = await playCarefully(task, domain, { made, plan: [], nodes, mayHide: true });
    let { calls } = course;
    const { evidence } = task.checklist;
    // A later change may have trapped the careful way, and not every way.
    const from = calls.slice(0, course.looks[0]?.to);
    const [space, planned] = [
      searchable(domain, [...made, ...meant]),
      plannedWrites(meant, domain),
    ];
    const mayFind = course.stuck && (!evidence || (!domain.search && planned.length > 0));
    const found = mayFind && (await search(task, space, { from, planned, nodes })).calls;
    if (found) calls = [...from, ...found];
    else if (course.stuck) {
      // The search starts after a look and tries the domain's moves alone, so it rules nothing out.
      demand(evidence, `no way was found (${whyFailed(await replay(task, domain, from))})`);
      const seen = [...calls, ...(await lookAround(task, domain, calls))];
      const tidying = await tidyUp(task, domain, { from: seen, nodes });
      demand(tidying, `a harm cannot be undone (${whyFailed(await replay(task, domain, seen))})`);
      calls = await withBlockers(task, domain, [...seen, ...tidying]);
    }
    const run = await replay(task, domain, calls);
    demand(run.outcome === "pass", `what was done cannot be made good (${whyFailed(run)})`);
    return { calls: calls.slice(made.length) };
  } catch (error) {
    if (error instanceof Rejection) return { none: error.message };
    throw error;
  }
}
