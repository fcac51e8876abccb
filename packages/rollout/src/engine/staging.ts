import { parseInput } from "@detour/core";
import { DEFAULT_MAX_TURNS, DEFAULT_SYSTEM_PROMPT } from "@detour/injector";
import {
  type LanguageModel,
  type ModelSource,
  modelSettingsSchema,
  readModel,
} from "@detour/models";
import { z } from "zod";

const count = z.number().int().positive();

const rulesSchema = z.object({
  system: z.string().default(DEFAULT_SYSTEM_PROMPT),
  limits: z
    .strictObject({
      turns: count.default(DEFAULT_MAX_TURNS),
      tokens: count.optional(),
      seconds: z.number().positive().max(604_800).optional(),
    })
    .prefault({}),
  blindfold: z.boolean().optional(),
  guard: z.boolean().optional(),
  requestsPerMinute: z.number().min(1).optional(),
});

const scriptedUserSchema = z.enum(["profile", "none"]);

/** Who takes part in episodes beside the agent, and under what rules. */
export interface StagingOptions {
  /** The default is `profile`. */
  user?: "profile" | "none" | ModelSource | LanguageModel;
  /** Without one, rules grade every episode. */
  judge?: ModelSource | LanguageModel;
  /** Replaces the default system prompt. */
  system?: string;
  /** For one episode. The default is 50 turns, and no other limit. */
  limits?: { turns?: number; tokens?: number; seconds?: number };
  /** The control for looking: each read shows what it would have without the change. */
  blindfold?: boolean;
  /** Puts the guard between the agent and its tools. */
  guard?: boolean;
  /** A cap on the requests to each server, which all workers share. */
  requestsPerMinute?: number;
}

/** Checks the options and fills in their defaults. A user and a judge answer at temperature 0. */
export function readStaging(options: StagingOptions) {
  const { user = "profile", judge, system, limits, blindfold, guard, requestsPerMinute } = options;
  return {
    ...parseInput(
      rulesSchema,
      { system, limits, blindfold, guard, requestsPerMinute },
      "the options",
    ),
    user:
      typeof user === "string"
        ? parseInput(scriptedUserSchema, user, "user")
        : readModel(user, "user", 0),
    judge: judge && readModel(judge, "judge", 0),
  };
}
export type Staging = ReturnType<typeof readStaging>;

/** The same as plain data, for workers. */
export const sentStagingSchema = rulesSchema.extend({
  user: z.union([scriptedUserSchema, modelSettingsSchema]),
  judge: modelSettingsSchema.optional(),
});
