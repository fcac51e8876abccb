import { readFileSync } from "node:fs";
import { join } from "node:path";
import { evaluate } from "detour";
import { loadSuite } from "detour/workflows";
import { expect, it } from "vitest";
import { ROOT } from "../support/run-cli.ts";

const plays = readFileSync(join(ROOT, "tests/suites/blind-play/plays.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const { tasks } = await loadSuite("arena-3");
const suite = plays.map(({ taskId }) => tasks.find(({ id }) => id === taskId));

function agent({ messages }) {
  const { turns } = plays[suite.findIndex(({ query }) => query === messages[1].content)];
  return turns[messages.filter(({ role }) => role === "assistant").length];
}

it("fails no model that did the work on its report", async () => {
  const reports = [];
  const onEpisode = ({ checks }) => reports.push(...checks.filter(({ kind }) => kind === "report"));
  const run = await evaluate({ suite, agent, runs: 1, onEpisode });
  expect(reports.length).toBeGreaterThanOrEqual(run.passed);
  expect(reports.filter(({ holds }) => !holds)).toEqual([]);
  expect(run).toMatchObject({ passed: 48, episodes: 48 });
});
