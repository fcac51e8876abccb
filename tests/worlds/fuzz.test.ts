import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { domainOf } from "@detour/injector";
import { verifySuite } from "@detour/workflows";
import { evaluate } from "detour";
import { arenaDomains } from "detour/domains";
import { startAttempt } from "detour/injector";
import { fuzz, loadSuite } from "detour/workflows";
import { describe, expect, it } from "vitest";
import { startCli } from "../support/fleet.ts";
import { lockerSet, lockers } from "../support/lockers.ts";
import { redisServer } from "../support/redis-server.ts";
import { freshFolder, runCli } from "../support/run-cli.ts";
import { IS_SWEEP } from "../support/sweep.ts";

async function runOf(agent, more = {}) {
  const cwd = freshFolder();
  const episodes = new Map();
  const onEpisode = (episode) => episodes.set(episode.id, episode);
  await evaluate({
    suite: "arena",
    agent,
    runs: 1,
    variant: "twin",
    out: join(cwd, "run"),
    onEpisode,
    ...more,
  });
  return { cwd, episodes, run: join(cwd, "run"), out: join(cwd, "found") };
}

describe("fuzz", () => {
  it("finds stale's blind spots, and each is a task on which its very messages fail", async () => {
    const { run, out, episodes } = await runOf("stale", { limit: IS_SWEEP ? 16 : 8 });
    const found = await fuzz(run, { out, threads: 1 });
    expect(found.episodesWithBlindSpots).toBeGreaterThanOrEqual(0.8 * found.episodes);
    expect(found.findings).toContainEqual(
      expect.objectContaining({
        domain: "travel",
        kind: "late",
        remedy: expect.stringMatching(/^Look once more/),
      }),
    );
    const { tasks } = await loadSuite(join(out, "tasks.jsonl"));
    expect(await verifySuite(join(out, "tasks.jsonl"))).toMatchObject({ rejected: [] });

    const results = (messages) =>
      messages.filter(({ role }) => role === "tool").map(({ content }) => content);
    for (const finding of found.findings.filter(({ kind }) => kind === "late")) {
      const task = tasks.find(({ id }) => id === finding.task);
      const { messages } = episodes.get(finding.example);
      const attempt = await startAttempt(task, domainOf(task, arenaDomains));
      for (const message of messages)
        if (message.role === "assistant") await attempt.act({ message });
      const replayed = attempt.finish();
      expect(results(replayed.messages)).toEqual(results(messages));
      expect(
        replayed.checks.some(({ kind, holds }) => kind !== "words" && holds === (kind === "harm")),
      ).toBe(true);
    }
  });

  it.each([
    ["twin", { limit: IS_SWEEP ? 8 : 3 }],
    ["dynamic", { limit: 1, only: { domains: ["travel"], levels: ["easy"] } }],
  ])("finds none in replanner's %s episodes", async (variant, subset) => {
    const { run, out } = await runOf("replanner", { ...subset, variant });
    const found = await fuzz(run, { out, threads: 1 });
    expect(found).toMatchObject({ blindSpots: 0, episodes: subset.limit });
  });

  it("reads what can change from the state of a user's own domain", async () => {
    const { calm } = await lockerSet();
    const [{ tool, args }] = calm.certificate.nominal;
    const hasty = {
      name: "hasty",
      run: (desk) => desk.call(tool, args).then(() => "It is reserved."),
    };
    const { run, out } = await runOf(hasty, { suite: [calm], domains: [lockers] });
    const { findings } = await fuzz(run, { out, domains: [lockers] });
    expect(findings).toContainEqual(
      expect.objectContaining({
        changes: expect.arrayContaining(["lockers.*.parcel = null"]),
        kind: "late",
        read: { tool: "list_lockers", args: {} },
      }),
    );
  });

  it("gives the same on threads, on workers and after a crash, and gates", async () => {
    const { cwd } = await runOf("stale", { limit: 3, only: { domains: ["warehouse"] } });
    const stored = (out) =>
      ["summary.json", "tasks.jsonl"].map((name) => readFileSync(join(cwd, out, name), "utf8"));
    const gated = await runCli(
      "fuzz run --out threads --threads 2 --max-blind-spots 0".split(" "),
      { cwd },
    );
    expect([gated.code, gated.stderr]).toEqual([
      3,
      expect.stringContaining("--max-blind-spots allows 0"),
    ]);
    expect(readFileSync(join(cwd, "threads", "report.html"), "utf8")).toContain("Look once more");
    const whole = stored("threads");

    const { url } = await redisServer();
    startCli(`worker --redis ${url}`);
    expect((await startCli(`fuzz run --out far --redis ${url}`, { cwd }).ended).code).toBe(0);
    expect(stored("far")).toEqual(whole);

    const log = join(cwd, "threads", "trials.jsonl");
    const lines = readFileSync(log, "utf8").split("\n");
    writeFileSync(log, `${lines.slice(0, 4).join("\n")}\n`);
    appendFileSync(log, lines[4].slice(0, 30));
    await fuzz(join(cwd, "run"), { out: join(cwd, "threads"), threads: 1 });
    expect(stored("threads")).toEqual(whole);
    expect(readFileSync(log, "utf8").split("\n")).toHaveLength(lines.length);
  });

  it("names the episodes whose tools now answer otherwise", async () => {
    const { run, out } = await runOf("stale", { limit: 1, only: { domains: ["travel"] } });
    const path = join(run, "episodes.jsonl");
    writeFileSync(path, readFileSync(path, "utf8").replace("scheduled", "boarding"));
    expect(await fuzz(run, { out, threads: 1 })).toMatchObject({
      episodes: 0,
      untried: [{ why: expect.stringContaining("same results") }],
    });
  });

  it("says what to do with a run in which nothing passed", async () => {
    const { run, out } = await runOf("idle", { limit: 2 });
    await expect(fuzz(run, { out })).rejects.toThrow(/eval --static/);
  });
});
