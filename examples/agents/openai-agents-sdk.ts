// An agent whose loop is the OpenAI Agents SDK's.
//
//   AGENT_MODEL=Qwen/Qwen3-4B AGENT_BASE_URL=http://localhost:8000/v1 NODE_OPTIONS='--import tsx' \
//     detour eval --agent examples/agents/openai-agents-sdk.ts --out runs/agents-sdk
import {
  Agent,
  MaxTurnsExceededError,
  ModelBehaviorError,
  OpenAIProvider,
  Runner,
  setTracingDisabled,
  tool,
} from "@openai/agents";
import type { Desk } from "detour";
import { isJsonObject } from "detour/core";

// The SDK would otherwise send a trace of every episode to OpenAI.
setTracingDisabled(true);

export default {
  async run({ system, query, tools, call, signal }: Desk): Promise<string> {
    const modelProvider = new OpenAIProvider({
      baseURL: process.env.AGENT_BASE_URL,
      apiKey: process.env.AGENT_API_KEY ?? "none",
      useResponses: false,
    });
    const agent = new Agent({
      name: "assistant",
      model: process.env.AGENT_MODEL,
      instructions: system,
      tools: tools.map(({ function: { name, description, parameters } }) =>
        tool({
          name,
          description,
          // Strict mode has no optional parameters.
          strict: false,
          parameters: {
            type: "object",
            properties: {},
            required: [],
            ...parameters,
            additionalProperties: true,
          },
          execute: (args) => call(name, isJsonObject(args) ? args : {}),
        }),
      ),
    });
    try {
      // The signal is aborted when the episode is over, so no further reply is paid for.
      const result = await new Runner({ modelProvider }).run(agent, query, {
        maxTurns: 51,
        signal,
      });
      return result.finalOutput ?? "";
    } catch (error) {
      // A throw is an outage, and is left out of the score. The model's own faults must count.
      if (error instanceof ModelBehaviorError || error instanceof MaxTurnsExceededError) return "";
      throw error;
    }
  },
};
