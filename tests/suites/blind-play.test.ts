import { readFileSync } from "node:fs";
import { join } from "node:path";
import { evaluate } from "detour";
import { loadSuite } from "detour/workflows";
import { expect, it } from "vitest";
import { ROOT } from "../support/run-cli.ts";

const suite = join(ROOT, "tests/suites/blind-play/tasks.jsonl");
const { tasks } = await loadSuite(suite);
const plays = readFileSync(join(ROOT, "tests/suites/blind-play/plays.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function agent({ messages }) {
  const { id } = tasks.find(({ query }) => query === messages[1].content);
  const { turns } = plays.find(({ taskId }) => taskId === id);
  return turns[messages.filter(({ role }) => role === "assistant").length];
}

it("passes the last words of every model whose work passed, in any format or language", async () => {
  const words = [];
  const onEpisode = ({ checks }) => words.push(...checks.filter(({ kind }) => kind === "words"));
  const run = await evaluate({ suite, agent, runs: 1, onEpisode });
  expect(words.filter(({ holds }) => !holds)).toEqual([]);
  expect(run).toMatchObject({ passed: 22, failed: 2, uncheckedWords: 7 });
});
