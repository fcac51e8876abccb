import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { freshFolder, ROOT, runCli } from "../support/run-cli.ts";

const python = (args: string[], cwd?: string) =>
  promisify(execFile)(process.env.DETOUR_PYTHON ?? "python3", args, { cwd });

test("TRL's SFTTrainer trains on an export", { timeout: 600_000 }, async ({ skip }) => {
  await python(["-c", "import importlib.metadata as m; m.version('trl')"]).catch(() =>
    skip("DETOUR_PYTHON has no TRL. npm test sets one up that has."),
  );
  const cwd = freshFolder();
  for (const command of [
    "tasks generate --count 6 --seed 1 --domain travel-micro-2 --out tasks.jsonl",
    "eval --agent replanner --suite tasks.jsonl --runs 1 --out run",
    "export run --format trl --out sft.jsonl",
  ]) {
    expect((await runCli(command.split(" "), { cwd })).code).toBe(0);
  }
  const script = join(ROOT, "apps/trainer/tests/train_with_trl.py");
  const { stdout } = await python([script, "sft.jsonl", "trl"], cwd);
  const { losses, texts } = JSON.parse(stdout.trimEnd().split("\n").at(-1) ?? "");
  expect(losses.at(-1)).toBeLessThan(losses[0]);
  expect(texts).toHaveLength(6);
  for (const text of texts) {
    expect(text).toMatch(/\{"name": "book_flight", "arguments": \{"flightId": "F\d+"\}\}/);
    // Arrow gives each tool the other tools' keys, as nulls, if it is left to merge their schemas.
    expect(text).not.toContain("null");
  }
});
