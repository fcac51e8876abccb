#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { EXIT } from "./action.ts";
import { addCurateCommand } from "./commands/curate.ts";
import { addRunCommands } from "./commands/run.ts";
import { addTasksCommand } from "./commands/tasks.ts";

const program = new Command("detour")
  .description(manifest.description)
  .version(manifest.version)
  .option("--json", "print one JSON document on stdout, and all else on stderr")
  .configureHelp({ showGlobalOptions: true })
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.done : EXIT.badInput));

// Each command imports its work inside its action, so that --help stays quick.
addRunCommands(program);
addCurateCommand(program);
addTasksCommand(program);

await program.parseAsync();
