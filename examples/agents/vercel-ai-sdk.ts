// An agent whose loop is the Vercel AI SDK's.
//
//   AGENT_MODEL=Qwen/Qwen3-4B AGENT_BASE_URL=http://localhost:8000/v1 NODE_OPTIONS='--import tsx' \
//     detour eval --agent examples/agents/vercel-ai-sdk.ts --out runs/ai-sdk
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, jsonSchema, stepCountIs, tool } from "ai";
import type { Desk } from "detour";
import type { JsonObject } from "detour/core";

export default {
  async run({ system, query, tools, call, signal }: Desk): Promise<string> {
    const provider = createOpenAICompatible({
      name: "server",
      baseURL: process.env.AGENT_BASE_URL ?? "",
      apiKey: process.env.AGENT_API_KEY,
    });
    const { text } = await generateText({
      model: provider(process.env.AGENT_MODEL ?? ""),
      system,
      prompt: query,
      tools: Object.fromEntries(
        tools.map(({ function: { name, description, parameters } }) => [
          name,
          tool({
            description,
            inputSchema: jsonSchema<JsonObject>(parameters),
            execute: (args) => call(name, args),
          }),
        ]),
      ),
      stopWhen: stepCountIs(50),
      // It is aborted when the episode is over, so no further reply is paid for.
      abortSignal: signal,
    });
    return text;
  },
};
