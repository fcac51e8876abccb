import { existsSync } from "node:fs";
import { basename } from "node:path";
import { digest, parseInput } from "@detour/core";
import { endpointSettingsSchema, modelSettingsSchema } from "@detour/models";
import { type AgentSpec, BASELINES, baselineNamed } from "@detour/rollout";
import { importModule } from "../domain-registry.ts";
import type { EvaluateOptions } from "./evaluate-options.ts";
import { sourceDigest } from "./source-digest.ts";

export const DEFAULT_TEMPERATURE = 0.7;

export interface ResolvedAgent {
  spec: AgentSpec;
  /** For an agent of the user's own: its code, and a digest of its source. */
  own?: { code: unknown; source: string };
}

/** Tells the kinds of agent apart, and loads one that is a module. */
export async function resolveAgent(agent: EvaluateOptions["agent"]): Promise<ResolvedAgent> {
  if (typeof agent === "string") return resolveName(agent);
  if (typeof agent === "function") return ownCode(agent, agent);
  const fields = { ...agent };
  if (agent && "next" in agent) return ownCode(agent, agent.next);
  if (agent && "run" in agent) return ownCode(agent, agent.run);
  if ("model" in fields) {
    const model = parseInput(modelSettingsSchema, fields, "agent");
    model.temperature ??= DEFAULT_TEMPERATURE;
    return { spec: { kind: "model", model } };
  }
  const endpoint = parseInput(endpointSettingsSchema, fields, "agent");
  return { spec: { kind: "remote", endpoint } };
}

function ownCode(code: object, method: unknown): ResolvedAgent {
  const name = ("name" in code && typeof code.name === "string" && code.name) || "agent";
  return { spec: { kind: "own", name }, own: { code, source: digest(String(method)) } };
}

async function resolveName(text: string): Promise<ResolvedAgent> {
  if (/^https?:\/\//i.test(text)) return resolveAgent({ baseUrl: text });
  if (Object.hasOwn(BASELINES, text) || !(existsSync(text) || /[./\\]/.test(text))) {
    baselineNamed(text);
    return { spec: { kind: "baseline", name: text } };
  }
  const exported = await importModule(text);
  const name = basename(text).replace(/\.\w+$/, "");
  const own = { code: exported.default ?? exported.agent, source: sourceDigest(text) };
  return { spec: { kind: "own", name, path: text }, own };
}
