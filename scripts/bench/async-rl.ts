// Synchronous against asynchronous RL, with equal concurrency and steps, when each of the model's
// replies is held back by a log-normal delay. Both start from the seed policy of a default run.
// Usage: node_modules/.bin/tsx scripts/bench/async-rl.ts RUN_FOLDER
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { preparePython } from "@detour/cascade";
import { createRandom, silentProgress, type TurnAgent } from "@detour/core";
import { builtInDomains, loadSuite, type TrainingSummary } from "@detour/workflows";
import { assess } from "../../packages/workflows/src/train/assess.ts";
import { trainingConfigSchema } from "../../packages/workflows/src/train/config.ts";
import { RunContext } from "../../packages/workflows/src/train/run-context.ts";
import { reinforce } from "../../packages/workflows/src/train/stages.ts";

const MEDIAN_MS = 200;
const SIGMA = 1;
const STEPS = 16;

/** Only RL's rollouts ask for tokens, so tests and validation are not slowed. */
class SlowServer extends RunContext {
  override async policy(options: { temperature: number; tokens?: boolean }) {
    const { agentFor, signal } = await super.policy(options);
    const slow: TurnAgent = {
      name: "slow",
      async next(view) {
        const { float } = createRandom(view.seed, view.messages.length);
        const normal = Math.sqrt(-2 * Math.log(1 - float())) * Math.cos(2 * Math.PI * float());
        await sleep(MEDIAN_MS * Math.exp(SIGMA * normal));
        return agentFor().next(view);
      },
    };
    return { agentFor: options.tokens ? () => slow : agentFor, signal };
  }
}

const [source = ""] = process.argv.slice(2);
const summary: TrainingSummary = JSON.parse(await readFile(join(source, "summary.json"), "utf8"));
const seed = { name: "seed", path: summary.stages[1]?.checkpoint ?? "" };
const { tasks } = await loadSuite(join(source, "round-1/tasks.jsonl"));
const { tasks: heldOut } = await loadSuite(join(source, "tasks.jsonl"));
const python = await preparePython(silentProgress);
console.log(`seed policy: pass@1 ${summary.stages[1]?.passAt1}`);

for (const staleness of [0, 2]) {
  const rl = { steps: STEPS, validateEvery: STEPS, staleness };
  const config = trainingConfigSchema.parse({ rl, concurrency: 64, trainer: { threads: 1 } });
  const folder = await mkdtemp(join(tmpdir(), "detour-bench-"));
  const run = new SlowServer(folder, config, builtInDomains, { python }, silentProgress);
  try {
    await run.serve(seed);
    const began = performance.now();
    const stage = { name: "rl", folder: "rl", validationTasks: heldOut.slice(0, 1) };
    const { checkpoint, curve } = await reinforce(run, stage, tasks, seed);
    const seconds = ((performance.now() - began) / 1000).toFixed(0);
    const tested = await assess(run, { name: "test", label: "", checkpoint, tasks: heldOut });
    const updates = curve.filter(({ loss }) => loss !== undefined).length;
    console.log(
      `staleness ${staleness}: ${seconds} s, ${updates} updates, pass@1 ${tested.summary.passAt1}`,
    );
  } finally {
    await run.close();
    await rm(folder, { recursive: true });
  }
}
