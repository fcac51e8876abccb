// Every feature on every adapter. docs/worlds.md has the same table.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as detour from "@detour/workflows";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { startCli } from "../support/fleet.ts";
import { redisServer } from "../support/redis-server.ts";
import { rowsOf, ruleTrainer } from "../support/rule-trainer.ts";
import { ADAPTERS, type Adapter, questions, raceFor } from "./adapters.ts";
import hasty from "./hasty.mjs";

describe.each(Object.keys(ADAPTERS))("on %s", (name) => {
  /** A query is answered with a report, and leaves no work that a change could spoil. */
  const isQueries = name === "the ten tools";
  let folder: string;
  let own: Adapter & { domains?: object[] };
  let plain: Awaited<ReturnType<typeof detour.evaluate>>;
  const at = (file: string) => join(folder, file);
  const play = (more = {}) => detour.evaluate({ ...own, agent: hasty, runs: 1, ...more });
  /** The user's code as objects, for what takes no modules. */
  const code = async () => ({
    world: own.world,
    domains: await detour.importDomains(own.domainModules ?? []),
  });
  let making: Promise<unknown>;
  const sets = async () => {
    const wish = { sets: true, from: at("plain"), seed: 1, out: at("sets.jsonl") };
    making ??= detour.generateTaskFile({ ...(await code()), ...wish });
    await making;
    return { suite: wish.out };
  };

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "detour-test-"));
    own = await ADAPTERS[name](folder);
    plain = await play({ out: at("plain") });
    return () => rmSync(folder, { recursive: true });
  });

  it("eval", async () => {
    expect(plain).toMatchObject({ passed: 3, coverage: 1 });
    expect(await play({ agent: "idle" })).toMatchObject({ passed: 0, coverage: 1 });
  });

  it("play", async () => {
    const out = at("played");
    const { messages, tools } = await detour.startPlay(plain.rows[0].taskId, { ...own, out });
    const call = async (tool, args) =>
      JSON.parse((await detour.playCall(out, tool, JSON.stringify(args))).messages[0].content);
    const words = await hasty.run({
      system: messages[0].content,
      query: messages[1].content,
      tools,
      call,
    });
    const last = isQueries ? detour.showPlay(out) : detour.playSay(out, words);
    expect(await last).toMatchObject({ grade: { outcome: "pass" } });
  });

  it("serve", async () => {
    const { taskId } = plain.rows[0];
    const told: string[] = [];
    const progress = { info: (line) => told.push(line), warn: (line) => told.push(line) };
    const serving = await detour.serve({ ...own, task: taskId, http: { port: 0 }, progress });
    onTestFinished(() => serving.close());
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StreamableHTTPClientTransport(new URL(serving.url)));
    const { messages } = rowsOf(at("plain/episodes.jsonl")).find((it) => it.taskId === taskId);
    for (const { function: call } of messages.flatMap((it) => it.tool_calls ?? [])) {
      await client.callTool({ name: call.name, arguments: JSON.parse(call.arguments) });
    }
    if (!isQueries)
      await client.callTool({ name: "answer_user", arguments: { text: messages.at(-1).content } });
    expect(told.join()).toContain("The episode is over: pass");
  });

  it("sets", async () => {
    if (isQueries) return expect(sets()).rejects.toThrow(/have no checklist/);
    const { suite } = await sets();
    const verified = await detour.verifySuite(suite, await code());
    expect(verified).toMatchObject({ rejected: [], byFuture: { calm: 3, biting: 3 } });
    const result = await play({ suite });
    expect(result.sets).toMatchObject({ count: 3, passed: 0 });
    const passed = new Set(
      result.rows.flatMap((row) => (row.outcome === "pass" ? row.taskId : [])),
    );
    for (const { id, future } of rowsOf(suite)) {
      expect([future, passed.has(id)]).toEqual([future, ["calm", "harmless"].includes(future)]);
    }
  });

  it("fuzz", async () => {
    const found = detour.fuzz(at("plain"), { ...(await code()), out: at("found"), threads: 1 });
    if (isQueries) return expect(found).rejects.toThrow(/have no checklist/);
    const { findings } = await found;
    const late = findings.find(({ kind, blame }) => kind === "late" && blame === "agent");
    const derived = { suite: at("found/tasks.jsonl"), only: { ids: [late.task] } };
    expect(await play(derived)).toMatchObject({ failed: 1 });
    expect(await play({ suite: derived.suite, agent: "teacher" })).toMatchObject({
      failed: 0,
      coverage: 1,
    });
  });

  // No answer has a recovery, so there is nothing to refuse.
  it.skipIf(isQueries)("recoveries", async () => {
    const { suite } = await sets();
    const biting = rowsOf(suite).find(({ future }) => future === "biting");
    expect(await play({ suite: [biting], out: at("failed") })).toMatchObject({ failed: 1 });
    expect(rowsOf(at("failed/recoveries.jsonl"))[0].calls.length).toBeGreaterThan(0);
  });

  it("blindfold", async () => {
    if (isQueries) return expect(await play({ blindfold: true })).toMatchObject({ passed: 3 });
    const biting = rowsOf((await sets()).suite).find(({ future }) => future === "biting");
    const { nominal, reveal, recovery } = biting.certificate;
    const lookWith = async (blindfold) => {
      const shown = [];
      const agent = {
        async run({ call }) {
          for (const { tool, args } of [...nominal, ...reveal]) shown.push(await call(tool, args));
          for (const { tool, args } of recovery) await call(tool, args);
        },
      };
      await play({ suite: [biting], agent, blindfold });
      return shown.map(({ result }) => result);
    };
    const [seeing, blind] = [await lookWith(false), await lookWith(true)];
    expect(blind).toHaveLength(nominal.length + reveal.length);
    expect(blind).not.toEqual(seeing);
  });

  it("guard", async () => {
    const looks = async (more) => {
      const made = [];
      const onEpisode = ({ events }) => made.push(...events.filter(({ type }) => type === "guard"));
      await play({ ...more, guard: true, onEpisode });
      expect(made.length).toBeGreaterThan(0);
      return made.flatMap(({ note }) => note ?? []);
    };
    const notes = await looks({});
    // The weather itself changes from minute to minute.
    if (isQueries) return expect(notes.join()).not.toContain("local_time");
    expect(notes).toEqual([]);
    const [task] = rowsOf(at("plain/tasks.jsonl"));
    const [note] = await looks({ suite: [{ ...task, triggers: [raceFor(task, name)] }] });
    expect(note).toMatch(/^Held by the guard: book_\w+ was not run.* was true and is now false/);
  });

  it("Redis", async () => {
    const { url } = await redisServer();
    const flags = own.world
      ? ["--world", own.world]
      : (own.domainModules ?? []).flatMap((it) => ["--domain-module", it]);
    const agent = join(import.meta.dirname, "hasty.mjs");
    startCli(["worker --redis", url, "--agent", agent, ...flags].join(" "));
    expect(await play({ agent, redis: url })).toMatchObject({ passed: 3, coverage: 1 });
  });

  it("refine", async () => {
    const refined = detour.refineRun(at("plain"), { ...(await code()), out: at("refined") });
    if (isQueries) return expect(refined).rejects.toThrow(/no environment to replay/);
    await refined;
    expect(rowsOf(at("refined/episodes.jsonl")).map(({ outcome }) => outcome)).toEqual(
      Array(3).fill("pass"),
    );
  });

  it("export", async () => {
    await detour.exportRun(at("plain"), { format: "trl", out: at("trl.jsonl") });
    expect(rowsOf(at("trl.jsonl")).map(({ messages }) => messages.at(-1).role)).toEqual(
      Array(3).fill("assistant"),
    );
  });

  it("training", async () => {
    const { world, domainModules } = own;
    const suite = isQueries ? await questions(folder) : (await sets()).suite;
    const tasks = { world, domainModules, train: suite, validation: 1, test: 1 };
    const rl = { steps: 1, tasksPerStep: 1, groupSize: 2 };
    writeFileSync(at("config.yaml"), JSON.stringify({ tasks, policy: { model: "mute" }, rl }));
    const config = await detour.readTrainingConfig(at("config.yaml"));
    const { teaching } = await detour.train({ config, trainer: ruleTrainer(), out: at("trained") });
    await detour.exportRun(at("trained"), { format: "trl", out: at("lessons.jsonl") });
    expect(teaching.map(({ tasks, kept }) => tasks - kept)).toEqual([0, 0]);
    const { content, tool_calls } = rowsOf(at("lessons.jsonl"))[0].messages.at(-1);
    expect(content || tool_calls).toBeTruthy();
  });
});
