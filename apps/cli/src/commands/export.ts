import { type Command, Option } from "commander";
import { perform } from "../action.ts";

export function addExportCommand(program: Command): void {
  program
    .command("export")
    .description("write a run's passing episodes as SFT data for another trainer")
    .argument("<dir>", "a run folder; one from run or train gives its teacher's episodes")
    .addOption(
      new Option("--format <format>", "whose file to write: Parquet for verl, else JSONL")
        .choices(["trl", "openai", "llama-factory", "verl"])
        .makeOptionMandatory(),
    )
    .requiredOption("--out <file>", "where to write it")
    .addHelpText("after", "\nExample:\n  detour export runs/teacher --format trl --out sft.jsonl")
    .action((folder, { format, out }, command) =>
      perform(command, async (progress) => {
        const { counted, exportRun } = await import("@detour/workflows");
        const result = await exportRun(folder, { format, out, progress });
        return { json: result, text: `Wrote ${counted(result.rows, "row")} to ${out}.` };
      }),
    );
}
