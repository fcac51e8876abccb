import { existsSync } from "node:fs";
import type { EvaluateOptions } from "@detour/workflows";
import { type Command, Option, type OptionValues } from "commander";
import { perform } from "../action.ts";
import { addAgentFlags, addCastFlags, castOf } from "../agent-flags.ts";
import { DOMAIN_MODULE, integerFlag, listFlag, numberFlag, WORLD } from "../flags.ts";
import { untilInterrupted } from "../interrupt.ts";
import { addRequestFlags } from "../model-flags.ts";
import { priorityOption } from "../redis-flags.ts";
import { addGateFlags, runOutput } from "../run-output.ts";
import { TOOLS } from "../tool-flags.ts";

const EXAMPLES = `
Examples:
  detour eval --suite arena-3 --agent replanner --out runs/replanner
  detour eval --model Qwen/Qwen3-4B --base-url http://localhost:8000/v1 --limit 30 --out runs/qwen
  detour eval --agent ./my-agent.mjs --min-sets 0.6 --out runs/mine
  detour eval --world world.yaml --agent-command "python agent.py" --out runs/desk`;

export function addEvalCommand(program: Command): void {
  const command = program
    .command("eval")
    .description("run an agent or a model on a suite, and score it")
    .option("--out <dir>", "the run folder; the same one again resumes the run")
    .option("--dry-run", "check the settings and list the work, with no request or file")
    .addHelpText("after", EXAMPLES);

  addAgentFlags(command);
  command
    .optionsGroup("Tasks:")
    .option(
      "--suite <suite>",
      "arena-3, arena-2, arena, trips, or a JSONL file: tasks, TravelBench rows or a pool (default: arena-3, or the world's cases)",
    )
    .option(...WORLD)
    .option(...DOMAIN_MODULE, listFlag)
    .option(...TOOLS)
    .option("--domain <names>", "only these domains", listFlag)
    .option("--conflict <ids>", "only these conflicts, T1 to ST3", listFlag)
    .option("--level <levels>", "only these levels", listFlag)
    .option("--task <ids>", "only these tasks", listFlag)
    .option(
      "--limit <n>",
      "a fixed subset, in proportion by level, conflict and domain",
      integerFlag(1),
    )
    .option("--static", "run the twins: the same tasks, in a world that does not change")
    .addOption(new Option("--with-static", "run both, and measure the drop").conflicts("static"))
    .option("--blindfold", "the control: reads show what they would have without the change")
    .option("--trained-on <file>", "training tasks, to score seen and unseen apart");

  command
    .optionsGroup("Protocol:")
    .addOption(
      new Option("--protocol <name>", "paper requires STT-Arena's").choices(["default", "paper"]),
    )
    .option("--runs <n>", "trials of each task (default: 3)", integerFlag(1, 100_000))
    .option("--seed <n>", "another seed gives a model other samples", integerFlag(0))
    .option("--guard", "read again before final steps and last words, and hold them on a change");
  addCastFlags(command);
  addGateFlags(command);

  command
    .optionsGroup("Requests:")
    .option("--concurrency <n>", "episodes at once (default: 8)", integerFlag(1, 10_000))
    .option("--requests-per-minute <n>", "to each server, over all workers", numberFlag(1))
    .option("--redis <url>", "run the episodes on the workers of this Redis")
    .option(
      "--job-seconds <s>",
      "for one try on a worker (default: 3600)",
      numberFlag(0.001, 604_800),
    )
    .addOption(priorityOption())
    .option("--no-probe", "skip the one small request that checks each model first");
  addRequestFlags(command);

  command.action(async (flags) => {
    if (!flags.out && !flags.dryRun)
      command.error("error: required option '--out <dir>' not specified");
    if (flags.jobSeconds && !flags.redis) command.error("error: --job-seconds needs --redis");
    if (flags.priority && !flags.redis) command.error("error: --priority needs --redis");
    const options = optionsOf(flags, command);
    await perform(command, async (progress) => {
      const { describeDryRun, dryRun, evaluate, readSystemPrompt } = await import(
        "@detour/workflows"
      );
      if (flags.system !== undefined) options.system = await readSystemPrompt(flags.system);
      const run = async (signal: AbortSignal) =>
        runOutput(await evaluate({ ...options, progress, signal }), flags);
      const hasModules = flags.domainModule || existsSync(flags.agent ?? "");
      const runsUserCode = hasModules && !flags.redis;
      if (!flags.dryRun) return untilInterrupted(progress, run, { runsUserCode });
      const planned = await dryRun(options);
      return { json: planned, text: describeDryRun(planned) };
    });
  });
}

function optionsOf(flags: OptionValues, command: Command): EvaluateOptions {
  const { out, suite, protocol, runs, seed, limit, trainedOn, redis, jobSeconds, priority } = flags;
  return {
    ...castOf(flags, command),
    out,
    suite,
    protocol,
    runs,
    seed,
    limit,
    trainedOn,
    redis,
    jobSeconds,
    priority,
    world: flags.world,
    domainModules: flags.domainModule,
    tools: flags.tools,
    blindfold: flags.blindfold,
    guard: flags.guard,
    variant: flags.withStatic ? "both" : flags.static ? "twin" : "dynamic",
    only: {
      domains: flags.domain,
      conflicts: flags.conflict,
      levels: flags.level,
      ids: flags.task,
    },
  };
}
