// Synchronous against asynchronous RL, with equal concurrency and steps, when each of the model's
// replies is held back by a log-normal delay. Both start from the SFT update of a default run.
// Usage: node_modules/.bin/tsx scripts/bench/async-rl.ts RUN_FOLDER
// Results stay in RUN_FOLDER/async-rl, and a timing that was broken off starts again.

import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  assess,
  type Checkpoint,
  engineFor,
  PythonTrainer,
  preparePython,
  reinforce,
  TrainingRun,
  trainingConfigSchema,
} from "@detour/cascade";
import { createRandom, silentProgress } from "@detour/core";
import { BUILT_IN_KINDS, compareRows, percent, points, range } from "@detour/evaluator";
import type { Model } from "@detour/models";
import { builtInDomains, loadSuite, type TrainingSummary } from "@detour/workflows";

const MEDIAN_MS = 200;
const SIGMA = 1;
const STEPS = 16;

/** Only RL's rollouts ask for tokens, so tests and validation are not slowed. */
class SlowServer extends TrainingRun {
  override async policy(options: { temperature: number; tokens?: boolean }) {
    const { player, signal } = await super.policy(options);
    if (!options.tokens) return { player, signal };
    const served = this.engine.model(player.model, "policy");
    const model: Model = {
      name: served.name,
      async complete(request) {
        const { float } = createRandom(request.seed ?? 0, request.messages.length);
        const normal = Math.sqrt(-2 * Math.log(1 - float())) * Math.cos(2 * Math.PI * float());
        await sleep(MEDIAN_MS * Math.exp(SIGMA * normal));
        return served.complete(request);
      },
    };
    return { player: { ...player, model }, signal };
  }
}

const source = resolve(process.argv[2] ?? "");
const summary: TrainingSummary = JSON.parse(await readFile(join(source, "summary.json"), "utf8"));
const start = { name: "sft-update", path: summary.stages[2]?.checkpoint ?? "" };
const routes = new Map(summary.rounds[0]?.selector.map(({ taskId, route }) => [taskId, route]));
const { tasks } = await loadSuite(join(source, "round-1/tasks.jsonl"));
const challenging = tasks.filter(({ id }) => routes.get(id) === "rl");
const { tasks: heldOut } = await loadSuite(join(source, "tasks.jsonl"));
const python = await preparePython(silentProgress);

async function inRun<T>(staleness: number, work: (run: TrainingRun) => Promise<T>): Promise<T> {
  const config = trainingConfigSchema.parse({
    rl: { steps: STEPS, validateEvery: STEPS, staleness, chooseAgain: false, refills: 0 },
    evaluation: { runs: 2 },
    concurrency: 64,
    trainer: { threads: 1 },
  });
  const folder = join(source, "async-rl");
  const engine = engineFor(config, { domains: builtInDomains, kinds: BUILT_IN_KINDS });
  const run = new SlowServer(folder, config, engine, new PythonTrainer(config, python));
  return work(run).finally(() => run.close());
}

async function timed(staleness: number): Promise<Checkpoint> {
  const name = `staleness-${staleness}`;
  const file = join(source, "async-rl", `${name}.json`);
  if (!existsSync(file)) {
    await inRun(staleness, async (run) => {
      for (const part of [name, "validation"])
        await rm(run.path(part), { recursive: true, force: true });
      await run.serve(start);
      const began = performance.now();
      const first = () => ({ tasks: challenging, openings: new Map() });
      const stage = { name, folder: name, validationTasks: heldOut.slice(0, 1) };
      const { checkpoint, curve } = await reinforce(
        run,
        stage,
        { candidates: challenging, first },
        start,
      );
      const seconds = Math.round((performance.now() - began) / 1000);
      const updates = curve.filter(({ loss }) => loss !== undefined).length;
      await writeFile(file, JSON.stringify({ checkpoint, seconds, updates }));
    });
  }
  const { checkpoint, seconds, updates } = JSON.parse(await readFile(file, "utf8"));
  console.log(`${name}: ${seconds} s, ${updates} updates`);
  return checkpoint;
}

console.log(`${start.name}: pass@1 ${percent(summary.stages[2]?.passAt1)}`);
const [synchronous, asynchronous] = [await timed(0), await timed(2)];
await inRun(0, async (run) => {
  async function test(checkpoint: Checkpoint) {
    const name = `test/${checkpoint.name}`;
    const result = await assess(run, { name, label: "", checkpoint, tasks: heldOut });
    console.log(`${checkpoint.name}: pass@1 ${percent(result.summary.passAt1)}`);
    return { tasks: heldOut, rows: result.rows };
  }
  const { difference, interval } = compareRows(await test(synchronous), await test(asynchronous));
  console.log(`asynchronous over synchronous: ${points(difference)} points (${range(interval)})`);
});
