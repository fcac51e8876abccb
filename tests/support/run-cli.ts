import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** The built CLI. `npm test` builds it; before a bare `vitest`, run `scripts/setup`. */
export const CLI = join(ROOT, "dist/cli.js");

/** A new empty folder, removed when the test ends. */
export function freshFolder() {
  const folder = mkdtempSync(join(tmpdir(), "detour-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

type Options = { cwd?: string; env?: NodeJS.ProcessEnv };

/** Runs `detour` as a user would. */
export const runCli = (args: string[], options: Options = {}) =>
  runProgram(process.execPath, [CLI, ...args], options);

export function runProgram(program: string, args: string[], options: Options = {}) {
  const settings = {
    cwd: options.cwd,
    env: { ...process.env, ...options.env },
    maxBuffer: 1 << 28,
  };
  return new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) => {
    const child = execFile(program, args, settings, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin?.end();
  });
}
