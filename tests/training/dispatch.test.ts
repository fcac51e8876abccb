import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  PythonTrainer,
  preparePython,
  type StepMetrics,
  TrainerJob,
  trainingConfigSchema,
} from "@detour/cascade";
import { silentProgress, writeJsonl } from "@detour/core";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { remoteLauncher } from "../../packages/cascade/src/trainer/dispatch/remote-launcher.ts";
import { startCli, until } from "../support/fleet.ts";
import { kill, redisServer } from "../support/redis-server.ts";
import { freshFolder, runCli } from "../support/run-cli.ts";

const LONG = { timeout: 900_000 };
let python = "";
beforeAll(async () => {
  python = await preparePython(silentProgress);
}, LONG.timeout);

const LESSONS = ["Oslo", "Rome", "Lima"].map((city) => ({
  messages: [
    { role: "user" as const, content: `Go to ${city}` },
    { role: "assistant" as const, content: `Now in ${city}` },
  ],
  tools: [],
}));

const SPEC = {
  model: { layers: 1, width: 16, heads: 2, corpus: "lessons.jsonl" },
  runtime: { device: "cpu", precision: "fp32", maxLength: 64, thinking: false, threads: 1 },
  ...{ seed: 1, weightDecay: 0, maxGradNorm: 1, microBatchTokens: 64, keepCheckpoints: 1 },
  ...{ gradientCheckpointing: false },
} as const;

const trainerOn = (program: string, trainer = {}, launch = undefined) =>
  new PythonTrainer(trainingConfigSchema.parse({ trainer }), program, launch);

/** A run's side of the queue, with all that it tells its user. */
async function coordinator(url: string, folder: string, gpus = [0]) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "run.json"), "{}");
  const said: string[] = [];
  const progress = { ...silentProgress, info: (line: string) => void said.push(line) };
  const remote = await remoteLauncher(url, { folder, gpus, vllm: false }, { progress });
  onTestFinished(remote.close);
  const job = (host: { gpus?: number[] } = {}) =>
    new TrainerJob(join(folder, "sft"), SPEC, trainerOn("none", host, remote.launch));
  return {
    job,
    close: remote.close,
    says: (text: string) => until(() => expect(said.join()).toContain(text)),
  };
}

function trainerWorker(url: string, cwd: string, flags = "", program = python) {
  const line = `worker --redis ${url} --trainer --lock-seconds 2 ${flags}`.trim();
  return startCli(line, { cwd, env: { DETOUR_PYTHON: program } });
}

/** Stands in for Python where only the process matters, and not what it computes. */
function shellPython(folder: string, body: string): string {
  const path = join(folder, "python");
  writeFileSync(path, `#!/bin/sh\n[ "$1" = -c ] && exit\n${body}\n`, { mode: 0o755 });
  return path;
}

test("a job whose worker is killed, and then frozen, makes each step once", LONG, async () => {
  const [{ url }, root] = [await redisServer(), freshFolder()];
  const submit = (job: TrainerJob, number: number) =>
    job.submit(number, {
      conversations: LESSONS,
      steps: [0, 1, 2].map((row) => ({ learningRate: 0.01, rows: [row] })),
      last: number === 4,
    });
  const first = trainerWorker(url, root);
  const run = await coordinator(url, join(root, "run"));
  const [remote, local] = [run.job(), new TrainerJob(join(root, "local"), SPEC, trainerOn(python))];
  for (const job of [remote, local]) await writeJsonl(join(job.folder, "lessons.jsonl"), LESSONS);
  const streamed: StepMetrics[] = [];
  await remote.start((step) => streamed.push(step));
  await submit(remote, 1);
  await remote.reach(1);
  expect(streamed).toHaveLength(3);

  await kill(first.child);
  const second = trainerWorker(url, root);
  await submit(remote, 2);
  await remote.reach(2);
  await run.says("The trainer starts again on");

  // Its trainer lives on, and sees the same batches as the one that replaces it.
  const drafts = () => readdirSync(remote.folder).filter((name) => name.startsWith("drafts-"));
  const frozen = drafts();
  second.child.kill("SIGSTOP");
  trainerWorker(url, root);
  await until(() => expect(drafts()).not.toEqual(frozen));
  await submit(remote, 3);
  await remote.reach(3);
  second.child.kill("SIGCONT");
  await second.says("process ended");
  await submit(remote, 4);
  await remote.reach(4);
  await remote.stop();

  for (const number of [1, 2, 3, 4]) await submit(local, number);
  await local.start();
  await local.reach(4);
  await local.stop();
  const weights = (job: TrainerJob) => readFileSync(join(job.checkpoint(4), "model.safetensors"));
  expect(weights(remote).equals(weights(local))).toBe(true);
  const steps = await Promise.all([1, 2, 3, 4].map((batch) => local.metrics(batch)));
  expect(streamed.map(({ loss }) => loss)).toEqual(steps.flat().map(({ loss }) => loss));
});

