import { existsSync } from "node:fs";
import { basename } from "node:path";
import { commandWithoutSecrets, digest, keepSecretsIn, parseInput } from "@detour/core";
import { wordsOf } from "@detour/host";
import { endpointSettingsSchema, isLanguageModel, isModel, readModel } from "@detour/models";
import { type AgentSpec, BASELINES, baselineNamed } from "@detour/rollout";
import { z } from "zod";
import { importModule } from "../domain-registry.ts";
import { programDigests, sourceDigest } from "../source-digest.ts";
import type { EvaluateOptions } from "./evaluate-options.ts";
import { commandAgent, loopUrlAgent } from "./loop-agents.ts";
import { relaySchema } from "./relay.ts";

export const DEFAULT_TEMPERATURE = 0.7;

/** Tells the kinds of agent apart, and loads one that is a module. */
export async function resolveAgent(agent: EvaluateOptions["agent"]): Promise<AgentSpec> {
  if (typeof agent === "string") return resolveName(agent);
  if (typeof agent === "function") return ownCode(agent, agent);
  if (agent && "next" in agent) return ownCode(agent, agent.next);
  if (agent && "run" in agent) return ownCode(agent, agent.run);
  if (agent && "command" in agent) {
    const command = parseInput(z.string().trim().min(1), agent.command, "the agent's command");
    const relay = parseInput(relaySchema.optional(), agent.relay, "the agent's relay");
    const source = digest([command, ...programDigests(wordsOf(command), ".")]);
    return { kind: "own", name: nameOf(command), code: commandAgent(command, relay), source };
  }
  if (agent && "loopUrl" in agent) {
    const url = parseInput(z.url({ protocol: /^https?$/ }), agent.loopUrl, "the agent's URL");
    const name = nameOf(url);
    return { kind: "own", name, code: loopUrlAgent(url), source: digest(name) };
  }
  if (isModel(agent) || isLanguageModel(agent) || "model" in { ...agent }) {
    return { kind: "model", model: readModel(agent, "agent", DEFAULT_TEMPERATURE) };
  }
  return { kind: "remote", endpoint: parseInput(endpointSettingsSchema, { ...agent }, "agent") };
}

/** Any key in a command or a URL is a secret from now on. */
function nameOf(given: string): string {
  keepSecretsIn("agent", given);
  return commandWithoutSecrets(given);
}

function ownCode(code: object, method: unknown): AgentSpec {
  const name = ("name" in code && typeof code.name === "string" && code.name) || "agent";
  return { kind: "own", name, code, source: digest(String(method)) };
}

async function resolveName(text: string): Promise<AgentSpec> {
  if (/^https?:\/\//i.test(text)) return resolveAgent({ baseUrl: text });
  if (
    text === "teacher" ||
    Object.hasOwn(BASELINES, text) ||
    !(existsSync(text) || /[./\\]/.test(text))
  ) {
    baselineNamed(text);
    return { kind: "baseline", name: text };
  }
  const exported = await importModule(text);
  const name = basename(text).replace(/\.\w+$/, "");
  const code = exported.default ?? exported.agent;
  return { kind: "own", name, code, source: sourceDigest(text), path: text };
}
