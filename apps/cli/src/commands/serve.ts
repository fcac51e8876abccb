import { type Command, Option } from "commander";
import { perform } from "../action.ts";
import { DOMAIN_MODULE, integerFlag, listFlag } from "../flags.ts";
import { addWorldFlags } from "../tool-flags.ts";

const EXAMPLES = `
Examples:
  detour serve                                the ten tools, on stdio
  detour serve --port 8931                    at http://127.0.0.1:8931/mcp
  detour serve --task TASK --out runs/client  one task's episode, kept for play collect

With DETOUR_TOKEN set, HTTP clients must send it as a bearer token. See docs/tools.md.`;

/** Flags that mean nothing without another. */
const NEEDS = { host: "port", suite: "task", static: "task", out: "task" };

export function addServeCommand(program: Command): void {
  const command = program
    .command("serve")
    .description("offer the ten tools, or one task's episode, to any MCP client")
    .option(
      "--port <n>",
      "serve streamable HTTP in place of stdio; 0 picks a port",
      integerFlag(0, 65_535),
    )
    .option("--host <address>", "the default is 127.0.0.1; any but loopback needs DETOUR_TOKEN")
    .option("--redis <url>", "share the live tools' cache and rate limits through this Redis")
    .addHelpText("after", EXAMPLES);
  addWorldFlags(command)
    .optionsGroup("An episode:")
    .addOption(new Option("--task <id>", "the task to serve").conflicts(["time", "at", "seed"]))
    .option("--suite <suite>", "arena (the default), or a JSONL file of tasks")
    .option("--static", "serve the twin, in a world that does not change")
    .option(...DOMAIN_MODULE, listFlag)
    .option("--out <dir>", "a play folder for the moves; the same one again goes on");

  command.action((flags) => {
    for (const [flag, needed] of Object.entries(NEEDS)) {
      if (flags[flag] !== undefined && flags[needed] === undefined)
        command.error(`error: --${flag} needs --${needed}`);
    }
    const { port, host, tools, redis, time, at, seed, task, suite, out } = flags;
    const http =
      port === undefined ? undefined : { port, host, token: process.env.DETOUR_TOKEN || undefined };
    const variant = flags.static ? "twin" : "dynamic";
    const options = { http, tools, redis, time, at, seed, task, suite, out, variant } as const;
    return perform(
      command,
      async (progress) => {
        const { serve } = await import("@detour/workflows");
        const serving = await serve({ ...options, domainModules: flags.domainModule, progress });
        for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => serving.close());
        progress.info(`Serving MCP ${serving.url ? `at ${serving.url}` : "on stdio"}`);
        await serving.closed;
        return undefined;
      },
      { lendsStdout: true },
    );
  });
}