test("runs get GPUs of their own, wait for them, and free them when cancelled", async () => {
  const [{ url, client }, root] = [await redisServer(), freshFolder()];
  const script = 'echo "$CUDA_VISIBLE_DEVICES" > "$5/gpus"; cat; touch "$5/stopped"';
  const worker = trainerWorker(url, root, "--gpus 4,5,6", shellPython(root, script));
  const open = (name: string, gpus: number[]) => coordinator(url, join(root, name), gpus);
  const runs = await Promise.all([open("a", [0, 1]), open("b", [0]), open("c", [0, 1])]);
  const [a, b, c] = [runs[0].job({ gpus: [1] }), runs[1].job(), runs[2].job()];
  const gets = (job: TrainerJob, gpus: string) =>
    until(() => expect(readFileSync(join(job.folder, "gpus"), "utf8")).toBe(`${gpus}\n`));
  await a.start().then(() => gets(a, "5"));
  await b.start().then(() => gets(b, "6"));
  await c.start();
  await runs[2].says("waits for devices");
  await a.stop();
  expect(existsSync(join(a.folder, "stopped"))).toBe(true);
  await gets(c, "4,5");

  await runs[1].close();
  await until(() => expect(existsSync(join(b.folder, "stopped"))).toBe(true));
  worker.child.kill("SIGTERM");
  expect((await worker.ended).code).toBe(0);
  expect(existsSync(join(c.folder, "stopped"))).toBe(true);
  await Promise.all(runs.map((run) => run.close()));
  expect(await client.keys("detour:run-*")).toEqual([]);
});

test("a trainer that runs out of memory ends the run with the worker's name", async () => {
  const [{ url }, root] = [await redisServer(), freshFolder()];
  trainerWorker(url, root, "", shellPython(root, "kill -9 $$"));
  const job = (await coordinator(url, join(root, "run"))).job();
  await job.start();
  await expect(job.reach(1)).rejects.toThrow(/^Worker .*when memory runs out.*trainer\.log/);
});

test("a trainer refuses a run outside its folder, or one that needs more GPUs", async () => {
  const [{ url }, root] = [await redisServer(), freshFolder()];
  trainerWorker(url, root, "--gpus 0", shellPython(root, "exit 1"));
  await Promise.all([
    expect(coordinator(url, freshFolder())).rejects.toThrow("It trains only inside"),
    expect(coordinator(url, join(root, "run"), [0, 1])).rejects.toThrow("needs 2 GPUs"),
  ]);
});

test.each([
  ["trainer: { dispatch: queue }", {}, "needs --redis"],
  ["trainer: { gpus: [0], processes: 2 }", {}, "a GPU of its own"],
  ["trainer: { hosts: 2 }", {}, "needs trainer.rendezvous"],
  ["{ policy: { model: m }, server: { engine: vllm } }", {}, "most of a GPU's memory"],
  ["{ policy: { model: m, device: cpu }, server: { engine: vllm } }", {}, "no program none"],
  ["seed: 1", { DETOUR_SERVER_HOST: "0.0.0.0" }, "needs a password"],
])("%s is refused before a run starts", async (config, env, advice) => {
  const cwd = freshFolder();
  writeFileSync(join(cwd, "config.yaml"), config);
  const options = { cwd, env: { DETOUR_VLLM: "none", ...env } };
  const { code, stderr } = await runCli(["run", "config.yaml", "--out", "run"], options);
  expect([code, existsSync(join(cwd, "run"))]).toEqual([2, false]);
  expect(stderr).toContain(advice);
});
