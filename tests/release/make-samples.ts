import { once } from "node:events";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Project } from "./project.ts";

const SERVERS = "--base-url $URL --no-probe";
const MODEL =
  `eval --suite arena-2 --model agent --user-model user --judge judge ${SERVERS} ` +
  "--temperature 0.3 --limit 8 --runs 1 --seed 5 --concurrency 1";
const WORLD = "eval --world worlds/shop.yaml --agent ./refunder.mjs --runs 2 --concurrency 1";
const FUZZ = "fuzz runs/world --world worlds/shop.yaml --threads 1";
const CURATE = "curate queries.jsonl --size 60";

/** Each sample's folder, and the command that makes it, less its --out. */
export const COMMANDS = {
  "runs/replanner": "eval --suite arena-2 --agent replanner --limit 8 --runs 2",
  "runs/trusting": "eval --suite arena-2 --agent trusting --limit 8 --runs 2",
  "runs/model": MODEL,
  "runs/model-half": MODEL,
  "runs/world": WORLD,
  "runs/world-half": WORLD,
  "runs/fuzz": FUZZ,
  "runs/fuzz-half": FUZZ,
  "runs/sets": "eval --suite sets.jsonl --agent trusting --runs 1",
  "runs/pool": CURATE,
  "runs/pool-half": CURATE,
  "runs/seeded": "tasks seed runs/pool",
  "runs/queries": "eval --suite runs/seeded/tasks.jsonl --agent replanner --runs 1 --limit 8",
  "runs/train": "run quick.yaml",
  "runs/train-half": "run quick.yaml",
};

/** `quick`, cut down as far as RL still meets groups with unequal rewards. */
const QUICK = `queries: [queries.jsonl]
curation: { size: 30 }
tasks: { domains: [travel-micro-2], train: 24, validation: 4, test: 4 }
policy: { layers: 1, width: 32, heads: 2 }
seedSft: { share: 0.75, epochs: 40, stepsPerCheckpoint: 60, learningRate: 0.01 }
select: { rollouts: 2, certainty: 0.6 }
sftUpdate: { epochs: 4, stepsPerCheckpoint: 16 }
rl: { steps: 4, tasksPerStep: 4, validateEvery: 2 }
trainer: { threads: 1 }
`;

const REFUNDER = `export default {
  async run({ call }) {
    const { result } = await call("list_orders", {});
    const [[order_id, { price }]] = Object.entries(result);
    await call("refund", { order_id, amount: price });
    return "Refunded.";
  },
};
`;

function writeInputs({ checkout, path, write }: Project): void {
  for (const name of ["worlds/shop.yaml", "worlds/shop.py"]) {
    cpSync(join(checkout, "examples", name), path(name));
  }
  const queries = readFileSync(join(checkout, "datasets/sample-queries.jsonl"), "utf8").split("\n");
  write("queries.jsonl", `${queries.filter((_, index) => index % 8 === 7).join("\n")}\n`);
  write("quick.yaml", QUICK);
  write("refunder.mjs", REFUNDER);
}

/** Fills a project with one of each thing that users store, finished and half-finished. */
export async function makeSamples(project: Project): Promise<void> {
  type Sample = keyof typeof COMMANDS;
  const { path, text } = project;
  const make = (out: Sample, more = "") => project.detour(`${COMMANDS[out]}${more} --out ${out}`);
  async function kill(out: Sample, isDue: () => boolean): Promise<void> {
    const child = project.start(`detour ${COMMANDS[out]} --out ${out}`);
    const exit = once(child, "exit");
    while (child.exitCode === null && !isDue()) await sleep(1);
    if (!child.kill("SIGKILL")) throw new Error(`${out} ended before it could be killed.`);
    await exit;
  }
  const hasLines = (name: string, lines: number) => () =>
    existsSync(path(name)) && text(name).split("\n").length > lines;

  writeInputs(project);
  await project.detour("tasks generate --sets --count 2 --seed 1 --out sets.jsonl");
  for (const name of ["replanner", "trusting", "model", "world", "fuzz", "sets"] as const) {
    await make(`runs/${name}`);
  }
  for (const name of ["pool", "seeded", "queries"] as const) await make(`runs/${name}`);
  await make("runs/pool-half", " --until annotate");
  await kill("runs/model-half", hasLines("runs/model-half/episodes.jsonl", 4));
  await kill("runs/world-half", hasLines("runs/world-half/episodes.jsonl", 2));
  await kill("runs/fuzz-half", hasLines("runs/fuzz-half/trials.jsonl", 1));
  await kill("runs/train-half", () =>
    existsSync(path("runs/train-half/round-1/rl/checkpoints/000001")),
  );
  await make("runs/train");
  // The command that serves the policy names the checkout and its Python.
  for (const name of ["runs/train/summary.json", "runs/train/report.html"]) {
    project.write(
      name,
      text(name).replace(/PYTHONPATH=\S+ \S+/g, "PYTHONPATH=apps/trainer python"),
    );
  }
}
