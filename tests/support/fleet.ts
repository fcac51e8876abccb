import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { kill } from "./redis-server.ts";
import { CLI, freshFolder } from "./run-cli.ts";

export const until = (check: () => unknown) =>
  vi.waitFor(check, { timeout: 120_000, interval: 25 });

/** Starts `detour` in the background, by default in an empty folder. It ends with the test. */
export function startCli(
  line: string,
  { cwd = freshFolder(), env = {}, cli = CLI, isGroup = false } = {},
) {
  const child = spawn(process.execPath, [cli, ...line.split(" ")], {
    cwd,
    detached: isGroup,
    env: { ...process.env, ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].on("data", (chunk) => {
      output[name] += chunk;
    });
  }
  const ended = new Promise<typeof output & { code: number | null }>((resolve) => {
    child.on("close", (code) => resolve({ code, ...output }));
  });
  onTestFinished(() => kill(child));
  const says = (text: string) => until(() => expect(output.stderr).toContain(text));
  /** As a terminal does, to the whole process group. It needs `isGroup`. */
  const pressCtrlC = () => child.pid && process.kill(-child.pid, "SIGINT");
  return { child, output, ended, says, pressCtrlC };
}

/** The whole lines of a run's episodes as they lie on disk, twins and all, in a fixed order. */
export function storedLines(folder: string): string[] {
  return readFileSync(join(folder, "episodes.jsonl"), "utf8").split("\n").slice(0, -1).sort();
}
