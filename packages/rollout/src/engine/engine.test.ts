import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Agent, collect, FatalError } from "@detour/core";
import { BUILT_IN_KINDS } from "@detour/evaluator";
import {
  BASELINES,
  Engine,
  EpisodeStore,
  episodeJob,
  readEpisodes,
  runEpisode,
} from "@detour/rollout";
import { createTask } from "detour/injector";
import { describe, expect, it } from "vitest";
import { freshFolder } from "../../../../tests/support/run-cli.ts";
import { yard, yardBlueprint } from "../../../../tests/support/yard.ts";

const task = await createTask(yard, yardBlueprint(), { conflict: "S2" });
const jobs = [0, 1, 2, 3].map((trial) => episodeJob(task, { trial }));
const throwing = (error: Error): Agent => ({ name: "broken", next: () => Promise.reject(error) });

async function run(folder: string, agentFor: (trial: number) => Agent) {
  const ran: number[] = [];
  const store = await EpisodeStore.open(folder);
  const engine = new Engine({ domains: [yard], kinds: BUILT_IN_KINDS }, { concurrency: 1 });
  const missing = jobs.filter(({ id }) => !store.isGraded(id)).map(({ trial }) => trial);
  const player = () => agentFor(missing.shift());
  const onResult = ({ episode }) => ran.push(episode.trial);
  await engine.play({ player, jobs, store, onResult }).finally(() => store.close());
  return ran;
}

describe("a rollout", () => {
  it("stores a failure of ours as an error with no reward, and replaces it on resuming", async () => {
    const folder = freshFolder();
    await run(folder, (trial) =>
      trial === 2
        ? throwing(Object.assign(new Error("socket hang up"), { code: "ECONNRESET" }))
        : BASELINES.idle(),
    );
    expect((await collect(readEpisodes(folder))).at(-1)).toMatchObject({
      outcome: "error",
      reward: null,
      error: "socket hang up",
    });
    expect(await run(folder, BASELINES.idle)).toEqual([2]);
    const rows = readFileSync(join(folder, "episodes.jsonl"), "utf8").trim().split("\n");
    expect(rows.map((row) => JSON.parse(row).outcome)).toEqual(["fail", "fail", "fail", "fail"]);
  });

  it("stops at a fatal error, keeps what was done, and survives a torn last line", async () => {
    const folder = freshFolder();
    const spent = throwing(new FatalError("No credit left."));
    await expect(run(folder, (trial) => (trial === 2 ? spent : BASELINES.idle()))).rejects.toThrow(
      "No credit",
    );
    appendFileSync(
      join(folder, "episodes.jsonl"),
      Buffer.from('{"format":1,"id":"慕').subarray(0, -1),
    );
    expect(await collect(readEpisodes(folder))).toHaveLength(2);
    expect(await run(folder, BASELINES.idle)).toEqual([2, 3]);
    expect(await collect(readEpisodes(folder))).toHaveLength(4);
  });
});

describe("an agent with a loop of its own", () => {
  const play = async (loop, domain = yard) =>
    (await runEpisode(jobs[0], { domain, agent: { name: "loop", run: loop } })).episode;

  it("may make calls side by side", async () => {
    const episode = await play(async ({ call }) => {
      await Promise.all([call("send", { gate: "a" }), call("send", { gate: "b" })]);
      return "Sent.";
    });
    expect(episode.outcome).toBe("pass");
    expect(episode.messages.map(({ role }) => role[0]).join("")).toBe("suatata");
  });

  it("may keep its history in desk.messages", async () => {
    const episode = await play(async ({ call, messages }) => {
      messages.push({ role: "user", content: "a note to myself" });
      messages[0].content = "rewritten";
      await call("send", { gate: "b" });
      expect(messages).toHaveLength(3);
      return "Sent.";
    });
    expect(episode.messages.map(({ role }) => role[0]).join("")).toBe("suata");
    expect(JSON.stringify(episode)).not.toMatch(/myself|rewritten/);
  });

  it("cannot hide a tool's crash by catching it", async () => {
    const open = async (start) =>
      Object.assign(await yard.open(start), { call: () => Promise.reject(new Error("bug")) });
    const episode = await play(({ call }) => call("look", { gate: "a" }).then(String, String), {
      ...yard,
      open,
    });
    expect(episode).toMatchObject({ outcome: "error", error: "bug" });
  });
});
