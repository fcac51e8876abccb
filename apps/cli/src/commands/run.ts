import { resolve } from "node:path";
import type { TrainingConfig, TrainingSummary } from "@detour/workflows";
import type { Command } from "commander";
import { perform } from "../action.ts";

const CONFIG = "a YAML file, or the name of one in configs/";

interface Flags {
  out?: string;
}

const rate = (value: number | null | undefined) => value?.toFixed(3) ?? "-";
const range = (interval: readonly number[] | null) => interval?.map(rate).join(" to ") ?? "-";

function describe({ stages, policy, controls, tasks, folder }: TrainingSummary): string {
  const table = [
    ["stage", "pass@1", "95% interval", "reward", "graded"],
    ...stages.map((stage) => [
      stage.name,
      rate(stage.passAt1),
      range(stage.interval),
      rate(stage.meanReward),
      `${stage.episodes - stage.errored}/${stage.episodes}`,
    ]),
  ];
  const widths = [14, 8, 16, 8];
  const gain = ({ difference, interval }: typeof policy.gain) =>
    `${rate(difference)} (${range(interval)})`;
  return [
    `On ${tasks.test.tasks} held-out tasks:`,
    ...table.map((row) => `  ${row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("")}`),
    "",
    `Best on the validation tasks: ${policy.stage}`,
    `  gain over the base        ${gain(policy.gain)}`,
    `  on the static twins       ${gain(policy.staticGain)}`,
    "Controls:",
    `  held-out tasks that equal a training task   ${controls.overlappingTasks}`,
    `  pass@1 with tool results shuffled           ${rate(controls.shuffledPassAt1)}`,
    `  share of tasks not mastered after the seed  ${rate(controls.unmasteredShare)}`,
    `  RL updates, from groups of unequal rewards  ${controls.rlUpdates}, from ${controls.rlGroups}`,
    "",
    `Run:    ${folder}`,
    `Policy: ${policy.path}`,
    `Serve:  ${policy.serve}`,
  ].join("\n");
}

function start(
  command: Command,
  file: string | undefined,
  { out }: Flags,
  adjust: (config: TrainingConfig) => TrainingConfig,
): Promise<void> {
  return perform(command, async (progress) => {
    const { readTrainingConfig, train } = await import("@detour/workflows");
    const config = adjust(await readTrainingConfig(file));
    const summary = await train({ config, out, progress });
    return { json: summary, text: describe(summary) };
  });
}

function withRunFlags(command: Command): Command {
  return command.option(
    "--out <dir>",
    "the run's folder; the same one resumes (default: in runs/)",
  );
}

/** Adds `run`, and `train`, which is `run` from existing tasks. */
export function addRunCommands(program: Command): void {
  withRunFlags(program.command("run"))
    .description("curate queries, build tasks, train a policy and test it")
    .argument("[config]", CONFIG)
    .option("--queries <files...>", "raw queries (default: the sample that comes with Detour)")
    .addHelpText(
      "after",
      "\nExamples:\n  detour run\n  detour run quick --out runs/quick\n" +
        "  detour run my-config.yaml --queries logs/*.jsonl.gz",
    )
    .action((file, flags: Flags & { queries?: string[] }, command) =>
      start(command, file, flags, (config) => ({
        ...config,
        queries: flags.queries?.map((path) => resolve(path)) ?? config.queries,
      })),
    );

  withRunFlags(program.command("train"))
    .description("train and test a policy on existing tasks")
    .argument("<config>", CONFIG)
    .option("--tasks <file>", "the tasks, in place of the config's tasks.train")
    .addHelpText("after", "\nExample:\n  detour train default --tasks train.jsonl --out runs/mine")
    .action((file, flags: Flags & { tasks?: string }, command) =>
      start(command, file, flags, (config) => {
        const train = flags.tasks ? resolve(flags.tasks) : config.tasks.train;
        if (typeof train === "number") {
          command.error(
            "detour: train needs a task file. Pass --tasks, or set tasks.train to one.",
          );
        }
        return { ...config, tasks: { ...config.tasks, train } };
      }),
    );
}
