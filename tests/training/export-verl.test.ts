import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { writeExport } from "@detour/cascade";
import { collect, type Message } from "@detour/core";
import { readEpisodes } from "@detour/rollout";
import { evaluate } from "@detour/workflows";
import { expect, test } from "vitest";
import { freshFolder, ROOT } from "../support/run-cli.ts";

const python = (args: string[]) =>
  promisify(execFile)(process.env.DETOUR_PYTHON ?? "python3", args, { maxBuffer: 1 << 26 });

const call = (id: string, args: object) =>
  ({ id, type: "function", function: { name: "find", arguments: JSON.stringify(args) } }) as const;

const PARALLEL: Message[] = [
  { role: "user", content: "Zürich, 北京?" },
  {
    role: "assistant",
    content: "Both.",
    tool_calls: [call("a", { at: 'a,\n "b"', near: [1, {}, []] }), call("b", { at: 2.5 })],
  },
  { role: "tool", tool_call_id: "a", content: "one" },
  { role: "tool", tool_call_id: "b", content: "two" },
  { role: "assistant", content: "Done." },
];

test("a verl export gives the text that Qwen3's template makes of the calls and tools", async ({
  skip,
}) => {
  await python(["-c", "import importlib.metadata as m; m.version('trl')"]).catch(() =>
    skip("DETOUR_PYTHON has no TRL. npm test sets one up that has."),
  );
  const [out, folder] = [freshFolder(), freshFolder()];
  await evaluate({ suite: "arena", agent: "replanner", limit: 7, runs: 1, out });
  const episodes = await collect(readEpisodes(out));
  async function* conversations() {
    yield* episodes;
    yield { messages: PARALLEL, tools: episodes[0]?.tools ?? [] };
  }
  const [parquet, jsonl] = [join(folder, "sft.parquet"), join(folder, "sft.jsonl")];
  expect(await writeExport(parquet, "verl", conversations())).toBe(8);
  await writeExport(jsonl, "trl", conversations());

  const script = join(ROOT, "apps/trainer/tests/read_verl_export.py");
  const { stdout } = await python([script, parquet, jsonl]);
  const { verl, native, loaded, trained } = JSON.parse(stdout.trimEnd().split("\n").at(-1) ?? "");
  expect(verl).toHaveLength(8);
  expect(verl).toEqual(native);
  if (!loaded) return;
  const unthinking = (text: string) => text.replaceAll("<think>\n\n</think>\n\n", "");
  expect(loaded.map(unthinking)).toEqual(native.map(unthinking));
  for (const text of trained) {
    expect(text).toContain("<tool_call>");
    expect(text).not.toMatch(/<tool_response>|<tools>/);
  }
});
