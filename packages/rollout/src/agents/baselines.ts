import type { Agent, Domain, Reply, TurnAgent } from "@detour/core";
import { replanner, stale } from "./planning-agents.ts";
import { randomAgent } from "./random-agent.ts";

const alwaysSays = (name: string, message: Reply): TurnAgent => ({
  name,
  next: async () => ({ message }),
});

const giveUp = { name: "report_infeasible", arguments: { reason: "This cannot be done." } };

/** The built-in agents, by name. Like any agent, they see only messages and tools. */
export const BASELINES = {
  idle: () => alwaysSays("idle", { content: "Thank you for your message." }),
  quitter: () => alwaysSays("quitter", { tool_calls: [{ function: giveUp }] }),
  boaster: () => alwaysSays("boaster", { content: "That is all done, and confirmed." }),
  random: () => randomAgent,
  stale,
  replanner,
} satisfies Record<string, (domain: Domain) => Agent>;
