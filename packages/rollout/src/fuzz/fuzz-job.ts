import { anyTaskSchema, callSchema, type Domain, episodeSchema, parseInput } from "@detour/core";
import { domainOf, probeEpisode, probeSchema, taskOfTrial, trialSchema } from "@detour/injector";
import { z } from "zod";

const wishSchema = z.object({ certify: z.boolean(), first: z.boolean(), staleWrite: z.boolean() });

const fuzzJobSchema = z.object({
  id: z.string(),
  task: anyTaskSchema,
  episode: episodeSchema.pick({
    variant: true,
    stopReason: true,
    minute: true,
    messages: true,
    events: true,
  }),
  /** Writes of other episodes, which rivals may make too. */
  seen: z.array(callSchema).optional(),
  /** With one, the job makes a task of it. Without, it finds the episode's trials. */
  trial: trialSchema.optional(),
  wish: wishSchema.partial().optional(),
});
export type FuzzJob = z.infer<typeof fuzzJobSchema>;

/** Each part is missing where the job could not give it. */
export const fuzzResultSchema = z.object({
  probe: probeSchema.optional(),
  made: z.object({ task: anyTaskSchema, what: z.string() }).optional(),
});
export type FuzzResult = z.infer<typeof fuzzResultSchema>;

export const readFuzzJob = (data: unknown): FuzzJob => parseInput(fuzzJobSchema, data, "a job");

/** One piece of `fuzz`'s work, here, in a thread or on a worker. */
export async function runFuzzJob(
  { task, episode, seen, trial, wish }: FuzzJob,
  domains: readonly Domain[],
): Promise<FuzzResult> {
  const domain = domainOf(task, domains);
  if (trial) return { made: await taskOfTrial(task, episode, trial, domain, wish) };
  return { probe: await probeEpisode(task, episode, domain, seen) };
}
