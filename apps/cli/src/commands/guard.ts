import type { Command } from "commander";
import { perform } from "../action.ts";
import { integerFlag, listFlag } from "../flags.ts";

export function addGuardCommand(program: Command): void {
  program
    .command("guard")
    .description(
      "stand before an MCP server on stdio, and hold a step when its grounds have changed",
    )
    .argument("<command...>", "the server's command, after --")
    .option("--reads <tools>", "tools that change nothing, where the server does not say", listFlag)
    .option(
      "--read-if <tool.argument=pattern>",
      "a call is a read if that argument matches, as for a SQL tool (repeatable)",
      (rule: string, earlier: string[] = []) => [...earlier, rule],
    )
    .option(
      "--final <tools>",
      "tools that cannot be taken back (default: all but the reads)",
      listFlag,
    )
    .option("--ignore <fields>", "fields whose changes never matter", listFlag)
    .option("--max-reads <n>", "for one look (default: 32)", integerFlag(1, 1_000))
    .addHelpText("after", "\nExample:\n  detour guard --final pay_booking -- node server.mjs")
    .action(([executable, ...args], { reads, readIf, final, ignore, maxReads }, command) =>
      perform(
        command,
        async () => {
          const { serveGuarded } = await import("@detour/workflows");
          await serveGuarded({ command: executable, args, reads, readIf, final, ignore, maxReads });
          return undefined;
        },
        { lendsStdout: true },
      ),
    );
}
