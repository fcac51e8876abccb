import { appendFileSync, cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { collect, type Message } from "@detour/core";
import { readTasks } from "@detour/injector";
import {
  describeRun,
  importDomains,
  playCall,
  type SynthesizeOptions,
  startPlay,
  synthesize,
  toText,
  verifySuite,
} from "@detour/workflows";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { evaluate, type OwnAgent, type Task } from "detour";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { startCli } from "../support/fleet.ts";
import { book, CANCEL, call, kilnReply, LOOK, type Script } from "../support/kiln-model.ts";
import { completion, modelServer } from "../support/model-server.ts";
import { redisServer } from "../support/redis-server.ts";
import { CLI, freshFolder, ROOT, runCli } from "../support/run-cli.ts";

const home = mkdtempSync(join(tmpdir(), "detour-test-"));
afterAll(() => rmSync(home, { recursive: true }));

const queries = join(home, "queries.csv");
writeFileSync(
  queries,
  "query\nfire my bowls today\nFire my bowls today!\nany kiln free? ring me on 415-555-0134\n" +
    "tell me a joke\nadd clay to my list\n",
);

function serve(script?: Script) {
  const usage = { prompt_tokens: 100, completion_tokens: 10 };
  return modelServer(({ body }) =>
    completion({ content: kilnReply(body.messages, script) }, "stop", { usage }),
  );
}

async function synthesizeWith(script: Script, options: Partial<SynthesizeOptions>) {
  const { baseUrl } = await serve(script);
  const { out = join(freshFolder(), "made") } = options;
  const summary = await synthesize({ model: { model: "m", baseUrl }, repairs: 0, ...options, out });
  const tasks = summary.tasks > 0 ? await collect(readTasks(join(out, "tasks.jsonl"))) : [];
  return { summary, out, tasks };
}

const made = join(home, "made");
const suite = join(made, "tasks.jsonl");
let making: Promise<Task[]> | undefined;

/** A medium and an impossible task of a synthesised domain, in `made`. */
function madeTasks(): Promise<Task[]> {
  const levels = ["medium", "impossible"];
  making ??= synthesizeWith({}, { queries, out: made, tasks: 2, levels, searchCalls: 100 }).then(
    ({ tasks }) => tasks,
  );
  return making;
}

test("a run stops at its budget, and resumes through workers with no call made twice", async () => {
  const { baseUrl, requests } = await serve();
  const cwd = freshFolder();
  const line = `tasks synthesize ${queries} --model m --base-url ${baseUrl} --out made --tasks 1`;
  const detour = (flags: string) => runCli(`${line} ${flags}`.split(" "), { cwd });

  const first = await detour("--max-calls 6");
  expect(first).toMatchObject({ code: 0, stdout: expect.stringContaining("The budget is spent") });
  expect(first.stdout).toMatch(/inject +tasks +1 +0 +0 +1/);
  expect(requests).toHaveLength(6);

  const { url } = await redisServer();
  startCli(`worker --redis ${url}`, { env: { OPENAI_API_KEY: "sk-of-the-worker" } });
  const summary = JSON.parse((await detour(`--redis ${url} --json`)).stdout);
  expect(summary).toMatchObject({ tasks: 1, calls: 10, usage: { promptTokens: 1_000 } });
  expect(summary.stages[0]).toMatchObject({
    ...{ stage: "filter", entered: 4, kept: 2 },
    reasons: { "it needs no lasting state": 1, "it depends on neither time nor place": 1 },
  });
  expect(requests).toHaveLength(10);
  expect(requests[9]?.headers.authorization).toBe("Bearer sk-of-the-worker");
  expect(JSON.stringify(requests)).not.toContain("555-0134");

  const other = await detour("--seed 2");
  expect(other).toMatchObject({ code: 2, stderr: expect.stringContaining('seed was "1"') });
});

test("a failure of the server leaves work unfinished, and rejects nothing", async () => {
  const { baseUrl } = await modelServer(() => ({ status: 400, body: { error: "no" } }));
  const model = { model: "m", baseUrl, tries: 1 };
  const { summary } = await synthesizeWith({}, { queries, model });
  expect(summary.unfinished?.cause).toBe("errors");
  expect(summary.stages[0]).toMatchObject({ entered: 4, rejected: 0, unfinished: 4 });
});

describe("a synthesised folder", () => {
  const own = { suite, domainModules: [made], runs: 1 };

  /** Books the first firing, and turns round when it fails. */
  function nextCall(messages: readonly Message[]) {
    const results = messages.filter(({ role }) => role === "tool");
    const second = /"F2"[^}]*"running":true/.test(results[1]?.content ?? "")
      ? book("F2")
      : call("report_infeasible", { reason: "No kiln runs." });
    return [book("F1"), LOOK, CANCEL, second][results.length];
  }
  const reply = (messages: readonly Message[]) => {
    const next = nextCall(messages);
    if (!next) return { content: "Booked." };
    return {
      tool_calls: [{ function: { name: next.tool, arguments: JSON.stringify(next.args) } }],
    };
  };
  const able: OwnAgent = {
    name: "able",
    next: async ({ messages }) => ({ message: reply(messages) }),
  };

  test("verifies and evaluates, with its partial proofs kept apart", async () => {
    await madeTasks();
    const domains = await importDomains([made]);
    expect(await verifySuite(suite, { domains })).toMatchObject({ tasks: 2, certified: 2 });
    expect(await evaluate({ suite, domains, runs: 1, agent: "idle" })).toMatchObject({ failed: 2 });
    const run = await evaluate({ suite, domains, runs: 1, agent: able });
    expect(run).toMatchObject({ passed: 2, withoutPartial: { tasks: 1 } });
    expect(Object.keys(run.byLevel)).toEqual(["medium", "impossible (partial)"]);
    expect(toText(describeRun(run))).toContain("without 1 task called impossible on a partial");
  });

  test("is played, served over MCP, and run by a worker that has a copy", async () => {
    const [{ id = "" } = {}] = await madeTasks();
    const out = freshFolder();
    await startPlay(id, { out: join(out, "play"), suite, domainModules: [made] });
    const seen = await playCall(join(out, "play"), "list_firings", "{}");
    expect(JSON.stringify(seen)).toContain("2027-05-11 12:00");

    const client = new Client({ name: "test", version: "1" });
    const args = [CLI, "serve", "--task", id, "--suite", suite, "--domain-module", made];
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }),
    );
    onTestFinished(() => client.close());
    const booked = await client.callTool({ name: "book_shelves", arguments: book("F1").args });
    expect(JSON.stringify(booked)).toContain("B2");

    const { url } = await redisServer();
    cpSync(join(made, "domains", "kilns"), join(out, "copy"), { recursive: true });
    startCli(`worker --redis ${url} --domain-module ${join(out, "copy")}`);
    const { baseUrl } = await modelServer(({ body }) => completion(reply(body.messages)));
    const agent = { model: "m", baseUrl };
    expect(await evaluate({ ...own, agent, redis: url, probe: false })).toMatchObject({
      passed: 2,
    });
  });

  test("runs no code outside the sandbox, and a fault costs only its episode", async () => {
    await madeTasks();
    const copy = join(freshFolder(), "kilns");
    cpSync(join(made, "domains", "kilns"), copy, { recursive: true });
    const [code, mark] = [join(copy, "tools.js"), join(copy, "ran")];
    appendFileSync(code, "tools.list_bookings = () => { for (;;); };\n");
    let turns = 0;
    const unlucky: OwnAgent = {
      name: "unlucky",
      async next({ messages }) {
        const trap = { name: "list_bookings", arguments: { potter: "Ines" } };
        return { message: turns++ === 0 ? { tool_calls: [{ function: trap }] } : reply(messages) };
      },
    };
    const run = await evaluate({ ...own, domainModules: [copy], agent: unlucky });
    expect(run).toMatchObject({ passed: 1, errored: 1 });
    expect(run.rows.flatMap(({ error }) => error ?? [])).toEqual([
      expect.stringContaining("the code runs too long"),
    ]);

    appendFileSync(
      code,
      `process.getBuiltinModule("fs").writeFileSync(${JSON.stringify(mark)}, "");`,
    );
    await expect(importDomains([code])).rejects.toThrow(/tools\.js: .*reaches for the host/);
    expect(existsSync(mark)).toBe(false);
  });

  test("is reviewed by flags and by answers, and its accepted tasks are exported", async () => {
    const [medium, impossible] = await madeTasks();
    const review = (...flags: string[]) => runCli(["tasks", "review", made, ...flags]);
    const file = join(freshFolder(), "suite.jsonl");
    expect(await review("--accept", "1,7")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("has no task 7"),
    });

    const session = startCli(`tasks review ${made} --interactive`);
    session.child.stdin.end("what?\nr too plain\ns\n");
    const { stdout, stderr } = await session.ended;
    expect(stderr).toContain("This is Ines.");
    expect(stdout).toContain("0 accepted, 1 rejected, 1 pending");

    const done = await review(
      "--accept",
      `${impossible?.id}`,
      "--note",
      "fair",
      "--export",
      file,
      "--json",
    );
    expect(JSON.parse(done.stdout).tasks).toMatchObject([
      { id: medium?.id, decision: "rejected", note: "too plain" },
      { decision: "accepted", note: "fair" },
    ]);
    expect(await collect(readTasks(file))).toEqual([impossible]);
  });
});

