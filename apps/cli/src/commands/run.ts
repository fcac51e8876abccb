import { resolve } from "node:path";
import type { TrainingConfig } from "@detour/workflows";
import type { Command } from "commander";
import { perform } from "../action.ts";
import { untilInterrupted } from "../interrupt.ts";
import { priorityOption } from "../redis-flags.ts";

const CONFIG = "a YAML file, or the name of one in configs/";

interface Flags {
  out?: string;
  dryRun?: boolean;
  smoke?: boolean;
  redis?: string;
  priority?: number;
}

function start(
  command: Command,
  file: string | undefined,
  { out, dryRun, smoke, redis, priority }: Flags,
  adjust: (config: TrainingConfig) => TrainingConfig,
): Promise<void> {
  if (priority && !redis) command.error("error: --priority needs --redis");
  return perform(command, async (progress) => {
    const workflows = await import("@detour/workflows");
    const whole = adjust(await workflows.readTrainingConfig(file));
    const config = smoke ? workflows.smokeConfig(whole) : whole;
    if (dryRun) {
      const plan = await workflows.planTraining({ config, progress });
      return { json: plan, text: workflows.toText(workflows.describePlan(plan)) };
    }
    const summary = await untilInterrupted(
      progress,
      (signal) => workflows.train({ config, out, redis, priority, progress, signal }),
      { runsUserCode: config.tasks.domainModules.length > 0 },
    );
    return { json: summary, text: workflows.toText(workflows.describeTraining(summary)) };
  });
}

function withRunFlags(command: Command): Command {
  return command
    .option("--out <dir>", "the run's folder; the same one resumes (default: in runs/)")
    .option("--dry-run", "check the config, the teacher and the model, and estimate the run")
    .option("--redis <url>", "run the policy's episodes on the workers of this Redis")
    .addOption(priorityOption())
    .option("--smoke", "take every stage through one step");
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
