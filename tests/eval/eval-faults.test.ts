import { existsSync, readdirSync, readFileSync } from "node:fs";
import { collect, createRandom } from "@detour/core";
import { readEpisodes } from "detour/rollout";
import { loadSuite } from "detour/workflows";
import { expect, test } from "vitest";
import { ableModel, microTasks, workspace } from "../support/micro-suite.ts";
import { type Answer, BREAKAGES, modelServer } from "../support/model-server.ts";

const tasks = await microTasks();
const model = await ableModel(tasks);
const EVAL = "eval --suite tasks.jsonl --model m --base-url";
const FAST_CLOCK = {
  NODE_OPTIONS: `--import=${new URL("../support/fast-clock.mjs", import.meta.url)}`,
};

async function episodesIn(folder: string) {
  return (await collect(readEpisodes(folder))).sort((a, b) => a.id.localeCompare(b.id));
}

test("with a fifth of the requests failing, every episode equals the clean run's", async () => {
  // FAULT_SUITE=arena makes this a run of some minutes on the whole suite.
  const { FAULT_SUITE: name } = process.env;
  const suite = name ? (await loadSuite(name)).tasks : tasks;
  const { serve } = await ableModel(suite);
  const { json, path } = await workspace(suite);
  const faults: Answer[] = [
    { status: 500, body: {} },
    { status: 429, body: {} },
    ...Object.values(BREAKAGES),
  ];
  const random = createRandom("faults");
  const clean = await modelServer(serve);
  const faulty = await modelServer((request) =>
    random.chance(0.2) ? random.pick(faults) : serve(request),
  );
  const flags = "--runs 1 --tries 10 --timeout 1 --concurrency 64";
  const expected = await json(`${EVAL} ${clean.baseUrl} --runs 1 --out clean`);
  expect(await json(`${EVAL} ${faulty.baseUrl} ${flags} --out faulty`)).toEqual(expected);
  expect(expected).toMatchObject({ coverage: 1, episodes: suite.length });
  expect(expected.passAt1).toBeGreaterThan(0.9);
  expect(faulty.requests.length).toBeGreaterThan(clean.requests.length * 1.1);
  expect(await episodesIn(path("faulty"))).toEqual(await episodesIn(path("clean")));
});

test("with the server down, the run stops with no score and no folder", async () => {
  const { detour, path } = await workspace(tasks);
  const { baseUrl, close } = await modelServer(model.serve);
  close();
  const { code, stdout, stderr } = await detour(
    `${EVAL} ${baseUrl} --tries 10 --out run`,
    FAST_CLOCK,
  );
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toContain("Is the server running?");
  expect(existsSync(path("run"))).toBe(false);
});

test("a server that dies part-way stops the run, however it dies, and fails no episode", async () => {
  const { detour, path } = await workspace(tasks);
  const deaths = { gone: undefined, proxy: { status: 502, body: {} }, tunnel: BREAKAGES.dropped };
  const runs = Object.entries(deaths).map(async ([out, answer]) => {
    const { baseUrl, close } = await modelServer((request, index) => {
      if (index < 100) return model.serve(request);
      return answer ?? close;
    });
    const { code, stdout } = await detour(`${EVAL} ${baseUrl} --tries 10 --out ${out}`, FAST_CLOCK);
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
    const outcomes = (await episodesIn(path(out))).map(({ outcome }) => outcome);
    expect(new Set(outcomes)).toEqual(new Set(["pass"]));
  });
  await Promise.all(runs);
});

test("a run that a spent quota stopped goes on from another port, and redoes nothing", async () => {
  const { detour, json, path } = await workspace(tasks);
  const spent = { status: 429, body: { error: { code: "insufficient_quota" } } };
  const first = await modelServer((request, index) => (index < 40 ? model.serve(request) : spent));
  const stopped = await detour(`${EVAL} ${first.baseUrl} --concurrency 2 --out run`);
  expect(stopped).toMatchObject({ code: 1, stdout: "" });
  expect(existsSync(path("run/summary.json"))).toBe(false);
  const kept = await episodesIn(path("run"));
  expect(new Set(kept.map(({ outcome }) => outcome))).toEqual(new Set(["pass"]));

  const second = await modelServer(model.serve);
  const summary = await json(`${EVAL} ${second.baseUrl} --no-probe --out run`);
  expect(summary).toMatchObject({ passed: 36, errored: 0 });
  const openings = second.requests.filter(({ body }) => body.messages.length === 2);
  expect(openings).toHaveLength(36 - kept.length);
});

test("errors are no fails, are retried on a resume, and never carry the key", async () => {
  const { detour, path } = await workspace(tasks);
  const env = { OPENAI_API_KEY: "sk-not-to-be-stored" };
  let isPicky = true;
  const { baseUrl } = await modelServer((request) =>
    isPicky && request.body.messages[1]?.content === tasks[0]?.query
      ? { status: 400, body: { error: `Refused ${request.headers.authorization}` } }
      : model.serve(request),
  );
  const line = `${EVAL} ${baseUrl} --record run-replies --out run --json`;
  const first = await detour(line, env);
  expect(first.code).toBe(1);
  expect(JSON.parse(first.stdout)).toMatchObject({
    failed: 0,
    errored: 3,
    coverage: 33 / 36,
    tasksShortOfK: { 1: 1, 3: 1 },
  });
  const stored = readdirSync(path("run")).map((name) => readFileSync(path("run", name), "utf8"));
  expect(stored.join()).toContain("Refused Bearer [key]");
  expect([first.stdout, first.stderr, ...stored].join()).not.toContain(env.OPENAI_API_KEY);

  isPicky = false;
  const second = await detour(line, env);
  expect(second.code).toBe(0);
  expect(JSON.parse(second.stdout)).toMatchObject({ episodes: 36, errored: 0, coverage: 1 });
});

test("recorded replies rerun a job with no server or key, and a miss is an error", async () => {
  const { json } = await workspace(tasks);
  const { baseUrl, close } = await modelServer(model.serve);
  const live = await json(`${EVAL} ${baseUrl} --runs 1 --record replies --out live`);
  close();
  const replay = "eval --suite tasks.jsonl --model m --api-key-env UNSET --runs 1 --replay replies";
  expect(await json(`${replay} --out again`)).toEqual(live);
  const missed = await json(`${replay} --temperature 0 --out other`);
  expect(missed).toMatchObject({ errored: 12, failed: 0, passAt1: null });
});
