import { once } from "node:events";
import { type Command, Option } from "commander";
import { perform } from "../action.ts";
import { DOMAIN_MODULE, integerFlag, listFlag, numberFlag, WORLD } from "../flags.ts";
import { untilInterrupted } from "../interrupt.ts";
import { redisOption } from "../redis-flags.ts";
import { TOOLS } from "../tool-flags.ts";

const EXAMPLES = `
Examples:
  detour worker --redis redis://localhost:6379
  detour worker --redis rediss://:password@redis.example:6380 --agent ./my-agent.mjs
  detour worker --redis redis://localhost:6379 --trainer --runs /mnt/runs --gpus 0,1,2,3

It logs JSON lines to stderr, and reads API keys from its own environment.
See docs/many-machines.md.`;

export function addWorkerCommand(program: Command): void {
  const command = program
    .command("worker")
    .description("run and grade episodes for any run that uses the same Redis")
    .addOption(redisOption())
    .option("--concurrency <n>", "episodes at once (default: 64)", integerFlag(1, 10_000))
    .option(
      "--threads <n>",
      "parts of a curate run at once (default: the cores, up to 4)",
      integerFlag(1, 64),
    )
    .option("--agent <file>", "a module with an agent of your own that runs may use", listFlag)
    .option(...WORLD)
    .option(...DOMAIN_MODULE, listFlag)
    .option(...TOOLS)
    .option(
      "--api-key-env <names>",
      "variables beside OPENAI_API_KEY that runs may use as keys",
      listFlag,
    )
    .option(
      "--lock-seconds <s>",
      "its episodes go to others once it is silent for this long (default: 30)",
      numberFlag(1, 3_600),
    )
    .addOption(
      new Option("--log-level <level>", "(default: info)").choices(["debug", "info", "warn"]),
    )
    .optionsGroup("Training:")
    .option("--trainer", "also run trainers and policy servers (trainer.dispatch: queue)")
    .option("--runs <dir>", "the shared folder that their runs lie in (default: this one)")
    .option(
      "--gpus <numbers>",
      "GPUs to share out, such as 0,1,2,3 (default: one run at a time has the host)",
      (text) => text.split(",").map(integerFlag(0, 63)),
    )
    .addHelpText("after", EXAMPLES);

  command.action(
    async ({ agent: agents, domainModule: domainModules, apiKeyEnv: keyVariables, ...flags }) => {
      const { runs, gpus } = flags;
      if (!flags.trainer && (runs ?? gpus))
        command.error("error: --runs and --gpus need --trainer");
      const trainer = flags.trainer && { runs: runs ?? ".", gpus };
      const { pino } = await import("pino");
      const log = pino(process.stderr);
      const work = async () => {
        const { startWorker } = await import("@detour/workflows");
        // The worker's own log says that it is stopping.
        await untilInterrupted({ info() {} }, async (signal) => {
          const stopped = once(signal, "abort");
          const worker = await startWorker({
            ...flags,
            agents,
            domainModules,
            keyVariables,
            trainer,
          });
          await stopped;
          await worker.close();
        });
        return undefined;
      };
      await perform(command, work, { warn: (message) => log.warn(message) });
    },
  );
}
