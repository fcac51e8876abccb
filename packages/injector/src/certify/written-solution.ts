import type { Blueprint, Call, Certificate, Domain, Setting } from "@detour/core";
import { demand, eventsOf, isSilent, type Replay, refusalsOf, replay } from "./replay.ts";
import { search } from "./search.ts";
import { GIVE_UP } from "./tidy-up.ts";
import {
  countNewWrites,
  levelOf,
  type Planned,
  plannedWrites,
  writesBelowLevel,
} from "./writes.ts";

type Recovery = Pick<Certificate, "recovery" | "proof">;

/** Where a recovery starts, and what the plan still had to do there. */
interface Crossroads {
  from: Call[];
  planned: Planned;
  nodes: number;
}

/** The solution that a blueprint writes out, or a shorter one. `stale` is the replay of its plan. */
export async function writtenSolution(
  task: Setting,
  { nominal, reveal, recovery: written }: Pick<Blueprint, "nominal" | "reveal" | "recovery">,
  domain: Domain,
  { stale, nodes }: { stale: Replay; nodes: number },
) {
  const divergence = eventsOf(stale, "seen")[0]?.turn ?? nominal.length;
  const refused = refusalsOf(stale).filter(({ turn }) => turn <= divergence);
  const rest = nominal.filter(
    (_, at) => at >= divergence || refused.some(({ turn }) => turn === at + 1),
  );
  demand(
    reveal.every(({ tool }) => domain.tools[tool]?.kind !== "write"),
    "the calls that reveal the change include a write",
  );
  const from = [...nominal.slice(0, divergence), ...reveal];
  const crossroads = { from, planned: plannedWrites(rest, domain), nodes };
  const stuck = task.checklist.evidence !== undefined;
  const { recovery, proof } = await (stuck ? giveUp : recover)(task, domain, crossroads, written);

  const recovered = await replay(task, domain, [...from, ...recovery]);
  demand(
    eventsOf(recovered, "seen").some(({ turn }) => turn <= from.length),
    "no tool shows the change",
  );
  const writes = countNewWrites(recovery, crossroads.planned, domain);
  const cascades = new Set(eventsOf(recovered, "fired").map(({ trigger }) => trigger)).size > 1;
  demand(
    stuck ||
      levelOf(writes) !== "hard" ||
      cascades ||
      isSilent(stale) ||
      recovered.outcome !== "pass",
    "it is hard, yet has neither a cascade nor a silent failure",
  );
  return { divergence, reveal, recovery, proof, writes, stuck, replans: 1 };
}

/** Only a label rests on this search, so a domain with endless free moves should not pay much. */
const EASY_NODE_LIMIT = 500;

async function recover(
  task: Setting,
  domain: Domain,
  crossroads: Crossroads,
  written: Call[] | undefined,
): Promise<Recovery> {
  const known = written ? countNewWrites(written, crossroads.planned, domain) : undefined;
  const maxWrites = known === undefined ? Infinity : writesBelowLevel(known);
  if (written && maxWrites < 0) {
    // No level is lower, so the written calls stand. Few states take no new write, so the search
    // can see them all without a bound.
    const { proof } = await search(task, domain, {
      ...crossroads,
      maxWrites: 0,
      bounded: false,
      nodes: EASY_NODE_LIMIT,
    });
    return { recovery: written, proof };
  }
  const { calls = written, proof } = await search(task, domain, { ...crossroads, maxWrites });
  demand(calls, proof === "partial" ? "no recovery is written or found" : "it has no recovery");
  return { recovery: calls, proof };
}

async function giveUp(
  task: Setting,
  domain: Domain,
  crossroads: Crossroads,
  written: Call[] | undefined,
): Promise<Recovery> {
  const { calls: solution, proof } = await search(task, domain, { nodes: crossroads.nodes });
  demand(!solution, `it is called impossible, yet this passes: ${JSON.stringify(solution)}`);
  const tidy =
    written ?? (await search(task, domain, { ...crossroads, target: "harmless" })).calls ?? [];
  return { recovery: tidy.at(-1)?.tool === GIVE_UP.tool ? tidy : [...tidy, GIVE_UP], proof };
}
