import { jsonObjectSchema, toJson } from "@detour/core";
import type { EndpointSettings, ModelSettings } from "@detour/models";
import type { EpisodePlan } from "@detour/rollout";
import { z } from "zod";

/** All that affects a run's results. A resume with other settings is refused. */
export const runSettingsSchema = z.looseObject({
  suite: z.object({ name: z.string(), version: z.number().optional(), hash: z.string() }),
  agent: z.looseObject({ kind: z.string(), name: z.string() }),
  /** What tables call the agent, if not by its own name. */
  name: z.string().optional(),
  /** Absent from an imported run, as are the fields below. */
  user: z.looseObject({ kind: z.string(), name: z.string().optional() }).optional(),
  judge: z.looseObject({ kind: z.string(), name: z.string().optional() }).optional(),
  protocol: z.string().optional(),
  variant: z.enum(["dynamic", "twin", "both"]).optional(),
  runs: z.number().int().positive().optional(),
  limits: jsonObjectSchema.optional(),
});
export type RunSettings = z.infer<typeof runSettingsSchema>;

/** A server's address without its port, which may change between starts. */
function serverOf({ baseUrl }: EndpointSettings): string {
  const { hostname, pathname, search } = new URL(baseUrl);
  return hostname + pathname.replace(/\/$/, "") + search;
}

/** What decides a model's replies. Keys, prices, retries and recordings do not. */
export function modelIdentity(settings: ModelSettings) {
  const { model: name, temperature, maxTokens, toolProtocol = "native", extraBody } = settings;
  const server = serverOf(settings);
  return { kind: "model", name, server, temperature, maxTokens, toolProtocol, extraBody };
}

/** The part of a run's settings that comes from its plan. */
export function planIdentity({ agent, user, judge, system, limits }: EpisodePlan) {
  const remote = (endpoint: EndpointSettings) => ({ kind: "remote", name: serverOf(endpoint) });
  return {
    agent:
      agent.kind === "model"
        ? modelIdentity(agent.model)
        : agent.kind === "remote"
          ? remote(agent.endpoint)
          : { kind: agent.kind, name: agent.name },
    user: user.kind === "model" ? modelIdentity(user.model) : user,
    judge: judge ? modelIdentity(judge) : { kind: "report_infeasible" },
    system,
    limits: jsonObjectSchema.parse(toJson(limits)),
  };
}
