import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createClock } from "@detour/core";
import { evaluate } from "detour";
import type { Episode } from "detour/core";
import { arenaDomains } from "detour/domains";
import { startAttempt } from "detour/injector";
import { loadSuite } from "detour/workflows";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openPage, startViewer } from "../support/browser.ts";
import { freshFolder } from "../support/run-cli.ts";

const OUTAGE = "ev-trip-80517c158b";
const [arena, sets] = [(await loadSuite("arena")).tasks, (await loadSuite("arena-2")).tasks];
const delayed = arena.find(({ triggers }) => /departs \+/.test(JSON.stringify(triggers)));
const suite = [
  ...arena.filter((task, at) => task.id === OUTAGE || task === delayed || at % 12 === 0),
  ...sets.filter((_, at) => Math.floor(at / 4) % 20 === 0),
];
const run = mkdtempSync(join(tmpdir(), "detour-runs-"));
const report = pathToFileURL(join(run, "report.html")).href;
const failures: Episode[] = [];
const options = { suite, agent: "stale", runs: 1 };

beforeAll(async () => {
  const onEpisode = (episode: Episode) => episode.outcome === "fail" && failures.push(episode);
  await evaluate({ ...options, out: run, onEpisode });
});
afterAll(() => rmSync(run, { recursive: true, force: true }));

/** Makes an episode's calls up to its first change and then the given ones, and grades the work. */
async function passesAfter({ taskId, events }: Episode, lines: string[]) {
  const task = suite.find(({ id }) => id === taskId);
  const domain = arenaDomains.find(({ name }) => name === task.domain.name);
  const attempt = await startAttempt(task, domain, { limits: { turns: 200 } });
  for (const event of events) {
    if (event.type === "fired") break;
    if (event.type === "call") await attempt.call(event.tool, event.args);
  }
  for (const line of lines) {
    const [tool, ...args] = line.split(" ");
    await attempt.call(tool, JSON.parse(args.join(" ") || "{}"));
  }
  const { outcome, checks } = attempt.finish();
  // A report is asked for only where the work has passed.
  return outcome === "pass" || checks.some(({ kind }) => kind === "report");
}

/** Replays each recovery that a page shows, and gives the tasks that had one. */
async function replayShown(address: string) {
  const [page, shown] = [await openPage(address), new Map<string, string[]>()];
  for (const episode of failures) {
    await page.goto(`${address}#episode=${episode.id}`);
    await page.getByRole("heading", { name: episode.id }).waitFor();
    await page.locator(".transcript").waitFor();
    const lines = await page.locator(".recovery li").allInnerTexts();
    if (lines.length === 0) continue;
    expect(await passesAfter(episode, lines), episode.id).toBe(true);
    shown.set(episode.taskId, lines);
  }
  return shown;
}

describe("a failure's recovery", () => {
  it("passes when it is replayed from that episode", async () => {
    const shown = await replayShown(report);
    expect(shown.size).toBeGreaterThan(0.8 * failures.length);
    const reserved = shown.get(OUTAGE).filter((line) => line.startsWith("reserve"));
    expect(reserved.join()).toMatch(/C\d+/);
    expect(reserved.join()).not.toContain("C895");
  });

  it("is withheld from an older run where the plans differ, until its command is run again", async () => {
    const out = freshFolder();
    cpSync(run, out, { recursive: true });
    rmSync(join(out, "recoveries.jsonl"));
    const address = await startViewer(out);
    expect((await replayShown(address)).has(OUTAGE)).toBe(false);
    const page = await openPage(`${address}#episode=${OUTAGE}/dynamic/0`);
    await page.getByText("differ from the task's certified plan").waitFor();
    await evaluate({ ...options, out });
    await page.reload();
    await page.locator(".recovery li").first().waitFor();
  });
});

describe("an episode's changes", () => {
  it("are said in clock time", async () => {
    const { events } = failures.find(({ taskId }) => taskId === delayed.id);
    const { path, value } = events
      .flatMap(({ cause, patches }) => (cause === "trigger" ? patches : []))
      .find(({ path }) => path.at(-1) === "departs");
    const time = createClock(delayed.time).format(value).slice(11);
    const page = await openPage(`${report}#episode=${delayed.id}/dynamic/0`);
    await page.getByText(new RegExp(`${path[1]}: departs [\\d :-]+ → [\\d -]*${time}`)).waitFor();
  });

  it("name the tool of an outage, which is drawn only until it ends", async () => {
    const page = await openPage(`${report}#episode=${OUTAGE}/dynamic/0`);
    await page.getByText("The tool estimate_route is out").waitFor();
    await page.getByText("The tool estimate_route works again").waitFor();
    await page.getByText("ST2 failure cascade. A failure spreads.").waitFor();
    // It lasts from minute 6 to 25, of 76.
    const bar = page.locator(".track .change").last();
    expect(Number.parseFloat(await bar.evaluate(({ style }) => style.width))).toBeCloseTo(25, 0);
  });

  it("have their conflicts explained in the overview", async () => {
    const page = await openPage(report);
    await page.getByRole("row", { name: "ST2 failure cascade A failure spreads" }).waitFor();
  });
});

it("shows a set's futures side by side", async () => {
  const { id, set, query } = suite.find(({ future }) => future === "biting");
  const page = await openPage(`${report}#episode=${id}/dynamic/0`);
  await page.getByRole("link", { name: "The futures of its set" }).click();
  await page.getByRole("heading", { name: `Set ${set}` }).waitFor();
  await page.getByText(query).waitFor();
  await page.locator(".futures .badge").nth(3).waitFor();
  expect(await page.locator(".futures .badge").allInnerTexts()).toEqual([
    "pass",
    "pass",
    "fail",
    "fail",
  ]);
  const tops = await page
    .locator(".futures > *")
    .evaluateAll((all) => all.map((one) => one.offsetTop));
  expect(new Set(tops).size).toBe(1);
});
