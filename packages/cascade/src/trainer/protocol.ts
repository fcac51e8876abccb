// The files and events of a trainer job. apps/trainer/detour_trainer/protocol.py reads them.
import { type Episode, formatVersion } from "@detour/core";
import { z } from "zod";

export const runtimeSchema = z.object({
  device: z.enum(["auto", "cpu", "cuda"]),
  precision: z.enum(["auto", "fp32", "bf16"]),
  maxLength: z.number(),
  thinking: z.boolean(),
  /** `tools`, `short` or a Jinja file, in place of the model's own chat template. */
  template: z.string().optional(),
  /** With `template`, the template may rewrite earlier turns. The default is `kept`. */
  history: z.enum(["kept", "template"]).optional(),
  threads: z.number().optional(),
});

/** What the trainer and the server must agree on. */
export type Runtime = z.infer<typeof runtimeSchema>;

export const isTemplateFile = (template?: string): template is string =>
  template !== undefined && !["tools", "short"].includes(template);

/** One stage of training. With an `objective` it is RL, and without one SFT. */
export interface JobSpec {
  /** A hub name, a path from the job's folder, or a Llama to make from random weights. */
  model:
    | string
    | { layers: number; width: number; heads: number; copyDrill: number; corpus: string };
  lora?: { rank: number; alpha: number };
  objective?: {
    algorithm: Algorithm;
    clipLow: number;
    clipHigh: number;
    /** The most that a token's weight for the sampler's gap may be. The default is 2. */
    maxCorrection?: number;
    kl: number;
  };
  /** The default is `adamw`. */
  optimizer?: "adamw" | "muon";
  /** Comparisons of a value with its limit that are added to each update. The default is 0. */
  compareDrill?: number;
  runtime: Runtime;
  seed: number;
  weightDecay: number;
  maxGradNorm: number;
  microBatchTokens: number;
  gradientCheckpointing: boolean;
  /** How several processes share the work. The default is `ddp`. */
  parallel?: "ddp" | "fsdp";
  keepCheckpoints: number;
  /** Batches between checkpoints that hold the optimiser. The default is 1. */
  optimizerEvery?: number;
}

/** The policy-gradient objectives. */
export const ALGORITHMS = ["gspo", "grpo", "reinforce++"] as const;
export type Algorithm = (typeof ALGORITHMS)[number];

/** What SFT learns from. */
export type Conversation = Pick<Episode, "messages" | "tools">;

/** Token ids, with 1 in `mask` on those that the policy sampled. All lists have one length. */
export interface Sample {
  ids: number[];
  mask: number[];
  logprobs: number[];
}

export interface Rollout {
  /** The episode's id, which leads to its task and so to its seed query. */
  id: string;
  advantage: number;
  samples: Sample[];
}

/** What the trainer commits as one: some examples, and the updates to make from their rows. */
export type Batch = ({ conversations: Conversation[] } | { rollouts: Rollout[] }) & {
  steps: { learningRate: number; rows: number[] }[];
  last: boolean;
};

const stepSchema = z.object({
  loss: z.number(),
  entropy: z.number().optional(),
  kl: z.number().optional(),
  clipShare: z.number().optional(),
  /** The mean distance between the trainer's log-probabilities and the sampler's. */
  samplerGap: z.number().optional(),
  /** The share of tokens whose weight for that gap was cut to `maxCorrection`. */
  cappedShare: z.number().optional(),
  gradNorm: z.number().optional(),
  learningRate: z.number(),
  tokens: z.number(),
  tokensPerSecond: z.number().optional(),
});

/** What the trainer measured in one update. */
export type StepMetrics = z.infer<typeof stepSchema>;

export const metricsSchema = z.object({ format: formatVersion(1), steps: z.array(stepSchema) });

const surveySchema = z.object({
  event: z.literal("survey"),
  device: z.string(),
  parameters: z.number(),
  trainedParameters: z.number(),
  bytesPerWeight: z.number(),
  cacheBytesPerToken: z.number(),
  contextLength: z.number(),
  /** Whether the server can read the tool calls of its chat template. */
  servable: z.boolean(),
  /** Whether the built-in engine can cache all its layers. */
  cacheable: z.boolean(),
  /** For each conversation, the tokens of each sequence that it is trained as. */
  sampleLengths: z.array(z.array(z.number())),
  /** For each conversation, the tokens of its longest reply. */
  replyLengths: z.array(z.number()),
});

/** A job's model, measured without its weights. */
export type Survey = z.infer<typeof surveySchema>;

export const eventSchema = z.discriminatedUnion("event", [
  z.object({ event: z.literal("ready"), batch: z.number() }),
  stepSchema.extend({ event: z.literal("step") }),
  z.object({ event: z.literal("commit"), batch: z.number() }),
  z.object({ event: z.literal("listening"), baseUrl: z.string() }),
  surveySchema,
  z.object({ event: z.literal("error"), message: z.string() }),
]);
export type TrainerEvent = z.infer<typeof eventSchema>;

export const numbered = (number: number) => String(number).padStart(6, "0");
