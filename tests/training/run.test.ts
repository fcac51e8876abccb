import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { preparePython } from "@detour/cascade";
import { silentProgress } from "@detour/core";
import type { TrainingSummary } from "@detour/workflows";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { fewQueries } from "../support/curation-run.ts";
import { modelServer } from "../support/model-server.ts";
import { CLI, freshFolder, runCli } from "../support/run-cli.ts";
import { IS_SWEEP } from "../support/sweep.ts";

const LONG = { timeout: 900_000 };
let python = "";
beforeAll(async () => {
  python = await preparePython(silentProgress);
}, LONG.timeout);

function fileIn(folder: string, name: string, text: string): string {
  writeFileSync(join(folder, name), text, { mode: 0o755 });
  return join(folder, name);
}

async function summaryOf(args: string[]): Promise<TrainingSummary> {
  const { code, stdout, stderr } = await runCli([...args, "--json"]);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** Starts a run, and kills it as soon as it has made the given file. */
async function killAt(args: string[], out: string, file: string): Promise<void> {
  const child = spawn(process.execPath, [CLI, ...args], { stdio: "ignore" });
  const exit = once(child, "exit");
  while (child.exitCode === null && !existsSync(join(out, file))) await sleep(2);
  child.kill("SIGKILL");
  expect((await exit)[1], file).toBe("SIGKILL");
  const processes = () => execFileSync("ps", ["-Aww", "-o", "args"], { encoding: "utf8" });
  await vi.waitFor(() => expect(processes()).not.toContain(out), {
    timeout: 60_000,
    interval: 100,
  });
}

/** When each product of finished work was written. */
function finishedWork(out: string): Record<string, number> {
  const products = /(^|\/)(done|tasks\.jsonl|batches\/\d+\.json|(checkpoints|weights)\/\d+)$/;
  const names = readdirSync(out, { recursive: true, encoding: "utf8" });
  const times = names
    .filter((name) => products.test(name))
    .map((name) => [name, statSync(join(out, name)).mtimeMs]);
  return Object.fromEntries(times);
}

test("a run that is killed in each stage goes on without redoing finished work", LONG, async () => {
  const out = join(freshFolder(), "run");
  const args = ["run", "quick", "--queries", fewQueries(), "--out", out];
  let finished: Record<string, number> = {};
  const expectNothingRedone = () => {
    const now = finishedWork(out);
    // The trainer deletes checkpoints that newer ones have replaced.
    const lasting = Object.entries(finished).filter(
      ([name]) => name in now || !/checkpoints/.test(name),
    );
    expect(now).toMatchObject(Object.fromEntries(lasting));
    finished = now;
  };
  const whole = (...files: string[]) => (IS_SWEEP ? files : []);
  for (const file of [
    "round-1/pool/run.json",
    ...whole("tasks.jsonl", "round-1/seed-sft/teacher"),
    "round-1/seed-sft/checkpoints/000001",
    ...whole("round-1/select/episodes.jsonl", "round-1/sft-update/checkpoints/000001"),
    "round-1/rl/checkpoints/000001",
    ...whole("test/seed-sft/episodes.jsonl"),
  ]) {
    await killAt(args, out, file);
    expectNothingRedone();
  }
  const summary = await summaryOf(args);
  expectNothingRedone();
  expect(summary.stages.map(({ name, episodes, curve }) => [name, episodes, curve.length])).toEqual(
    [
      ["base", 8, 0],
      ["seed-sft", 8, 200],
      ["sft-update", 8, expect.any(Number)],
      ["rl", 8, 4],
    ],
  );
  const rl = summary.stages[3]?.curve.filter((step) => "lag" in step) ?? [];
  expect(Math.max(...rl.map(({ lag }) => lag))).toBeLessThanOrEqual(1);
  // The first update is from the very weights that sampled it, by way of HTTP and the batch file.
  expect(rl.find(({ loss }) => loss !== undefined)?.samplerGap).toBeLessThan(1e-4);

  const broken = fileIn(freshFolder(), "python", '#!/bin/sh\n[ "$1" = -c ]\n');
  const again = await runCli([...args, "--json"], {
    env: { DETOUR_PYTHON: broken },
  });
  expect(JSON.parse(again.stdout).stages).toEqual(summary.stages);

  const scored = JSON.parse((await runCli(["score", out, "--json"])).stdout);
  const best = summary.stages.find(({ name }) => name === summary.policy.stage);
  expect(scored).toMatchObject({ episodes: 8, passAt1: best?.passAt1 });

  const other = await runCli([...args, "--smoke"]);
  expect(other).toMatchObject({ code: 2, stderr: expect.stringContaining("other settings") });
  const exported = await runCli([
    "export",
    out,
    "--format",
    "openai",
    "--out",
    join(out, "sft.jsonl"),
  ]);
  const lessons = summary.teaching.reduce((sum, { kept }) => sum + kept, 0);
  expect(exported.stdout).toContain(`Wrote ${lessons} rows`);
});

test("train takes a task file through every stage, and holds tasks out of it", LONG, async () => {
  const folder = freshFolder();
  const tasks = join(folder, "tasks.jsonl");
  await runCli([
    "tasks",
    "generate",
    "--count=10",
    "--seed=1",
    "--domain=travel-micro-2",
    "--out",
    tasks,
  ]);
  const summary = await summaryOf([
    "train",
    "quick",
    "--smoke",
    "--tasks",
    tasks,
    "--out",
    join(folder, "run"),
  ]);
  expect(Object.values(summary.tasks).map((counts) => counts.tasks)).toEqual([6, 2, 2]);
  expect(summary.stages.map(({ curve }) => curve.length)).toEqual([0, 1, 1, 1]);
  expect(readdirSync(summary.policy.path)).toContain("model.safetensors");

  const leaky = fileIn(
    folder,
    "leaky.yaml",
    "tasks: {train: tasks.jsonl, test: tasks.jsonl, validation: 1}",
  );
  const refused = await runCli(["train", leaky], { cwd: folder });
  expect(refused).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("once ids are renamed"),
  });
});

