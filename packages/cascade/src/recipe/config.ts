import { CONFLICTS } from "@detour/core";
import { curationSettingsSchema } from "@detour/curation";
import { type Model, modelSettingsSchema, withTemperature } from "@detour/models";
import { z } from "zod";
import { ALGORITHMS } from "../trainer/protocol.ts";

/** The name of the policy that starts from random weights. */
export const TINY = "tiny";

const whole = (min: number, max: number) => z.number().int().min(min).max(max);
const share = z.number().min(0).max(1);
const name = z.string().min(1);
const rate = z.number().positive().max(1);
const gpus = z.array(whole(0, 63)).min(1);
/** How many tasks to make, or `arena` or a JSONL file to take them from. */
const taskSource = z.union([whole(1, 1_000_000), name], {
  error: "must be a count from 1 to 1,000,000, a task file, or arena",
});

const steadyModel = modelSettingsSchema.transform((model) => withTemperature(model, 0));

const policySchema = z
  .strictObject({
    model: name.default(TINY),
    layers: whole(1, 64).default(3),
    width: whole(8, 4096).default(64),
    heads: whole(1, 64).default(4),
    copyDrill: whole(0, 100_000).default(250),
    compareDrill: whole(0, 4096).optional(),
    lora: z.strictObject({ rank: whole(1, 512), alpha: z.number().positive() }).optional(),
    device: z.enum(["auto", "cpu", "cuda"]).default("auto"),
    precision: z.enum(["auto", "fp32", "bf16"]).default("auto"),
    thinking: z.boolean().default(false),
    template: name.optional(),
    history: z.enum(["kept", "template"]).optional(),
    maxLength: whole(16, 1_000_000).optional(),
    maxTokens: whole(1, 1_000_000).optional(),
  })
  .refine(({ width, heads }) => width % (2 * heads) === 0, "width must be a multiple of 2 × heads")
  .refine(({ model, lora }) => model !== TINY || !lora, "lora needs a pretrained model")
  .refine(
    ({ model, template }) => model !== TINY || !template,
    "template needs a pretrained model",
  );

const sftShape = {
  batchSize: whole(1, 65_536).default(8),
  learningRate: rate.optional(),
  warmup: share.default(0.05),
  maxSteps: whole(1, 10_000_000).optional(),
  stepsPerCheckpoint: whole(1, 1_000_000).default(100),
};

const section = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess((value) => value ?? {}, z.strictObject(shape));

const writtenSchema = z.strictObject({
  seed: z.number().int().min(0).default(1),
  rounds: whole(1, 20).default(1),
  queries: z.array(name).min(1).optional(),
  curation: curationSettingsSchema.extend({ size: whole(3, 1_000_000).default(800) }).prefault({}),
  tasks: section({
    domains: z.array(name).min(1).default(["travel-micro-2"]),
    sources: z.record(name, z.number().positive()).optional(),
    domainModules: z.array(name).default([]),
    world: name.optional(),
    train: taskSource.default(400),
    later: whole(1, 1_000_000).optional(),
    validation: taskSource.default(150),
    test: taskSource.default(200),
    limit: whole(2, 1_000_000).optional(),
    queryShare: share.optional(),
    queryChanges: share.optional(),
    sets: z.boolean().optional(),
    holdOut: z
      .strictObject({
        conflicts: z.array(z.enum(CONFLICTS)).optional(),
        families: z.array(name).optional(),
        domains: z.array(name).optional(),
        wording: z.boolean().optional(),
        tasks: whole(1, 1_000_000).optional(),
      })
      .optional(),
  }),
  teacher: z
    .union([z.enum(["auto", "teacher", "replanner", "careless"]), modelSettingsSchema], {
      error:
        "must be auto, teacher, replanner, careless, or a mapping with the keys model and baseUrl",
    })
    .default("auto"),
  refine: z
    .union([z.enum(["rules", "off"]), modelSettingsSchema], {
      error: "must be rules, off, or a mapping with the keys model and baseUrl",
    })
    .default("rules"),
  judge: steadyModel.optional(),
  user: z
    .union([z.enum(["profile", "none"]), steadyModel], {
      error: "must be profile, none, or a mapping with the keys model and baseUrl",
    })
    .optional(),
  system: z.string().trim().min(1).optional(),
  tools: name.optional(),
  policy: policySchema.prefault({}),
  seedSft: section({
    share: z.number().gt(0).lt(1).optional(),
    tries: whole(1, 64).default(8),
    epochs: whole(1, 1000).optional(),
    ...sftShape,
  }),
  select: section({
    rollouts: whole(2, 64).default(3),
    tolerance: z.number().min(0).max(0.2).default(0.01),
    certainty: share.default(0.5),
    maxTries: whole(1, 64).default(8),
    noise: z.enum(["teach", "drop"]).default("teach"),
  }),
  sftUpdate: section({ ...sftShape, epochs: whole(0, 1000).optional() }),
  rl: section({
    algorithm: z.enum(ALGORITHMS).default("gspo"),
    steps: whole(0, 100_000).default(24),
    updatesPerStep: whole(1, 256).optional(),
    tasksPerStep: whole(1, 4096).default(16),
    groupSize: whole(2, 256).default(4),
    learningRate: rate.optional(),
    warmup: share.default(0.1),
    clipLow: share.default(0.2),
    clipHigh: z.number().min(0).default(0.2),
    maxCorrection: z.number().min(1).optional(),
    kl: z.number().min(0).default(0.01),
    staleness: whole(0, 16).default(1),
    wasteCost: share.optional(),
    truncated: z.enum(["grade", "drop"]).default("grade"),
    validateEvery: whole(1, 100_000).default(12),
    chooseAgain: z.boolean().default(true),
    refills: whole(0, 64).default(2),
    branchShare: share.default(0.5),
  }),
  evaluation: section({
    runs: whole(1, 64).default(1),
    temperature: z.number().min(0).max(2).default(0.7),
  }),
  maxTurns: whole(1, 1000).optional(),
  // What follows changes no result beyond rounding, and so may differ when a run is resumed.
  concurrency: whole(1, 4096).default(96),
  maxErrorShare: share.default(0.05),
  trainer: section({
    microBatchTokens: whole(1, 10_000_000).default(4096),
    gradientCheckpointing: z.boolean().default(false),
    tensorboard: z.boolean().default(false),
    wandb: z.boolean().default(false),
    mlflow: z.boolean().default(false),
    optimizerEvery: whole(1, 100_000).optional(),
    processes: whole(1, 64).default(1),
    hosts: whole(1, 256).optional(),
    rendezvous: z
      .string()
      .regex(/^[\w.-]+:\d{1,5}$/, "must be HOST:PORT")
      .optional(),
    parallel: z.enum(["ddp", "fsdp"]).default("ddp"),
    dispatch: z.enum(["child", "queue"]).default("child"),
    threads: whole(1, 1024).optional(),
    gpus: gpus.optional(),
  }),
  server: section({
    engine: z.enum(["builtin", "vllm"]).default("builtin"),
    vllmFlags: z.array(name).default([]),
    slots: whole(1, 4096).optional(),
    threads: whole(1, 1024).optional(),
    gpus: gpus.optional(),
  }),
});

