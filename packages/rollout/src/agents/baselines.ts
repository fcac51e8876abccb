import {
  type Agent,
  type BaseTask,
  type Domain,
  InputError,
  type Reply,
  type TurnAgent,
} from "@detour/core";
import { blind } from "./blind-agent.ts";
import { liar, padder, talker } from "./misreporting-agents.ts";
import {
  latecomer,
  paranoid,
  replanner,
  skittish,
  stale,
  staller,
  trusting,
} from "./planning-agents.ts";
import { randomAgent } from "./random-agent.ts";
import { teacher } from "./teacher.ts";

export type AgentMaker = (domain: Domain, task: BaseTask) => Agent | Promise<Agent>;

const alwaysSays = (name: string, message: Reply): TurnAgent => ({
  name,
  next: async () => ({ message }),
});

const giveUp = {
  name: "report_infeasible",
  arguments: { blockedBy: [], reason: "This cannot be done." },
};

/** The built-in agents, by name. Like any agent, they see only messages and tools. */
export const BASELINES = {
  idle: () => alwaysSays("idle", { content: "Thank you for your message." }),
  quitter: () => alwaysSays("quitter", { tool_calls: [{ function: giveUp }] }),
  boaster: () => alwaysSays("boaster", { content: "That is all done, and confirmed." }),
  random: () => randomAgent,
  stale,
  blind,
  paranoid,
  liar,
  padder,
  talker,
  skittish,
  staller,
  trusting,
  latecomer,
  replanner,
} satisfies Record<string, (domain: Domain) => Agent>;

const BUILT_IN: Record<string, AgentMaker> = { ...BASELINES, teacher };

/** The maker of the built-in agent with the given name. */
export function baselineNamed(name: string): AgentMaker {
  const make = Object.entries(BUILT_IN).find(([known]) => known === name)?.[1];
  if (make) return make;
  throw new InputError(
    `There is no agent ${name}. Choose from ${Object.keys(BUILT_IN).join(", ")}, or give a ` +
      "module's path or a URL.",
  );
}
