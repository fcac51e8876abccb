import type { RunResult } from "@detour/workflows";
import { type Command, Option, type OptionValues } from "commander";
import { EXIT, type Output } from "./action.ts";
import { numberFlag } from "./flags.ts";

export function maxErrorsOption(): Option {
  return new Option("--max-errors <share>", "exit with 1 if a larger share has no grade")
    .argParser(numberFlag(0, 1))
    .default(0.02);
}

export function addGateFlags(command: Command): void {
  command
    .option("--min-pass <rate>", "exit with 3 if pass@1 is lower (0 to 1)", numberFlag(0, 1))
    .option("--min-sets <rate>", "exit with 3 if a smaller share of sets passes", numberFlag(0, 1))
    .addOption(maxErrorsOption());
}

/** A run's summary, and the verdict of the gates in `flags`. */
export async function runOutput(result: RunResult, flags: OptionValues): Promise<Output> {
  const { describeRun, describeVerdict, runBreach, toText } = await import("@detour/workflows");
  const { rows: _rows, ...json } = result;
  // With no folder, this is the only place for the tables.
  const blocks = flags.out
    ? [...describeVerdict(result), `Run folder: ${flags.out} (summary.md has all tables)`]
    : describeRun(result);
  return { json, text: toText(blocks), failure: failureOf(runBreach(result, flags)) };
}

export function failureOf(breach?: { gate: string; message: string }): Output["failure"] {
  const code = breach?.gate === "coverage" ? EXIT.brokeOff : EXIT.gateFailed;
  return breach && { code, message: breach.message };
}
