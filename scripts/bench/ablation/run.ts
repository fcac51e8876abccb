// What each part of the training recipe adds. docs/training-results.md has the design and results.
// Usage: node_modules/.bin/tsx scripts/bench/ablation/run.ts [FOLDER] [TEACHER] [SEED...]
// The same folder resumes.
import { resolve } from "node:path";
import { resultSettings, trainingConfigSchema } from "@detour/cascade";
import { claimFolder, type Progress } from "@detour/core";
import { toMarkdown } from "@detour/workflows";
import { runArms, type SeedResult } from "./arms.ts";
import { describeAblation } from "./describe.ts";

// Every SFT stage stops at a count of updates, so that an arm with more lessons trains no longer.
const SETTINGS = {
  tasks: { domains: ["travel-micro-2"], sets: true, train: 800, validation: 1, test: 400 },
  seedSft: { share: 0.3, epochs: 100, maxSteps: 300 },
  select: { rollouts: 3 },
  sftUpdate: { epochs: 100, maxSteps: 120 },
  rl: { steps: 20, validateEvery: 10, learningRate: 4e-4, kl: 0.05, staleness: 0 },
  // Room for the policy that has learnt to repeat itself.
  maxTurns: 32,
  policy: { maxLength: 1024, maxTokens: 48 },
  concurrency: 128,
  trainer: { threads: 1 },
};

// `careless` leaves room that no SFT can fill. Its lessons vary more, and so take longer to learn.
const BY_TEACHER: Record<string, object> = {
  replanner: {},
  careless: { seedSft: { ...SETTINGS.seedSft, maxSteps: 900 } },
};

const progress: Progress = {
  info: console.error,
  warn: console.error,
  start: (label) => ({ advance() {}, end: (note = "") => console.error(`${label}: ${note}`) }),
};

const [folder = "runs/ablation", teacher = "replanner", ...given] = process.argv.slice(2);
const results: SeedResult[] = [];
for (const seed of given.length > 0 ? given.map(Number) : [1, 2, 3]) {
  const config = trainingConfigSchema.parse({ ...SETTINGS, ...BY_TEACHER[teacher], teacher, seed });
  const out = resolve(folder, `seed-${seed}`);
  const claim = await claimFolder(out, {
    kind: "ablation",
    settings: await resultSettings(config),
  });
  progress.info(`Seed ${seed}, in ${out}`);
  results.push(await runArms(out, config, progress).finally(claim.release));
}
console.log(toMarkdown(describeAblation(results)));
