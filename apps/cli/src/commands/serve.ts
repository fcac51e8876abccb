import { type Command, Option } from "commander";
import { perform } from "../action.ts";
import { DOMAIN_MODULE, integerFlag, listFlag, WORLD } from "../flags.ts";
import { addRequestFlags, addRoleFlags, roleModel } from "../model-flags.ts";
import { addWorldFlags } from "../tool-flags.ts";

const EXAMPLES = `
Examples:
  detour serve                                the ten tools, on stdio
  detour serve --port 8931                    at http://127.0.0.1:8931/mcp
  detour serve --task TASK --out runs/client  one task's episode, kept for play collect
  detour serve --environments --port 8932     reset and step, at http://127.0.0.1:8932/v1

With DETOUR_TOKEN set, HTTP clients must send it as a bearer token.
See docs/tools.md and docs/other-trainers.md.`;

/** Flags that mean nothing without another. */
const NEEDS = {
  host: ["port"],
  suite: ["task", "environments"],
  system: ["task", "environments"],
  "user-model": ["task", "environments"],
  judge: ["task", "environments"],
  static: ["task"],
  out: ["task"],
  environments: ["port"],
  world: ["task", "environments"],
  "until-stdin-ends": ["port"],
  "max-sessions": ["environments"],
  "idle-seconds": ["environments"],
};

export function addServeCommand(program: Command): void {
  const command = program
    .command("serve")
    .description("offer the ten tools or one episode over MCP, or a suite to another trainer")
    .option(
      "--port <n>",
      "serve streamable HTTP in place of stdio; 0 picks a port",
      integerFlag(0, 65_535),
    )
    .option("--host <address>", "the default is 127.0.0.1; any but loopback needs DETOUR_TOKEN")
    .option("--until-stdin-ends", "stop when stdin ends, and so with the program that started it")
    .option("--redis <url>", "share the live tools' cache and rate limits through this Redis")
    .addHelpText("after", EXAMPLES);
  addWorldFlags(command)
    .optionsGroup("An episode:")
    .addOption(new Option("--task <id>", "the task to serve").conflicts(["time", "at", "seed"]))
    .option("--suite <suite>", "arena-3 (the default), arena-2, arena, or a JSONL file of tasks")
    .option("--static", "serve the twin, in a world that does not change")
    .option(...DOMAIN_MODULE, listFlag)
    .option("--out <dir>", "a play folder for the moves; the same one again goes on")
    .optionsGroup("A suite, for another trainer:")
    .addOption(
      new Option("--environments", "serve every task of --suite through reset and step").conflicts([
        "task",
        "time",
        "at",
        "seed",
      ]),
    )
    .option(...WORLD)
    .option("--max-sessions <n>", "episodes at once (default: 1024)", integerFlag(1, 1_000_000))
    .option(
      "--idle-seconds <s>",
      "drop a session after this long (default: 1800)",
      integerFlag(1, 604_800),
    )
    .optionsGroup("Who takes part in an episode:")
    .option("--system <file>", "replaces the default system prompt")
    .option("--user-model <name>", "a model plays the user");
  addRoleFlags(command, "user");
  command.option("--judge <model>", "a model grades impossible tasks and answers to queries");
  addRoleFlags(command, "judge");
  addRequestFlags(command);

  command.action((flags) => {
    const has = (flag: string) => flags[new Option(`--${flag}`).attributeName()] !== undefined;
    for (const [flag, needed] of Object.entries(NEEDS)) {
      if (has(flag) && !needed.some(has))
        command.error(`error: --${flag} needs --${needed.join(" or --")}`);
    }
    const { port, host, tools, redis, time, at, seed, task, suite, out, maxSessions, idleSeconds } =
      flags;
    const http =
      port === undefined ? undefined : { port, host, token: process.env.DETOUR_TOKEN || undefined };
    const variant = flags.static ? "twin" : "dynamic";
    const options = { http, tools, redis, time, at, seed, task, suite, out, variant } as const;
    const user = roleModel("user", flags.userModel, flags, command);
    const judge = roleModel("judge", flags.judge, flags, command);
    return perform(
      command,
      async (progress) => {
        const { readSystemPrompt, serve, serveEnvironments } = await import("@detour/workflows");
        const system =
          flags.system === undefined ? undefined : await readSystemPrompt(flags.system);
        const given = {
          ...options,
          system,
          user,
          judge,
          domainModules: flags.domainModule,
          world: flags.world,
          progress,
        };
        const serving = await (flags.environments && http
          ? serveEnvironments({ ...given, http, maxSessions, idleSeconds })
          : serve(given));
        const what = flags.environments ? "environments" : "MCP";
        for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => serving.close());
        if (flags.untilStdinEnds) process.stdin.once("end", () => serving.close()).resume();
        progress.info(`Serving ${what} ${serving.url ? `at ${serving.url}` : "on stdio"}`);
        await serving.closed;
        // An open stdin would keep the process alive after a signal.
        if (flags.untilStdinEnds) process.stdin.destroy();
        return undefined;
      },
      { lendsStdout: true },
    );
  });
}
