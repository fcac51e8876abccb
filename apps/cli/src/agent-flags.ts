import type { EvaluateOptions } from "@detour/workflows";
import { type Command, Option, type OptionValues } from "commander";
import { integerFlag, numberFlag } from "./flags.ts";
import {
  addModelFlags,
  addRoleFlags,
  agentModel,
  recordingsOf,
  requestSettings,
  roleModel,
} from "./model-flags.ts";

const MODEL_ONLY = [
  "model",
  "api",
  "stream",
  "reasoningEffort",
  "temperature",
  "maxTokens",
  "toolProtocol",
  "extraBody",
  "price",
];

/** The flags that name an agent. */
export function addAgentFlags(command: Command): void {
  command
    .optionsGroup("Agent:")
    .addOption(
      new Option(
        "--agent <agent>",
        "a module's path, a URL, or a built-in agent such as replanner, stale, idle or teacher (docs/suites.md lists them)",
      ).conflicts(MODEL_ONLY),
    )
    .addOption(
      new Option(
        "--agent-command <command>",
        "a program, started for each episode with DETOUR_MCP_URL, DETOUR_SYSTEM and DETOUR_QUERY",
      ).conflicts([...MODEL_ONLY.filter((name) => name !== "price"), "agent", "redis"]),
    )
    .option(
      "--relay",
      "count its tokens and keep its prompts; implied by --price, --record and --replay",
    )
    .addOption(
      new Option(
        "--agent-loop <url>",
        "a service on this machine, sent { mcpUrl, system, query } once for each episode",
      ).conflicts([...MODEL_ONLY, "agent", "agentCommand", "redis"]),
    )
    .option("--agent-version <text>", "change it when the agent changes out of Detour's sight")
    .option("--name <text>", "what tables call the agent")
    .option("--system <file>", "replaces the default system prompt");
  addModelFlags(command);
}

/** The flags for its user, its judge and its limits. They join the group that is open. */
export function addCastFlags(command: Command): void {
  command
    .addOption(
      new Option("--user <kind>", "who answers the agent (default: profile)")
        .choices(["profile", "none"])
        .conflicts("userModel"),
    )
    .option("--user-model <name>", "a model plays the user");
  addRoleFlags(command, "user");
  command.option("--judge <model>", "a model grades impossible tasks and answers to queries");
  addRoleFlags(command, "judge");

  command
    .optionsGroup("Limits and gates:")
    .option("--max-turns <n>", "for one episode (default: 50)", integerFlag(1))
    .option("--max-episode-tokens <n>", "prompts and replies of one episode", integerFlag(1))
    .option("--max-seconds <s>", "wall time of one episode", numberFlag(0.001, 604_800))
    .option("--max-cost <usd>", "stop the run once it has spent this", numberFlag(1e-9));
}

export const namesAgent = (flags: OptionValues) =>
  (flags.agent ?? flags.model ?? flags.agentCommand ?? flags.agentLoop) !== undefined;

function agentOf(flags: OptionValues, command: Command): EvaluateOptions["agent"] {
  if (flags.model !== undefined) return agentModel(flags, command);
  if (!(flags.agent ?? flags.agentCommand ?? flags.agentLoop)) {
    command.error("error: pass --agent, or --model with --base-url, or --agent-command");
  }
  if (flags.agentCommand) {
    const [prices, recordings] = [flags.price, recordingsOf(flags)];
    const relay = flags.relay || prices || recordings ? { prices, recordings } : undefined;
    return { command: flags.agentCommand, relay };
  }
  if ((flags.record ?? flags.replay) && !(flags.userModel ?? flags.judge)) {
    command.error("error: --record and --replay work on --model, --user-model and --judge");
  }
  if (flags.agentLoop) return { loopUrl: flags.agentLoop };
  if (!/^https?:\/\//i.test(flags.agent)) return flags.agent;
  return { baseUrl: flags.agent, apiKeyEnv: flags.apiKeyEnv, ...requestSettings(flags) };
}

/** Who plays, and under what limits. */
export function castOf(flags: OptionValues, command: Command) {
  const { agentVersion, name, maxCost, concurrency, probe, requestsPerMinute } = flags;
  if (flags.relay && !flags.agentCommand) command.error("error: --relay needs --agent-command");
  return {
    agent: agentOf(flags, command),
    agentVersion,
    name,
    user: roleModel("user", flags.userModel, flags, command) ?? flags.user,
    judge: roleModel("judge", flags.judge, flags, command),
    limits: { turns: flags.maxTurns, tokens: flags.maxEpisodeTokens, seconds: flags.maxSeconds },
    maxCost,
    concurrency,
    probe,
    requestsPerMinute,
  };
}
