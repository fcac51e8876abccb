import { Console } from "node:console";
import type { Progress } from "@detour/core";
import type { Command } from "commander";

export const EXIT = { done: 0, brokeOff: 1, badInput: 2, gateFailed: 3 } as const;

/** What a command has to show: `json` with --json, and `text` without. */
export interface Output {
  json: unknown;
  text: string;
  /** Makes the command fail after printing, with this code and this sentence on stderr. */
  failure?: { code: (typeof EXIT)[keyof typeof EXIT]; message: string };
}

/** Keeps text from models, tools and files from steering the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

/**
 * Runs a command's work, prints its output or its error, and sets the exit code. A server that
 * `lendsStdout` to a protocol has no output.
 */
export async function perform(
  command: Command,
  work: (progress: Progress) => Promise<Output | undefined>,
  { lendsStdout = false } = {},
): Promise<void> {
  const { terminalProgress } = await import("./terminal-progress.ts");
  const progress = terminalProgress();
  const asJson = command.optsWithGlobals().json === true;
  // A reader that leaves early, such as `head`, is no failure.
  process.stdout.on("error", () => process.exit());
  process.stderr.on("error", () => {});
  // A user's own agent or domain may log, and with --json stdout is not theirs.
  if (asJson || lendsStdout) globalThis.console = new Console(process.stderr);
  const stall = () => fail("an agent or a tool gave a promise that never settles.", EXIT.brokeOff);
  process.once("beforeExit", stall);
  try {
    const output = await work(progress).finally(() => progress.close());
    if (!output) return;
    const { json, text, failure } = output;
    process.stdout.write(`${asJson ? JSON.stringify(json, null, 2) : printable(text)}\n`);
    if (failure) fail(failure.message, failure.code);
  } catch (thrown) {
    const { explainFileError, DetourError, InputError, messageOf } = await import("@detour/core");
    const error = explainFileError(thrown);
    const code = error instanceof InputError ? EXIT.badInput : EXIT.brokeOff;
    if (process.env.DETOUR_DEBUG) console.error(error);
    if (asJson) process.stdout.write(`${JSON.stringify({ error: messageOf(error) })}\n`);
    const hint = error instanceof DetourError ? "" : " (set DETOUR_DEBUG=1 for the stack trace)";
    fail(messageOf(error) + hint, code);
  } finally {
    process.off("beforeExit", stall);
  }
}

function fail(message: string, code: number): void {
  process.stderr.write(`detour: ${printable(message)}\n`);
  process.exitCode = code;
}