describe("injection alone", () => {
  const exampleIn = (prompt: string) =>
    [...prompt.matchAll(/```json\n(.*)\n```/g)].map(([, text = ""]) => JSON.parse(text));

  test("works on a user's domain, whose own search proves a task impossible", async () => {
    const reserve = (prompt: string) => {
      const [, site, parcelId] = /locker at (.*) for (parcel-\d+)/.exec(prompt) ?? [];
      const { lockers } = exampleIn(prompt)[0].state;
      const lockerId = Object.keys(lockers).find((id) => lockers[id].site === site);
      return { calls: [call("list_lockers"), call("reserve_locker", { lockerId, parcelId })] };
    };
    let count = 0;
    const script: Script = {
      "Write a task"(prompt) {
        const { checklist, ...request } = exampleIn(prompt)[1];
        const effects = [
          { each: "state.lockers.map(id, id)", set: "state.lockers[item].site", to: "'Depot'" },
        ];
        const when = "call.tool == 'reserve_locker'";
        return {
          ...request,
          user: { persona: "", facts: [] },
          triggers: [{ id: "moved", mode: "always_once", phase: "after", when, effects }],
          checklist: {
            ...checklist,
            ...(count++ === 0 ? {} : { harm: [] }),
            evidence: { name: "saw it", when: "'moved' in seen" },
          },
        };
      },
      "Plan the calls": reserve,
      "Check a task": () => ({ asDesigned: true, why: "", reveal: [call("list_lockers")] }),
    };
    const domainModules = [join(ROOT, "examples/lockers/domain.mjs")];
    const options = { domainModules, levels: ["impossible"], tasks: 2, concurrency: 1 };
    const { tasks, out, summary } = await synthesizeWith(script, options);
    expect(summary.stages[0]).toMatchObject({ stage: "conflicts", kept: 1 });
    // The second has other checks than those that the domain's moves were written for.
    expect(tasks.map(({ certificate }) => certificate.proof)).toEqual(["exhaustive", "partial"]);
    const domains = await importDomains(domainModules);
    expect(await verifySuite(join(out, "tasks.jsonl"), { domains })).toMatchObject({
      certified: 2,
    });
  });

  test("works on a built-in domain", async () => {
    const arena = await collect(readTasks(join(ROOT, "datasets/arena.jsonl")));
    const outcomes = [];
    // The model copies suite tasks. The tests here are stricter than the certifier, so not all pass.
    for (const task of arena.filter(
      ({ domain, level }) => domain.name === "travel" && level === "easy",
    )) {
      const { nominal, reveal, recovery } = task.certificate;
      const ids = JSON.stringify([nominal, recovery]);
      const facts = [{ topic: "ids", keywords: ["ids"], answer: ids }];
      const script: Script = {
        "Write a task": () => ({ ...task, query: "Book my trip.", user: { persona: "", facts } }),
        "Plan the calls": () => ({ calls: nominal }),
        "Check a task": () => ({ asDesigned: true, why: "", reveal, recovery }),
      };
      const { tasks } = await synthesizeWith(script, { domains: ["travel"], tasks: 1 });
      outcomes.push(...tasks);
      if (tasks.length > 0) break;
    }
    expect(outcomes).toMatchObject([{ domain: { name: "travel" }, level: "easy" }]);
  });

  test("reads --state as Windows PowerShell saves it", async () => {
    const state = join(freshFolder(), "state.json");
    writeFileSync(state, '\uFEFF{"lockers": "none"}', "utf16le");
    const domainModules = [join(ROOT, "examples/lockers/domain.mjs")];
    await expect(synthesizeWith({}, { domainModules, state })).rejects.toThrow(
      /no state of lockers \(lockers/,
    );
  });

  test("refuses a domain with no example state before it calls the model", async () => {
    await expect(synthesizeWith({}, { domains: ["atlas"] })).rejects.toThrow(/Pass --state FILE/);
  });
});
