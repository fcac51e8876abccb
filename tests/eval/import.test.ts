import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { collect } from "@detour/core";
import { importRun } from "@detour/workflows";
import { readEpisodes } from "detour/rollout";
import { expect, test } from "vitest";
import { freshFolder, ROOT, runCli } from "../support/run-cli.ts";

const SAMPLE = join(ROOT, "../shared/data/trajectories/gpt-4o-airline-sample.json");
const messages = [
  { role: "user", content: [{ type: "text", text: "Hello" }] },
  { role: "assistant", content: "Hi" },
];

function importRows(rows: object[], options = {}) {
  const folder = freshFolder();
  const [path, out] = [join(folder, "rows.jsonl"), join(folder, "run")];
  writeFileSync(path, rows.map((row) => JSON.stringify(row)).join("\n"));
  return { out, result: importRun(path, { format: "openai", out, ...options }) };
}

test("tau-bench's own results give its pass^k, and every result finds its call", async ({
  skip,
}) => {
  if (!existsSync(SAMPLE)) skip(`${SAMPLE} is absent.`);
  const out = join(freshFolder(), "run");
  const imported = await runCli(["import", SAMPLE, "--out", out, "--json"]);
  const { read, ...summary } = JSON.parse(imported.stdout);
  expect(read).toEqual({ format: "tau-bench", conversations: 40, calls: 263, notes: {} });
  const passHatK = Object.values<number>(summary.passHatK).map((rate) => rate.toFixed(3));
  expect(passHatK).toEqual(["0.500", "0.333", "0.250", "0.200"]);
  expect(JSON.parse((await runCli(["score", out, "--json"])).stdout)).toMatchObject(summary);

  const episodes = await collect(readEpisodes(out));
  const calls = episodes.flatMap(({ events }) => events.filter((event) => event.type === "call"));
  expect([calls.length, calls.filter(({ ok }) => !ok).length]).toEqual([263, 18]);
  for (const episode of episodes) {
    const ids = episode.messages.flatMap((it) => (it.role === "tool" ? it.tool_call_id : []));
    expect(new Set(ids).size).toBe(ids.length);
  }
});

test("a tau-bench run that crashed is an error, not its reward of 0", async () => {
  const crashed = { task_id: 1, trial: 1, reward: 0, traj: [], info: { error: "Timeout" } };
  const passed = { task_id: 1, trial: 2, reward: 1, traj: messages, info: {} };
  const { result } = importRows([crashed, passed], { format: "tau-bench" });
  expect(await result).toMatchObject({ runs: 2, passAt1: 1, coverage: 0.5, passHatK: { 1: 1 } });
  expect((await result).passHatK[2]).toBeUndefined();
});

test("chat rows are grouped by their first request, and graded by the named field", async () => {
  const rows = [1, "0.5", true, null].map((score) => ({ messages, meta: { score } }));
  expect(await importRows(rows, { rewardField: "meta.score" }).result).toMatchObject({
    tasks: 1,
    passed: 2,
    failed: 1,
    errored: 1,
  });
});

test("Python's NaN is a missing grade, and the same letters in a text are left alone", async () => {
  const folder = freshFolder();
  const [path, out] = [join(folder, "rows.json"), join(folder, "run")];
  const said = '[{"role": "User", "content": "\\"NaN\\" or NaN"}]';
  writeFileSync(path, `[\r\n{"messages": ${said}, "reward": NaN}\r\n]`);
  expect(await importRun(path, { format: "openai", out })).toMatchObject({ errored: 1 });
  const [episode] = await collect(readEpisodes(out));
  expect(episode?.messages).toEqual([{ role: "user", content: '"NaN" or NaN' }]);
});

test.for<[object[], RegExp]>([
  [[], /holds no records/],
  [[{ traj: [] }], /rows.jsonl:1: holds no conversation. Found "traj"/],
  [[{ messages: "Hello" }], /rows.jsonl:1: "messages" is not a list/],
  [
    [{ messages: [{ role: "Kunde", content: "Hallo" }] }],
    /rows.jsonl:1: the role "Kunde" is not known/,
  ],
  [[{ messages, reward: 7 }], /rows.jsonl:1: reward: 7 is not from 0 to 1.*--max-reward/],
  [[0, 0].map((trial) => ({ messages, trial })), /rows.jsonl:2: trial 0 .* also at .*:1/],
])("a bad file is refused by its line, and leaves no folder", async ([rows, message]) => {
  const { out, result } = importRows(rows);
  await expect(result).rejects.toThrow(message);
  expect(existsSync(out)).toBe(false);
});

test("a stranger's names stay text in CSV, XML and Markdown", async () => {
  const name = "<img src=x>|[a](b)\u0001";
  const { out, result } = importRows([{ messages, task_id: '=1+1"<', reward: 0 }], { name });
  await result;
  const read = (file: string) => readFileSync(join(out, file), "utf8");
  expect(read("episodes.csv")).toContain(`"'=1+1""<"`);
  expect(read("junit.xml")).toContain('name="&#60;img src=x&#62;|[a](b)\uFFFD"');
  expect(read("summary.md")).toContain("\\<img src=x\\>\\|\\[a\\](b)");
});