test("a dry run counts the work and makes no run", async () => {
  const cwd = freshFolder();
  const { stdout } = await runCli(["run", "quick", "--dry-run", "--json"], { cwd });
  // (40 + 48) × 2 to select, 3 × 4 × 6 × 4 for RL and its refills, 4 × 4 to validate, 5 × 8 to test and 2 blindfolded.
  expect(JSON.parse(stdout)).toMatchObject({
    teacherEpisodes: 200,
    policyEpisodes: 522,
    probe: { passed: 8 },
  });
  expect(readdirSync(cwd)).toEqual([]);
});

describe("a failure gets a short message that names its cause", () => {
  async function failure(args: string[], env: NodeJS.ProcessEnv = {}) {
    const queries = args.includes("--queries") ? [] : ["--queries", fewQueries()];
    const { code, stderr } = await runCli(["run", ...args, ...queries], {
      cwd: freshFolder(),
      env,
    });
    expect(stderr).not.toMatch(/Traceback|^\s+at /m);
    return `${code} ${stderr.trimEnd().split("\n").at(-1)}`;
  }
  const config = (text: string) => fileIn(freshFolder(), "config.yaml", text);
  /** A Python that does something more before it trains or serves. */
  const pythonThat = (first: string, command = "train") => ({
    DETOUR_PYTHON: fileIn(
      freshFolder(),
      "python",
      `#!/bin/sh\ncase "$*" in *" ${command} "*) ${first};; esac\nexec "${python}" "$@"\n`,
    ),
  });

  test("a wrong config key", async () => {
    expect(await failure([config("rl: {stpes: 3}")])).toMatch(
      /^2 .*rl: unknown key "stpes".*steps/,
    );
  });

  test("a missing file", async () => {
    expect(await failure(["--queries", "gone.csv"])).toMatch(/^2 .*gone\.csv: no such file/);
    expect(await failure(["gone.yaml"])).toMatch(/^2 .*gone\.yaml: no such file/);
  });

  test("query tasks with no right answer, for a teacher that is no model", async () => {
    const train = join(freshFolder(), "tasks.jsonl");
    const time = { start: "2027-03-04T08:00:00Z", zone: "UTC" };
    const rows = ["romantic", "quiet", "lively", "odd"].map((id) =>
      JSON.stringify({ kind: "query", id, query: `Somewhere ${id}, please.`, time }),
    );
    writeFileSync(train, rows.join("\n"));
    expect(await failure([config(`tasks: {train: ${train}, test: 1, validation: 1}`)])).toMatch(
      /^2 .*auto cannot teach tasks that have no right answer/,
    );
  });

  test("no Python", async () => {
    const env = { DETOUR_PYTHON: "", PATH: freshFolder(), XDG_CACHE_HOME: freshFolder() };
    expect(await failure([], env)).toMatch(
      /^2 detour: Training needs Python 3\.11 or later, which/,
    );
  });

  test("an unreachable teacher", async () => {
    const { baseUrl, close } = await modelServer(() => ({ body: {} }));
    close();
    const path = config(`teacher: {model: big, baseUrl: "${baseUrl}", tries: 1}`);
    expect(await failure([path, "--smoke"])).toMatch(new RegExp(`^1 .*${new URL(baseUrl).port}`));
  });

  test("a crashed trainer, which loses nothing", async () => {
    const out = join(freshFolder(), "run");
    const message = await failure(["quick", "--smoke", "--out", out], pythonThat("kill -9 $$"));
    expect(message).toMatch(
      /^1 detour: The trainer failed: it was killed \(SIGKILL\).*trainer\.log/,
    );
    expect(readFileSync(join(out, "round-1/seed-sft/lessons.jsonl"), "utf8")).toContain(
      "book_flight",
    );
  });

  test("a server that dies under way", LONG, async () => {
    const out = join(freshFolder(), "run");
    const watch = `until [ -e "${out}/round-1/select" ]; do sleep 0.01; done; kill -9 $$`;
    const dying = pythonThat(`(${watch}) >&2 &`, "serve");
    const message = await failure(["quick", "--smoke", "--out", out], dying);
    expect(message).toMatch(/^1 detour: The policy server failed: it was killed/);
  });

  test("a full disk", async () => {
    expect(await failure(["quick", "--smoke"], pythonThat("ulimit -f 40"))).toMatch(
      /^1 .*the disk is full/,
    );
  });
});
