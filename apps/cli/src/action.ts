import { Console } from "node:console";
import { inspect } from "node:util";
import type { Progress } from "@detour/core";
import type { Command } from "commander";
import { printable } from "./printable.ts";

export const EXIT = { done: 0, brokeOff: 1, badInput: 2, gateFailed: 3 } as const;

/** What a command has to show: `json` with --json, and `text` without. */
export interface Output {
  json: unknown;
  text: string;
  /** Makes the command fail after printing, with this code and this sentence on stderr. */
  failure?: { code: (typeof EXIT)[keyof typeof EXIT]; message: string };
  /** Keeps the command going after printing, until this settles. */
  until?: Promise<unknown>;
}

interface PerformOptions {
  /** For a server whose protocol takes stdout, and which so has no output. */
  lendsStdout?: boolean;
  /** Where stray errors are reported, for a command that keeps a log of its own. */
  warn?(message: string): void;
}

/** Runs a command's work, prints its output or its error, and sets the exit code. */
export async function perform(
  command: Command,
  work: (progress: Progress) => Promise<Output | undefined>,
  { lendsStdout = false, warn }: PerformOptions = {},
): Promise<void> {
  const { terminalProgress } = await import("./terminal-progress.ts");
  const progress = terminalProgress();
  const asJson = command.optsWithGlobals().json === true;
  // A reader that leaves early, such as `head`, is no failure.
  process.stdout.on("error", () => process.exit());
  process.stderr.on("error", () => {});
  // A user's own agent or domain may log, and with --json stdout is not theirs.
  if (asJson || lendsStdout) globalThis.console = new Console(process.stderr);
  await surviveStrayErrors(warn ?? progress.warn);
  const stall = () => fail("an agent or a tool gave a promise that never settles.", EXIT.brokeOff);
  process.once("beforeExit", stall);
  try {
    const output = await work(progress).finally(() => progress.close());
    if (!output) return;
    const { json, text, failure, until } = output;
    process.stdout.write(`${asJson ? JSON.stringify(json, null, 2) : printable(text)}\n`);
    if (failure) fail(failure.message, failure.code);
    await until;
  } catch (thrown) {
    const { explainFileError, DetourError, InputError, messageOf, withoutSecrets } = await import(
      "@detour/core"
    );
    const error = explainFileError(thrown);
    const message = withoutSecrets(messageOf(error));
    const code = error instanceof InputError ? EXIT.badInput : EXIT.brokeOff;
    if (process.env.DETOUR_DEBUG) console.error(error);
    if (asJson) process.stdout.write(`${JSON.stringify({ error: message })}\n`);
    const hint = error instanceof DetourError ? "" : " (set DETOUR_DEBUG=1 for the stack trace)";
    fail(message + hint, code);
  } finally {
    process.off("beforeExit", stall);
  }
}

/** A user's code may drop a rejected promise or throw from a timer, which no episode can catch. */
async function surviveStrayErrors(warn: (message: string) => void): Promise<void> {
  const { withoutSecrets } = await import("@detour/core");
  const told = new Set<string>();
  function report(error: unknown): void {
    const message = error instanceof Error ? error.message : inspect(error);
    if (told.has(message)) return;
    told.add(message);
    const detail = process.env.DETOUR_DEBUG ? inspect(error) : message;
    warn(withoutSecrets(`Going on after an error that nothing caught: ${detail}`));
  }
  process.on("unhandledRejection", report).on("uncaughtException", report);
}

function fail(message: string, code: number): void {
  process.stderr.write(`detour: ${printable(message)}\n`);
  process.exitCode = code;
}
