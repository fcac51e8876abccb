import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Command, Option } from "commander";
import { perform } from "../action.ts";
import { addAgentFlags, addCastFlags, castOf, namesAgent } from "../agent-flags.ts";
import { DOMAIN_MODULE, integerFlag, listFlag, numberFlag, WORLD } from "../flags.ts";
import { untilInterrupted } from "../interrupt.ts";
import { addRequestFlags } from "../model-flags.ts";
import { failureOf } from "../run-output.ts";

const EXAMPLES = `
Examples:
  detour fuzz --world world.yaml --agent ./agent.mjs --max-blind-spots 0 --out runs/found
  detour fuzz runs/desk --world world.yaml --out runs/found    replays only`;

function flagsOfEval(given: { out: string; world?: string; domainModule?: string[] }): string {
  const { out, world, domainModule = [] } = given;
  return [
    ...(world ? [`--world ${world}`] : []),
    ...domainModule.map((path) => `--domain-module ${path}`),
    `--suite ${join(out, "tasks.jsonl")} --agent AGENT --out ${join(out, ".")}-eval`,
  ].join(" ");
}

export function addFuzzCommand(program: Command): void {
  const fuzzing = program
    .command("fuzz")
    .description("find the races, lost replies and late changes that an agent would fail on")
    .argument("[run]", "a run folder from eval or import; without one, the agent plays the tasks")
    .requiredOption("--out <dir>", "for tasks.jsonl and report.html; the same one again resumes")
    .option(
      "--max-blind-spots <n>",
      "exit with 3 if there are more, and with 1 if not all was tried",
      integerFlag(0),
    )
    .option(...WORLD)
    .option(...DOMAIN_MODULE, listFlag)
    .option("--threads <n>", "replays at once (default: the cores, up to 4)", integerFlag(1, 256))
    .addOption(
      new Option("--redis <url>", "replay on the workers of this Redis").conflicts("threads"),
    )
    .addHelpText("after", EXAMPLES);
  addAgentFlags(fuzzing);
  fuzzing
    .optionsGroup("Its episodes, as in eval:")
    .option("--suite <suite>", "the tasks to play (default: arena-3, or the world's cases)")
    .option("--task <ids>", "only these tasks", listFlag)
    .option("--limit <n>", "a fixed subset", integerFlag(1))
    .option("--runs <n>", "trials of each task (default: 1)", integerFlag(1, 100_000));
  addCastFlags(fuzzing);
  fuzzing
    .optionsGroup("Requests:")
    .option("--concurrency <n>", "episodes at once (default: 8)", integerFlag(1, 10_000))
    .option("--requests-per-minute <n>", "to each server", numberFlag(1))
    .option("--no-probe", "skip the one small request that checks each model first");
  addRequestFlags(fuzzing);
  fuzzing.action((run: string | undefined, flags, command) => {
    const cast = namesAgent(flags) ? castOf(flags, command) : {};
    if (run && (flags.suite ?? flags.task ?? flags.limit ?? flags.runs)) {
      command.error(
        "error: a run has its tasks already. Leave out --suite, --task, --limit and --runs",
      );
    }
    return perform(command, async (progress) => {
      const { describeFuzz, fuzz, fuzzBreach, readSystemPrompt, toText } = await import(
        "@detour/workflows"
      );
      const { out, world, threads, redis, suite, limit, runs, domainModule: domainModules } = flags;
      const system = flags.system && (await readSystemPrompt(flags.system));
      const tasks = { suite, limit, runs, only: { ids: flags.task } };
      const options = {
        ...cast,
        ...tasks,
        system,
        out,
        world,
        threads,
        redis,
        domainModules,
        progress,
      };
      const summary = await untilInterrupted(
        progress,
        (signal) => fuzz(run, { ...options, signal }),
        {
          runsUserCode: (domainModules !== undefined || existsSync(flags.agent ?? "")) && !redis,
        },
      );
      const next = [
        `Report: ${join(out, "report.html")}`,
        ...(summary.tasks > 0
          ? [
              `To test an agent on what was ${summary.blindSpots > 0 ? "found" : "left open"}: detour eval ${flagsOfEval(flags)}`,
            ]
          : []),
      ];
      return {
        json: summary,
        text: toText([...describeFuzz(summary), next.join("\n")]),
        failure: failureOf(fuzzBreach(summary, flags)),
      };
    });
  });
}
