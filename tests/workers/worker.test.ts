import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { readTokens } from "@detour/rollout";
import { evaluate } from "detour";
import { expect, test } from "vitest";
import { fewQueries } from "../support/curation-run.ts";
import { startCli, storedLines, until } from "../support/fleet.ts";
import { ableModel, microTasks, workspace } from "../support/micro-suite.ts";
import { completion, modelServer } from "../support/model-server.ts";
import { freePort, redisServer, watchTraffic } from "../support/redis-server.ts";
import { freshFolder, ROOT, runCli } from "../support/run-cli.ts";

const tasks = await microTasks();
const model = await ableModel(tasks);
const EVAL = "eval --suite tasks.jsonl";

test("a worker's episodes equal local ones, and its key never passes through Redis", async () => {
  const { url, client } = await redisServer();
  const { cwd, json, path } = await workspace(tasks);
  const { baseUrl, requests } = await modelServer(model.serve);
  const traffic = await watchTraffic(client);
  const line = `${EVAL} --runs 1 --model m --base-url ${baseUrl}`;
  const env = { OPENAI_API_KEY: "sk-of-the-coordinator" };
  const run = startCli(`${line} --redis ${url} --out far --json`, { cwd, env });
  await run.says("Workers know this run");
  const worker = startCli(`worker --redis ${url}`, { env: { OPENAI_API_KEY: "sk-of-the-worker" } });
  const { stdout, stderr } = await run.ended;
  const keys = new Set(requests.map(({ headers }) => headers.authorization));
  expect(keys).toEqual(new Set(["Bearer sk-of-the-worker"]));
  expect(traffic()).toContain(baseUrl);
  expect(traffic()).not.toContain("sk-of-the");
  expect(JSON.parse(stdout)).toEqual(await json(`${line} --out near`));
  expect(storedLines(path("far"))).toEqual(storedLines(path("near")));

  worker.child.kill("SIGTERM");
  const stopped = await worker.ended;
  expect(stopped.code).toBe(0);
  const log = stopped.stderr
    .trim()
    .split("\n")
    .map((entry) => JSON.parse(entry));
  expect(log).toContainEqual(
    expect.objectContaining({
      worker: expect.stringContaining(String(worker.child.pid)),
      run: /run-\w+/.exec(stderr)?.[0],
      episode: `${tasks[0]?.id}/dynamic/0`,
      outcome: "pass",
    }),
  );
  await until(async () => expect(await client.keys("*")).toEqual([]));
});

test("a worker sends a variable as a key only if it was started with its name", async () => {
  const { url } = await redisServer();
  const { cwd } = await workspace(tasks);
  const { baseUrl, requests } = await modelServer(model.serve);
  const env = { MY_KEY: "sk-mine" };
  const line = `${EVAL} --limit 1 --runs 1 --model m --base-url ${baseUrl} --api-key-env MY_KEY`;
  startCli(`worker --redis ${url}`, { env });
  const run = startCli(`${line} --redis ${url} --out run`, { cwd, env });
  await run.says("may not send MY_KEY");
  expect(requests).toEqual([]);

  const other = await redisServer();
  startCli(`worker --redis ${other.url} --api-key-env MY_KEY`, { env });
  await startCli(`${line} --redis ${other.url} --out other`, { cwd, env }).ended;
  expect(requests[0]?.headers.authorization).toBe("Bearer sk-mine");
});

test("workers with other code, or without the user's modules, say why they refuse", async () => {
  const { url } = await redisServer();
  const { cwd, path } = await workspace(tasks);
  const other = freshFolder();
  for (const name of ["dist", "package.json"]) {
    cpSync(join(ROOT, name), join(other, name), { recursive: true });
  }
  for (const name of ["node_modules", "configs", "packages"]) {
    symlinkSync(join(ROOT, name), join(other, name));
  }
  appendFileSync(join(other, "dist/cli.js"), "\n// edited");
  writeFileSync(path("agent.mjs"), 'export default () => "Done.";');
  writeFileSync(join(other, "copy.mjs"), 'export default () => "Done.";');
  writeFileSync(join(other, "edited.mjs"), 'export default () => "Not done.";');
  const agent = `--agent ${join(other, "copy.mjs")}`;
  const domain = `--domain-module ${join(ROOT, "examples/lockers/domain.mjs")}`;
  const unfit = [
    startCli(`worker --redis ${url} ${agent} ${domain}`, { cli: join(other, "dist/cli.js") }),
    startCli(`worker --redis ${url} --agent ${join(other, "edited.mjs")} ${domain}`),
    startCli(`worker --redis ${url} ${agent}`),
  ];
  await Promise.all(unfit.map((worker) => worker.says("listening")));
  const line = `${EVAL} --agent ./agent.mjs ${domain} --redis ${url} --out run --json`;
  const refused = await startCli(line, { cwd }).ended;
  expect(refused.code).toBe(2);
  for (const reason of ["It has Detour", "lacks the agent ./agent.mjs", "lacks the domains of"]) {
    expect(refused.stderr).toContain(reason);
  }
  expect(existsSync(path("run"))).toBe(false);

  await startCli(`worker --redis ${url} ${agent} ${domain}`).says("listening");
  const { stdout } = await startCli(line, { cwd }).ended;
  expect(JSON.parse(stdout)).toMatchObject({ episodes: 36, errored: 0 });
});

