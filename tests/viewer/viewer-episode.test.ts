import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createClock } from "@detour/core";
import { evaluate } from "detour";
import type { Episode } from "detour/core";
import { arenaDomains } from "detour/domains";
import { startAttempt } from "detour/injector";
import { loadSuite } from "detour/workflows";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openPage, reportOf, startViewer } from "../support/browser.ts";
import { freshFolder } from "../support/run-cli.ts";

const OUTAGE = "ev-trip-80517c158b";
const [arena, sets] = [(await loadSuite("arena")).tasks, (await loadSuite("arena-2")).tasks];
const delayed = arena.find(({ triggers }) => /departs \+/.test(JSON.stringify(triggers)));
const suite = [
  ...arena.filter((task, at) => task.id === OUTAGE || task === delayed || at % 12 === 0),
  ...sets.filter((_, at) => Math.floor(at / 4) % 20 === 0),
];
const run = mkdtempSync(join(tmpdir(), "detour-runs-"));
const report = reportOf(run);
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
  it("is stored for the first failures only, so that eval stays quick", () => {
    const stored = readFileSync(join(run, "recoveries.jsonl"), "utf8").match(/.+/g);
    expect([stored.length <= 24, failures.length > 24]).toEqual([true, true]);
  });

  it("passes when it is replayed from that episode", async () => {
    const shown = await replayShown(await startViewer(run));
    expect(shown.size).toBeGreaterThan(0.8 * failures.length);
    const reserved = shown.get(OUTAGE).filter((line) => line.startsWith("reserve"));
    expect(reserved.join()).toMatch(/C\d+/);
    expect(reserved.join()).not.toContain("C895");
  });

  it("is the certified one or none, where neither the run nor the viewer can search", async () => {
    const fatal = sets.find(({ future, domain }) => future === "fatal" && domain.name === "travel");
    const { nominal } = fatal.certificate;
    const onPlan = {
      run: async ({ call }) => {
        for (const { tool, args } of nominal) await call(tool, args);
      },
    };
    const folder = freshFolder();
    await evaluate({ suite: [fatal], agent: onPlan, runs: 1, out: join(folder, "on-plan") });
    cpSync(run, join(folder, "off-plan"), { recursive: true });
    for (const name of ["on-plan", "off-plan"]) {
      rmSync(join(folder, name, "recoveries.jsonl"));
      const path = join(folder, name, "tasks.jsonl");
      writeFileSync(path, readFileSync(path, "utf8").replace(/"version":\d+/g, '"version":99'));
    }
    const address = await startViewer(folder);
    const page = await openPage(`${address}#run=off-plan&episode=${OUTAGE}/dynamic/0`);
    await page.getByText("The run holds none for this episode.").waitFor();
    await page.goto(`${address}#run=on-plan&episode=${fatal.id}/dynamic/0`);
    await page.locator(".recovery").getByText("blockedBy").waitFor();

    const attempt = await startAttempt(
      fatal,
      arenaDomains.find(({ name }) => name === "travel"),
    );
    for (const { tool, args } of nominal) {
      if (!attempt.events.some(({ type }) => type === "fired")) await attempt.call(tool, args);
    }
    for (const line of await page.locator(".recovery li").allInnerTexts()) {
      const [tool, ...args] = line.split(" ");
      await attempt.call(tool, JSON.parse(args.join(" ") || "{}"));
    }
    expect(attempt.finish().outcome).toBe("pass");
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
    await page
      .getByText(new RegExp(`${path[1]}: departs [\\d :-]+ → [\\d -]*${time}`))
      .first()
      .waitFor();
  });

  it("name the tool of an outage, and its end", async () => {
    const page = await openPage(`${report}#episode=${OUTAGE}/dynamic/0`);
    await page.locator(".lanes").getByText("The tool estimate_route is out").waitFor();
    await page.locator(".lanes").getByText("The tool estimate_route works again").waitFor();
    await page.getByText("ST2 failure cascade. A failure spreads.").waitFor();
  });

  it("have their conflicts explained in the overview", async () => {
    const page = await openPage(report);
    await page.getByRole("row", { name: "ST2 failure cascade A failure spreads" }).waitFor();
  });
});

describe("a failure's page", () => {
  const calm = sets.find(({ future, domain }) => future === "calm" && domain.name === "travel");

  async function pageOf(task: { id: string }, agent: string) {
    const [out, episodes] = [freshFolder(), []];
    const onEpisode = (episode: Episode) => episodes.push(episode);
    const { rows } = await evaluate({ suite: [task], agent, runs: 1, out, onEpisode });
    const page = await openPage(`${reportOf(out)}#episode=${task.id}/dynamic/0`);
    await page.locator(".transcript").waitFor();
    return { page, row: rows[0], episode: episodes[0] };
  }

  it("marks the call that did the harm, and not the last message", async () => {
    const { page, row, episode } = await pageOf(calm, "paranoid");
    const { turn } = episode.events.find(({ tool }) => tool?.startsWith("cancel"));
    expect(row.diagnosis.turn).toBe(turn);
    await page.getByRole("button", { name: `Go to turn ${turn}` }).click();
    expect(await page.locator(":focus").innerText()).toMatch(/cancel.*This did the harm: undid/s);
  });

  it("never says that no way is left, nor a trigger's id", async () => {
    const { page } = await pageOf(
      sets.find(({ id }) => id === "clinic-b15693cb66"),
      "trusting",
    );
    const text = await page.locator("main").innerText();
    expect(text).toContain("There may still be one.");
    expect(text).not.toMatch(/no way is left|derived_/);
  });

  it("shows the right report where only the report was wrong", async () => {
    const { page, episode } = await pageOf(calm, "padder");
    const shown = (await page.locator(".right-report").innerText()).replace("report_done", "");
    const attempt = await startAttempt(
      calm,
      arenaDomains.find(({ name }) => name === "travel"),
    );
    for (const { type, tool, args } of episode.events) {
      if (type !== "call") continue;
      await attempt.call(tool, tool === "report_done" ? { ...args, ...JSON.parse(shown) } : args);
    }
    expect([episode.outcome, attempt.finish().outcome]).toEqual(["fail", "pass"]);
  });
});
