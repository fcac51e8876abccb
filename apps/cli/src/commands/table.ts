import type { Command } from "commander";
import { perform } from "../action.ts";

export function addTableCommand(program: Command): void {
  program
    .command("table")
    .description("several runs of one suite, by level, as the STT-Arena paper sets them out")
    .argument("<dirs...>", "run folders")
    .option("--markdown", "print Markdown")
    .addHelpText("after", "\nExample:\n  detour table runs/* --markdown")
    .action((folders, flags, command) =>
      perform(command, async () => {
        const { describeTable, tabulateRuns, toMarkdown, toText } = await import(
          "@detour/workflows"
        );
        const runs = await tabulateRuns(folders);
        return {
          json: { runs },
          text: (flags.markdown ? toMarkdown : toText)(describeTable(runs)),
        };
      }),
    );
}
