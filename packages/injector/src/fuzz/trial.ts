import { callSchema } from "@detour/core";
import { z } from "zod";

/** One thing that may happen: a kind of change to some records, someone's call, or a lost reply. */
export const proposalSchema = z.object({
  /** The kind of change, or the rival's tool. */
  name: z.string(),
  chosen: z.union([z.number().int(), z.literal("all")]).optional(),
  amount: z.number().optional(),
  rival: callSchema.optional(),
});
export type Proposal = z.infer<typeof proposalSchema>;

export const LOST_REPLY: Proposal = { name: "lost reply" };

/** What a careful agent does. `heed` is to act on a result that shows the change. */
export const REMEDIES = [
  "precondition",
  "look",
  "look before repeating",
  "heed",
  "look at the end",
] as const;

export const trialSchema = z.object({
  proposal: proposalSchema,
  /** It comes before this one of the episode's recorded calls. */
  gap: z.number().int(),
  kind: z.enum(["race", "lost-reply", "late"]),
  /** `proved` by replay alone. Only the agent can tell what becomes of an `unsettled` one. */
  verdict: z.enum(["harmless", "unsettled", "proved"]),
  /** With none, no agent could have saved itself, and the tool is to blame. */
  remedy: z.enum(REMEDIES).optional(),
  /** The write that is at stake, and its place among the calls. */
  write: callSchema.extend({ at: z.number().int() }).optional(),
  /** A read that shows the change, and how many calls before the write the agent last made it. */
  read: callSchema.optional(),
  age: z.number().int().optional(),
  /** The argument that would have had the write refused, or made only once. */
  argument: z.string().optional(),
  /** The checks that fail. The write itself breaks the `harmed`, and the change the `spoiled`. */
  failed: z.array(z.string()),
  harmed: z.array(z.string()),
  spoiled: z.array(z.string()),
  /** Whether the result fits neither order of the agent and the rival. */
  disordered: z.boolean().optional(),
  /** The rival makes one of the agent's own writes, and leaves the agent's work as it is. */
  doubled: z.boolean().optional(),
  /** For a lost reply: whether the same call, made again, leaves all as it is. */
  repeatable: z.boolean().optional(),
});
export type Trial = z.infer<typeof trialSchema>;

/** All that was tried on one episode. */
export const probeSchema = z.object({
  trials: z.array(trialSchema),
  /** The rivals' tools of which some call was accepted. */
  worked: z.array(z.string()),
});
export type Probe = z.infer<typeof probeSchema>;
