import type { PlayView } from "@detour/workflows";
import type { Command } from "commander";
import { perform } from "../action.ts";
import { DOMAIN_MODULE, listFlag, WORLD } from "../flags.ts";
import { runOutput } from "../run-output.ts";

const EXAMPLES = `
Example:
  detour play start TASK --out runs/me
  detour play call runs/me ask_user '{"question": "What is your budget?"}'
  detour play say runs/me "It is booked."`;

type Workflows = typeof import("@detour/workflows");

function show(command: Command, act: (workflows: Workflows) => Promise<PlayView>): Promise<void> {
  return perform(command, async () => {
    const workflows = await import("@detour/workflows");
    const view = await act(workflows);
    return { json: view, text: workflows.describePlay(view) };
  });
}

export function addPlayCommand(program: Command): void {
  const play = program
    .command("play")
    .description("take a task yourself, one call at a time, seeing only what an agent sees")
    .addHelpText("after", EXAMPLES);

  play
    .command("start")
    .description("show a task's system prompt, tools and request")
    .argument("<task>", "a task's id; detour eval --agent idle --dry-run lists them")
    .requiredOption("--out <dir>", "a folder for your moves")
    .option("--suite <suite>", "arena-3 (the default), arena-2, arena, or a JSONL file of tasks")
    .option("--static", "play the twin, in a world that does not change")
    .option("--hide-grade", "show no grade and no change at the end; play collect has them")
    .option(...WORLD)
    .option(...DOMAIN_MODULE, listFlag)
    .action((task, { static: isTwin, domainModule: domainModules, ...flags }, command) => {
      const variant = isTwin ? "twin" : "dynamic";
      return show(command, ({ startPlay }) =>
        startPlay(task, { ...flags, variant, domainModules }),
      );
    });

  play
    .command("call")
    .description("call a tool, and show its result")
    .argument("<dir>")
    .argument("<tool>")
    .argument("[json]", "its arguments", "{}")
    .action((folder, tool, args, _flags, command) =>
      show(command, ({ playCall }) => playCall(folder, tool, args)),
    );

  play
    .command("say")
    .description("answer the user; unless they reply, that ends the task and shows its grade")
    .argument("<dir>")
    .argument("<text>")
    .action((folder, text, _flags, command) =>
      show(command, ({ playSay }) => playSay(folder, text)),
    );

  play
    .command("show")
    .description("show everything so far again")
    .argument("<dir>")
    .action((folder, _flags, command) => show(command, ({ showPlay }) => showPlay(folder)));

  play
    .command("collect")
    .description("make a run folder of finished plays, to score, compare or view")
    .argument("<dirs...>")
    .requiredOption("--out <dir>", "the run folder")
    .option("--name <text>", "what tables call the player")
    .action((folders, flags, command) =>
      perform(command, async () => {
        const { collectPlays } = await import("@detour/workflows");
        return runOutput(await collectPlays(folders, flags), flags);
      }),
    );
}
