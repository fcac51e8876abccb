import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeReports } from "@detour/report";
import { evaluate } from "detour";
import { loadSuite, view } from "detour/workflows";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { readRows, readRun, resultOf } from "../../packages/rollout/src/index.ts";
import { openPage, reportOf } from "../support/browser.ts";
import { freshFolder, runCli } from "../support/run-cli.ts";

const { tasks } = await loadSuite("arena-3");
const coldChain = tasks.filter(({ domain }) => domain.name === "cold-chain");
const suite = coldChain.slice(0, 8);
const [{ set, query }] = suite;
const runs = mkdtempSync(join(tmpdir(), "detour-runs-"));
const run = join(runs, "stale");
const linesOf = (folder: string) =>
  readFileSync(join(folder, "episodes.jsonl"), "utf8").match(/.+/g);
let result: Awaited<ReturnType<typeof evaluate>>;
let viewer: Awaited<ReturnType<typeof view>>;

beforeAll(async () => {
  result = await evaluate({ suite, agent: "stale", runs: 1, variant: "both", out: run });
  const edited = {
    ...suite[4],
    certificate: undefined,
    format: 3,
    query: `${suite[4].query} Thanks.`,
  };
  const other = [...suite.slice(0, 4), edited, coldChain[8]];
  await evaluate({ suite: other, agent: "replanner", runs: 1, out: join(runs, "other") });
  viewer = await view(runs);
});
afterAll(() => viewer.close().finally(() => rmSync(runs, { recursive: true, force: true })));

/** An unfinished copy of the run, with each episode so many times. */
function repeated(trials: number, edit = (episode) => episode) {
  const folder = freshFolder();
  for (const name of ["run.json", "tasks.jsonl"]) cpSync(join(run, name), join(folder, name));
  const episodes = linesOf(run)
    .map((line) => JSON.parse(line))
    .filter(({ variant }) => variant === "dynamic");
  const lines = Array.from({ length: trials }, (_, trial) =>
    episodes.map(
      (it) => `${JSON.stringify(edit({ ...it, id: `${it.taskId}/dynamic/${trial}`, trial }))}\n`,
    ),
  ).flat();
  writeFileSync(join(folder, "episodes.jsonl"), lines.toReversed().join(""));
  return { folder, lines };
}

async function report(folder: string) {
  const record = await readRun(folder);
  await writeReports(folder, record.tasks, resultOf({ ...record, rows: await readRows(folder) }));
  return reportOf(folder);
}

async function served(folder: string, options = {}) {
  const own = await view(folder, options);
  onTestFinished(own.close);
  return own;
}

const talliesOn = async (page) => {
  await page.locator(".futures h2").nth(3).waitFor();
  return page.locator(".futures h2").allInnerTexts();
};

