import { once } from "node:events";
import type { Command } from "commander";
import { perform } from "../action.ts";
import { DOMAIN_MODULE, integerFlag, listFlag, WORLD } from "../flags.ts";

const EXAMPLES = `
Examples:
  detour view runs/mine     one run, finished or in progress
  detour view runs          every run in a folder, and any two side by side

It serves this machine alone. From another, use ssh -L 8930:127.0.0.1:8930 HOST with --port 8930.
The address is new at each start, unless you set DETOUR_VIEW_CREDENTIAL and --port.
It needs no code of yours. With --world or --domain-module it searches for recoveries that a run lacks.`;

export function addViewCommand(program: Command): void {
  program
    .command("view")
    .description("browse runs and their episodes")
    .argument("<dir>", "a run, or a folder of runs")
    .option("--port <n>", "the default is any free one", integerFlag(0, 65_535))
    .option(...WORLD)
    .option(...DOMAIN_MODULE, listFlag)
    .addHelpText("after", EXAMPLES)
    .action((folder, { port, world, domainModule: domainModules }, command) =>
      perform(command, async () => {
        const { view } = await import("@detour/workflows");
        const credential = process.env.DETOUR_VIEW_CREDENTIAL || undefined;
        const { url, close } = await view(folder, { port, credential, world, domainModules });
        const stopped = Promise.race(["SIGINT", "SIGTERM"].map((signal) => once(process, signal)));
        return {
          json: { url },
          text: `Open ${url} in a browser. Press Ctrl-C to stop.`,
          until: stopped.then(close),
        };
      }),
    );
}
