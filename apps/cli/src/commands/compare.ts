import type { Command } from "commander";
import { perform } from "../action.ts";
import { integerFlag, numberFlag } from "../flags.ts";
import { failureOf, maxErrorsOption } from "../run-output.ts";

export function addCompareCommand(program: Command): void {
  program
    .command("compare")
    .description("the paired difference of two runs of one suite, and the tasks that flipped")
    .argument("<base>", "the run to measure against")
    .argument("<head>", "the new run")
    .option(
      "--max-drop <rate>",
      "exit with 3 if sets or pass@1 fell by more (0.02 is 2 points), and not by chance",
      numberFlag(0, 1),
    )
    .option("--max-broken <n>", "exit with 3 if more tasks fell beyond chance", integerFlag(0))
    .option("--common", "allow different suites, and pair the tasks that are the same in both")
    .addOption(maxErrorsOption())
    .option("--markdown", "print Markdown")
    .addHelpText("after", "\nExample:\n  detour compare runs/main runs/branch --max-drop 0.02")
    .action((base, head, flags, command) =>
      perform(command, async () => {
        const { compareRuns, comparisonBreach, describeComparison, toMarkdown, toText } =
          await import("@detour/workflows");
        const comparison = await compareRuns(base, head, { common: flags.common });
        const text = (flags.markdown ? toMarkdown : toText)(describeComparison(comparison));
        return { json: comparison, text, failure: failureOf(comparisonBreach(comparison, flags)) };
      }),
    );
}
