import { evaluate } from "detour";
import { afterEach, expect, test, vi } from "vitest";
import { ableModel, microTasks } from "../../tests/support/micro-suite.ts";
import { modelServer } from "../../tests/support/model-server.ts";
import openaiAgents from "./openai-agents-sdk.ts";
import openaiPackage from "./openai-package.ts";
import vercel from "./vercel-ai-sdk.ts";

const suite = await microTasks();
const model = await ableModel(suite);

afterEach(() => vi.unstubAllEnvs());

test.for([
  ["Vercel AI SDK", vercel],
  ["OpenAI Agents SDK", openaiAgents],
  ["openai package", openaiPackage],
] as const)("an agent on the %s passes, and stops when the episode does", async ([, agent]) => {
  const { baseUrl, requests } = await modelServer(model.serve);
  vi.stubEnv("AGENT_BASE_URL", baseUrl);
  vi.stubEnv("AGENT_MODEL", "m");
  const warn = vi.spyOn(process, "emitWarning");
  const result = await evaluate({ suite, agent, runs: 1 });
  expect(result).toMatchObject({ passAt1: 1, coverage: 1 });
  expect(warn).not.toHaveBeenCalled();
  expect(result.stopReasons.infeasible).toBeGreaterThan(0);
  expect(requests).toHaveLength(result.rows.reduce((total, { turns }) => total + turns, 0));
  expect(requests[0]?.body.tools?.[0]?.function.parameters).toHaveProperty("properties.maxPrice");
});
