import { endpointSettingsSchema, modelSettingsSchema } from "@detour/models";
import { z } from "zod";

const modelSpecSchema = z.strictObject({ kind: z.literal("model"), model: modelSettingsSchema });

const agentSpecSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("baseline"), name: z.string() }),
  /** With `tokens`, each turn carries the sampled ids that training needs. */
  modelSpecSchema.extend({ tokens: z.boolean().optional() }),
  z.strictObject({ kind: z.literal("remote"), endpoint: endpointSettingsSchema }),
  /** Code of the user's. Whoever runs the episodes loads it, from `path` if it has one. */
  z.strictObject({ kind: z.literal("own"), name: z.string(), path: z.string().optional() }),
]);
export type AgentSpec = z.infer<typeof agentSpecSchema>;

const count = z.number().int().positive();

export const episodePlanSchema = z.strictObject({
  agent: agentSpecSchema,
  user: z.union([z.strictObject({ kind: z.enum(["profile", "none"]) }), modelSpecSchema]),
  /** Without one, impossible tasks are graded from `report_infeasible` and its evidence. */
  judge: modelSettingsSchema.optional(),
  system: z.string(),
  /** To each server, from all who run these episodes together. */
  requestsPerMinute: z.number().min(1).optional(),
  limits: z.strictObject({
    turns: count,
    tokens: count.optional(),
    seconds: z.number().positive().max(604_800).optional(),
  }),
});

/** Who takes part in a run's episodes, and their limits. It is plain data, and holds no key. */
export type EpisodePlan = z.infer<typeof episodePlanSchema>;
