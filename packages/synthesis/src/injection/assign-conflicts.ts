import { CONFLICTS, type Conflict, type Domain } from "@detour/core";
import { z } from "zod";
import { type DomainStart, describeDomain, describeWorld } from "../model/describe-domain.ts";
import { prompt } from "../model/prompts.ts";
import type { Writer } from "../model/writer.ts";
import { Rejection } from "../rejection.ts";

const MEANINGS: Record<Conflict, string> = {
  T1: "window expiry: a hold, a quote or a slot lapses between getting it and using it",
  T2: "priority reorder: things change their order or urgency, and the planned sequence fails",
  T3: "quota reset: an allowance or an offer ends, or is reset, at a point in time",
  S1: "site mismatch: the thing that is needed is now at another site",
  S2: "dependency block: a place that later steps depend on shuts",
  S3: "route restriction: a rule or a closure bars a way between places",
  ST1: "resource shift: demand moves supply from one area to another as time passes",
  ST2: "failure cascade: an outage at one site spreads to others",
  ST3: "handoff failure: two parties no longer meet at the same place and time",
};

export const describeConflict = (conflict: Conflict) => `${conflict}, ${MEANINGS[conflict]}.`;

const fitSchema = z.object({ conflict: z.enum(CONFLICTS), idea: z.string() });

/** A conflict that suits a domain, and how. */
export type Fit = z.infer<typeof fitSchema>;

/** Asks which of the wanted conflicts fit a domain. The best comes first. */
export async function assignConflicts(
  { domain, world }: { domain: Domain; world: DomainStart },
  wanted: readonly Conflict[],
  writer: Writer,
): Promise<Fit[]> {
  const fits = await writer.write({
    stage: "conflicts",
    prompt: prompt("conflicts", {
      conflicts: wanted.map((conflict) => `- ${describeConflict(conflict)}`).join("\n"),
      domain: describeDomain(domain),
      world: describeWorld(world),
    }),
    schema: z.object({ conflicts: z.array(fitSchema) }),
    accept: ({ conflicts }) => conflicts.filter(({ conflict }) => wanted.includes(conflict)),
  });
  if (fits.length > 0) return fits;
  throw new Rejection("conflicts", "no conflict fits", `It was offered ${wanted.join(", ")}.`);
}
