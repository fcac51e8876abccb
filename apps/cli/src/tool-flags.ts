import type { Command } from "commander";
import { integerFlag } from "./flags.ts";

export const TOOLS = [
  "--tools <file>",
  "tool settings: live services, MCP servers to mount, cache and recording",
] as const;

/** The flags that say when and where tools are called, outside any task. */
export function addWorldFlags(command: Command): Command {
  return command
    .option(...TOOLS)
    .option("--time <iso>", "the time, in UTC unless it has an offset (default: now)")
    .option("--at <lat,lon>", "where the user is")
    .option("--seed <n>", "which made-up world (default: 0)", integerFlag(0, 2 ** 31 - 1));
}
