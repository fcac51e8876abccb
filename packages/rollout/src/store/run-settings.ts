import { jsonObjectSchema, toJson } from "@detour/core";
import type { TaskKind } from "@detour/evaluator";
import { modelIdentity, serverOf } from "@detour/models";
import { z } from "zod";
import type { AgentSpec } from "../engine/player.ts";
import type { Staging } from "../engine/staging.ts";

/** All that affects a run's results. A resume with other settings is refused. */
export const runSettingsSchema = z.looseObject({
  suite: z.object({ name: z.string(), version: z.number().optional(), hash: z.string() }),
  agent: z.looseObject({ kind: z.string(), name: z.string() }),
  /** What tables call the agent, if not by its own name. */
  name: z.string().optional(),
  /** Absent from an imported run, as are the fields below. */
  user: z.looseObject({ kind: z.string(), name: z.string().optional() }).optional(),
  judge: z.looseObject({ kind: z.string(), name: z.string().optional() }).optional(),
  blindfold: z.boolean().optional(),
  guard: z.boolean().optional(),
  protocol: z.string().optional(),
  variant: z.enum(["dynamic", "twin", "both"]).optional(),
  runs: z.number().int().positive().optional(),
  limits: jsonObjectSchema.optional(),
});
export type RunSettings = z.infer<typeof runSettingsSchema>;

function agentIdentity(agent: AgentSpec) {
  const { kind } = agent;
  if ("model" in agent) return modelIdentity(agent.model);
  if ("endpoint" in agent) return { kind, name: serverOf(agent.endpoint) };
  return { kind, name: agent.name, source: "source" in agent ? agent.source : undefined };
}

/** What results name as the judge of tasks of these kinds, where no model is one. */
export function graderOf([only, other]: ReadonlySet<TaskKind>): string {
  return only && !other ? (only.grader ?? only.name) : "report_infeasible";
}

/** The part of a run's settings that says who takes part. `kinds` are those of its tasks. */
export function castIdentity(agent: AgentSpec, staging: Staging, kinds: ReadonlySet<TaskKind>) {
  const { user, judge, system, limits, blindfold, guard } = staging;
  return {
    agent: agentIdentity(agent),
    user: typeof user === "string" ? { kind: user } : modelIdentity(user),
    judge: judge ? modelIdentity(judge) : { kind: graderOf(kinds) },
    system,
    ...(blindfold && { blindfold }),
    ...(guard && { guard }),
    limits: jsonObjectSchema.parse(toJson(limits)),
  };
}
