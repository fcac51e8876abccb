import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { collectPlays, playCall, startPlay } from "@detour/workflows";
import { evaluate } from "detour";
import { afterAll, beforeAll, expect, it } from "vitest";
import { openPage, reportOf } from "../support/browser.ts";
import { runCli } from "../support/run-cli.ts";

const cwd = mkdtempSync(join(tmpdir(), "detour-runs-"));
const [suite, out] = [join(cwd, "trips.jsonl"), join(cwd, "run")];
let biting: { id: string };
let result: Awaited<ReturnType<typeof evaluate>>;

beforeAll(async () => {
  const line = "tasks generate --domain atlas --kind itinerary --sets --count 1 --out trips.jsonl";
  await runCli(line.split(" "), { cwd });
  biting = JSON.parse(readFileSync(suite, "utf8").match(/.*"future":"biting".*/)[0]);
  result = await evaluate({ suite, agent: "stale", runs: 1, out });
});
afterAll(() => rmSync(cwd, { recursive: true, force: true }));

it("shows an answer that went stale, the change, and a report that passes", async () => {
  expect(result.failureModes).toMatchObject({ stale_state: 1, other: 0 });
  const page = await openPage(`${reportOf(out)}#episode=${biting.id}/dynamic/0`);
  await page.getByText("Stale state.").waitFor();
  await page.locator(".lanes .others").getByText("Closed places: now has place:").waitFor();
  const args = JSON.parse(
    (await page.locator(".right-report").innerText()).replace("report_done", ""),
  );
  async function run({ call }) {
    await call("map_search_places", { query: "park", region: "Paris" });
    await call("ask_user", { question: "Shall I go ahead?" });
    await call("report_done", { ...args, message: "Here it is." });
  }
  expect(await evaluate({ suite: [biting], agent: { run }, runs: 1 })).toMatchObject({ passed: 1 });
});

it("draws an itinerary on its map, a line for each day", async () => {
  const page = await openPage(`${reportOf(out)}#episode=${biting.id}/dynamic/0`);
  await page.getByRole("heading", { name: "The itinerary" }).waitFor();
  const stops = await page.locator(".stops li").allInnerTexts();
  const lines = await page
    .locator(".sketch polyline")
    .evaluateAll((all) => all.map((it) => it.points.length));
  expect(lines).toEqual(Array(stops.length / 3).fill(3));
  expect(stops[0]).toMatch(/^\D+ \d{4}-\d\d-\d\d 10:00 to 11:00$/);
});

it("names the judge of collected plays of queries as eval does", async () => {
  const play = join(cwd, "play");
  await startPlay(biting.id, { suite, out: play });
  await playCall(play, "report_infeasible", '{"reason": "No.", "blockedBy": []}');
  const collected = await collectPlays([play], { out: join(cwd, "plays") });
  expect([collected.judge, result.judge]).toEqual(["request", "request"]);
});