/** The defaults that depend on the policy: a rate that suits the tiny model wrecks a real one. */
const BY_POLICY = {
  tiny: { sft: 5e-3, rl: 4e-4, maxLength: 2048, maxTokens: 192, maxTurns: 24, slots: 192 },
  lora: { sft: 2e-4, rl: 1e-5, maxLength: 8192, maxTokens: 1024, maxTurns: 50, slots: 16 },
  full: { sft: 1e-5, rl: 1e-6, maxLength: 8192, maxTokens: 1024, maxTurns: 50, slots: 16 },
};

/** From random weights, a tenth of the tasks is too few: the policy only memorises them. */
const SFT_SIZES = {
  tiny: { share: 0.4, epochs: 10, updateEpochs: 4 },
  pretrained: { share: 0.1, epochs: 2, updateEpochs: 2 },
};

/** The YAML config of `run` and `train`. docs/training-config.md explains each key. */
export const trainingConfigSchema = writtenSchema.transform((config) => {
  const { policy, seedSft, sftUpdate, rl, server } = config;
  const usual = BY_POLICY[policy.model === TINY ? "tiny" : policy.lora ? "lora" : "full"];
  // A model as teacher writes at its own length, whatever the student.
  const room = typeof config.teacher === "string" ? usual : BY_POLICY.full;
  const { maxLength = room.maxLength, maxTokens = room.maxTokens } = policy;
  const sizes = SFT_SIZES[policy.model === TINY ? "tiny" : "pretrained"];
  const { share = sizes.share, epochs = sizes.epochs } = seedSft;
  return {
    ...config,
    policy: { ...policy, maxLength, maxTokens },
    seedSft: { ...seedSft, share, epochs, learningRate: seedSft.learningRate ?? usual.sft },
    sftUpdate: {
      ...sftUpdate,
      epochs: sftUpdate.epochs ?? sizes.updateEpochs,
      learningRate: sftUpdate.learningRate ?? usual.sft,
    },
    rl: { ...rl, learningRate: rl.learningRate ?? usual.rl },
    maxTurns: config.maxTurns ?? usual.maxTurns,
    server: { ...server, slots: server.slots ?? usual.slots },
  };
});

export type TrainingConfig = z.output<typeof trainingConfigSchema>;

type Role = "teacher" | "refine" | "judge" | "user";

/** A config in which a model of your own may stand in any role. */
export type TrainingSettings = Omit<TrainingConfig, Role> & {
  [Key in keyof Pick<TrainingConfig, Role>]: TrainingConfig[Key] | Model;
};