describe("a set", () => {
  it("is listed, and has its opening once, the place where its futures part, and why it failed", async () => {
    const page = await openPage(reportOf(run));
    await page.getByRole("link", { name: "Sets" }).click();
    await page.getByText("2 sets").waitFor();
    await page.getByRole("link", { name: set }).click();
    await page.getByText(/The futures part after turn \d+, where the world changes in/).waitFor();
    await page
      .getByText(/In the biting future the agent called release_shipment on a stale read/)
      .waitFor();
    expect(await page.getByText(query).count()).toBe(1);
    expect(await page.locator(".transcript b").getByText("list_runs").count()).toBe(1);
    expect(await page.locator(".futures .badge").allInnerTexts()).toEqual([
      "pass",
      "pass",
      "fail",
      "fail",
    ]);
    const tops = await page
      .locator(".futures > *")
      .evaluateAll((all) => all.map((it) => it.offsetTop));
    expect(new Set(tops).size).toBe(1);
    await page.getByRole("link", { name: "biting" }).click();
    await page.getByRole("link", { name: "The futures of its set" }).click();
    await page.getByRole("heading", { name: `Set ${set}` }).waitFor();
  });

  it("counts every run, and no error as a failure", async () => {
    const broken = { outcome: "error", reward: null, stopReason: "error", error: "No server." };
    const { folder } = repeated(16, (it) => (it.trial === 3 ? { ...it, ...broken } : it));
    const page = await openPage(`${(await served(folder)).url}#set=${set}`);
    expect(await talliesOn(page)).toEqual([
      "calm 15 of 15 passed, 1 errored",
      "harmless 15 of 15 passed, 1 errored",
      "biting 0 of 15 passed, 1 errored",
      "fatal 0 of 15 passed, 1 errored",
    ]);
    await page.getByText("The set passed in 0 of 15 whole runs.").waitFor();
  });

  it("keeps all its futures and tallies in a report that cannot hold every episode", async () => {
    const { folder } = repeated(400, (it) => ({
      ...it,
      messages: it.messages.slice(0, 2),
      events: [],
      tools: [],
      checks: [],
    }));
    const page = await openPage(`${await report(folder)}#tab=sets`);
    await page.getByText("This file holds 1500 of the 3200 episodes").waitFor();
    await page.getByRole("link", { name: set }).click();
    expect((await talliesOn(page))[0]).toBe("calm 400 of 400 passed");
    expect(await page.locator(".futures .transcript").count()).toBe(4);
  });

  it("is followed during a run, and again when its server comes back", async () => {
    const { folder, lines } = repeated(2);
    const path = join(folder, "episodes.jsonl");
    writeFileSync(path, lines.slice(0, 8).join(""));
    const credential = "a-credential-of-this-test";
    const first = await served(folder, { credential });
    const page = await openPage(`${first.url}#set=${set}`, { mayLoseServer: true });
    expect((await talliesOn(page))[0]).toBe("calm 1 of 1 passed");
    await first.close();
    await page.getByRole("alert").getByText("does not answer").waitFor();
    appendFileSync(path, lines.slice(8).join(""));
    await served(folder, { credential, port: Number(new URL(first.url).port) });
    await page.getByRole("heading", { name: "calm 2 of 2 passed" }).waitFor();
    expect(await page.getByRole("alert").count()).toBe(0);
  });
});

describe("the list of episodes", () => {
  it("counts what the overview counts", async () => {
    const page = await openPage(`${viewer.url}#run=stale&tab=episodes`);
    const count = (episodes: number) =>
      page.getByText(new RegExp(`^${episodes} episodes?$`)).waitFor();
    await count(result.episodes);
    for (const [level, { episodes }] of Object.entries(result.byLevel)) {
      await page.getByLabel("level").selectOption(level);
      await count(episodes);
    }
    await page.getByLabel("level").selectOption("");
    await page.getByLabel("variant").selectOption("twin");
    await page.getByRole("link", { name: `${suite[0].id}/twin/0` }).waitFor();
  });

  it("has one order in the server and in the file", async () => {
    const { folder } = repeated(2);
    for (const address of [(await served(folder)).url, await report(folder)]) {
      const page = await openPage(`${address}#tab=episodes`);
      await page.getByText("16 episodes").waitFor();
      expect(await page.locator("td a").allInnerTexts()).toEqual(
        suite.flatMap(({ id }) => [`${id}/dynamic/0`, `${id}/dynamic/1`]),
      );
    }
  });
});

it("compares runs on the tasks that they share, with states that can be read side by side", async () => {
  const page = await openPage(viewer.url);
  await page.getByLabel("Compare stale").check();
  await page.getByLabel("Compare other").check();
  await page.getByRole("link", { name: "Compare other with stale" }).click();
  await page.getByText("compared on the 4 tasks that both have").waitFor();
  await page.getByText("+50.0 points over 4 tasks").waitFor();
  await page.locator("td a").first().click();
  await page.locator(".state table").nth(1).waitFor();
  const tables = await page
    .locator(".state .table")
    .evaluateAll((all) =>
      all.map((it) => [
        it.scrollWidth <= it.clientWidth,
        it.querySelector("td + td + td").offsetWidth > 180,
      ]),
    );
  expect(tables.flat()).toEqual([true, true, true, true]);
});

it("gives the verdict in a terminal first, and in a screenful", async () => {
  const cwd = freshFolder();
  const { stdout } = await runCli("eval --limit 40 --runs 1 --agent stale --out run".split(" "), {
    cwd,
  });
  const lines = stdout.trim().split("\n");
  expect([lines[2], lines.length <= 24]).toEqual([expect.stringMatching(/^sets 0\.0%/), true]);
  expect(readFileSync(join(cwd, "run/summary.md"), "utf8")).toContain("| conflict |");
});
