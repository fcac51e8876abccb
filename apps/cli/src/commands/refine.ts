import { resolve } from "node:path";
import type { Command } from "commander";
import { perform } from "../action.ts";
import { integerFlag, listFlag, WORLD } from "../flags.ts";
import { untilInterrupted } from "../interrupt.ts";
import { addModelFlags, addRequestFlags, agentModel } from "../model-flags.ts";

const EXAMPLES = `
Examples:
  detour refine runs/teacher --out runs/teacher-refined
  detour refine runs/teacher --model my-editor --base-url http://localhost:8000/v1`;

export function addRefineCommand(program: Command): void {
  const command = program
    .command("refine")
    .description("tidy a run's passing episodes for training, by rules or with --model")
    .argument("<dir>", "a run folder from eval")
    .option("--out <dir>", "the refined run (default: <dir>-refined)")
    .option("--concurrency <n>", "episodes at once (default: 8)", integerFlag(1, 4096))
    .option(...WORLD)
    .option("--domain-module <file>", "a module that exports domains of your own", listFlag)
    .addHelpText("after", EXAMPLES);
  addModelFlags(command);
  addRequestFlags(command);

  command.action((folder: string, flags) => {
    const model = flags.model === undefined ? undefined : agentModel(flags, command);
    return perform(command, async (progress) => {
      const { importDomains, refineRun } = await import("@detour/workflows");
      const { out = `${resolve(folder)}-refined`, concurrency } = flags;
      const domains = await importDomains(flags.domainModule);
      const result = await untilInterrupted(
        progress,
        (signal) =>
          refineRun(folder, {
            out,
            model,
            concurrency,
            domains,
            world: flags.world,
            progress,
            signal,
          }),
        { runsUserCode: domains.length > 0 },
      );
      const { passed, episodes, calls, refinedCalls } = result;
      const text =
        `Refined the ${passed} of ${episodes} episodes that pass, from ${calls} calls to ` +
        `${refinedCalls}, into ${out}.`;
      return { json: { ...result, out }, text };
    });
  });
}