test("over TLS with a user and a password, an episode that hangs on every try is listed as an error", async () => {
  const { cwd, path } = await workspace(tasks);
  const [key, cert, port] = [path("key.pem"), path("cert.pem"), await freePort()];
  const request = `req -x509 -nodes -newkey ed25519 -keyout ${key} -out ${cert} -subj /CN=test`;
  execFileSync("openssl", `${request} -addext subjectAltName=IP:127.0.0.1`.split(" "), {
    stdio: "ignore",
  });
  const tls = `--tls-port ${port} --tls-key-file ${key} --tls-cert-file ${cert} --tls-auth-clients no`;
  await redisServer(`${tls} --requirepass other --user ann on >hunter2 ~* +@all`.split(" "));
  const url = `rediss://ann:hunter2@127.0.0.1:${port}`;
  const untrusting = startCli(`worker --redis ${url}`).ended;

  const env = { NODE_EXTRA_CA_CERTS: cert };
  writeFileSync(path("hang.mjs"), "export default () => new Promise(() => {});");
  const worker = startCli(`worker --redis ${url} --agent ./hang.mjs`, { cwd, env });
  const line = `${EVAL} --limit 1 --runs 1 --agent ./hang.mjs --job-seconds 0.1 --redis ${url}`;
  const { code, stdout, stderr } = await startCli(`${line} --out run --json`, { cwd, env }).ended;
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { errored: 1, failed: 0 }]);
  expect(stderr).toMatch(/Episode \S+ failed on every try: it took over 0.1 s/);
  expect(stdout + stderr + worker.output.stderr).not.toContain("hunter2");
  expect(await untrusting).toMatchObject({ code: 1, stderr: expect.stringMatching(/certificate/) });
});

test("what cannot reach a worker is refused at once", async () => {
  const options = { suite: tasks, redis: (await redisServer()).url };
  await expect(evaluate({ ...options, agent: () => "Done." })).rejects.toThrow("as paths");
  const recordings = { folder: freshFolder(), mode: "record" } as const;
  const agent = { model: "m", baseUrl: (await modelServer(model.serve)).baseUrl, recordings };
  await expect(evaluate({ ...options, agent })).rejects.toThrow("Recordings lie on one machine");
});

test("training plays its policy on a worker, drains on Ctrl-C, and gets the sampled tokens back", async () => {
  const { url, client } = await redisServer();
  const worker = startCli(`worker --redis ${url} --log-level debug`);
  const out = join(freshFolder(), "run");
  const line = `run quick --smoke --queries ${fewQueries()} --redis ${url} --out ${out}`;
  const first = startCli(line, { isGroup: true });
  await worker.says("episode started");
  first.pressCtrlC();
  expect(await first.ended).toMatchObject({ code: 1, stderr: expect.stringMatching(/to resume/) });
  expect(worker.output.stderr).not.toContain('"outcome":"error"');

  const { code, stderr } = await runCli(line.split(" "));
  expect(code, stderr).toBe(0);
  const folders = readdirSync(out, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith("tokens.jsonl"))
    .map((name) => join(out, name, ".."));
  const sampled = (await Promise.all(folders.map(readTokens))).flatMap((it) => [...it.keys()]);
  expect(sampled.length).toBeGreaterThanOrEqual(4);
  for (const id of sampled) expect(worker.output.stderr).toContain(`"episode":"${id}"`);
  await until(async () => expect(await client.keys("*")).toEqual([]));
}, 900_000);

test("no Redis code is loaded until a Redis is used", async () => {
  const script = `
    const loaded = () => Object.keys(require.cache).some((path) => /ioredis|bullmq/.test(path));
    import("detour/queue").then(() => import("detour/workflows")).then(async ({ startWorker }) => {
      const before = loaded();
      const redis = "${(await redisServer()).url}";
      await (await startWorker({ redis, logLevel: "silent" })).close();
      console.log(JSON.stringify([before, loaded()]));
    });`;
  const flags = ["--input-type=commonjs", "-e", script];
  const printed = execFileSync(process.execPath, flags, { cwd: ROOT, encoding: "utf8" });
  expect(JSON.parse(printed)).toEqual([false, true]);
});

test("two workers together keep to one request rate, as a single process does", async () => {
  const { url } = await redisServer();
  const workers = [1, 2].map(() => startCli(`worker --redis ${url} --concurrency 2`));
  await Promise.all(workers.map((worker) => worker.says("listening")));
  const runs = [url, undefined].map(async (redis) => {
    const times: number[] = [];
    const { baseUrl } = await modelServer(() => {
      times.push(performance.now());
      return completion({ content: "Done." });
    });
    const agent = { model: "m", baseUrl };
    await evaluate({ suite: tasks, agent, runs: 1, probe: false, redis, requestsPerMinute: 200 });
    expect(times).toHaveLength(12);
    // Eleven gaps of 300 ms, less three for a first request that is slow to arrive.
    expect(Math.max(...times) - Math.min(...times)).toBeGreaterThan(8 * 300);
  });
  await Promise.all(runs);
  for (const { output } of workers) expect(output.stderr).toContain("episode ended");
});

test("a worker answers query tasks with its own copy of the tool settings", async () => {
  const { url } = await redisServer();
  const { cwd, path, json } = await workspace(tasks);
  writeFileSync(path("tools.yaml"), "{}");
  const row = { id: "q", text: "What is the weather in Paris?", intent: "weather", difficulty: 1 };
  writeFileSync(path("pool.jsonl"), JSON.stringify(row));
  await startCli(`worker --redis ${url} --tools tools.yaml`, { cwd }).says("listening");
  const line = "eval --suite pool.jsonl --tools tools.yaml --agent idle --runs 1";
  const far = await json(`${line} --redis ${url} --out far`);
  expect(far).toMatchObject({ episodes: 1, errored: 0 });
  expect(far).toEqual(await json(`${line} --out near`));
});
