import { episodePlanSchema } from "@detour/rollout";
import { z } from "zod";

export const runSetupSchema = z.object({
  plan: episodePlanSchema,
  /** Whether a worker sends each model one small request before it joins. */
  probe: z.boolean(),
  /** Digests of the user's modules and tool settings. A worker must have their like. */
  domainModules: z.array(z.object({ path: z.string(), source: z.string() })),
  agentSource: z.string().optional(),
  tools: z.string().optional(),
});

/** What a coordinator tells its workers. It holds no key and no code. */
export type RunSetup = z.infer<typeof runSetupSchema>;
