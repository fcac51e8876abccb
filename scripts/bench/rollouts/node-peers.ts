// Plays the script through a bare `openai` loop or the Vercel AI SDK, as each one's manual shows.
// Usage: node node-peers.mjs openai|ai-sdk SCRIPT BASE_URL EPISODES CONCURRENCY
import { readFileSync } from "node:fs";
import type { ChatCompletionMessageParam } from "openai/resources";
import type { Script } from "./workload.ts";

const [peer, scriptFile = "", baseURL = "", episodes, concurrency] = process.argv.slice(2);
const { system, query, tools, results }: Script = JSON.parse(readFileSync(scriptFile, "utf8"));

async function bareLoop() {
  const { default: OpenAI } = await import("openai");
  const client = new OpenAI({ baseURL, apiKey: "none" });
  return async () => {
    const pending = [...results];
    const messages: ChatCompletionMessageParam[] = [
      { role: "system", content: system },
      { role: "user", content: query },
    ];
    for (;;) {
      const { choices } = await client.chat.completions.create({ model: "m", messages, tools });
      const message = choices[0]?.message;
      if (!message?.tool_calls) return;
      messages.push(message);
      for (const { id } of message.tool_calls) {
        messages.push({ role: "tool", tool_call_id: id, content: pending.shift() ?? "" });
      }
    }
  };
}

async function aiSdk() {
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const { generateText, jsonSchema, stepCountIs, tool } = await import("ai");
  const model = createOpenAICompatible({ name: "server", baseURL, apiKey: "none" })("m");
  const toolset = Object.fromEntries(
    tools.map(({ function: { name, description, parameters } }) => [
      name,
      tool({
        description,
        inputSchema: jsonSchema(parameters),
        execute: (_, { experimental_context: pending }) =>
          Array.isArray(pending) && pending.shift(),
      }),
    ]),
  );
  const settings = { model, system, prompt: query, tools: toolset, stopWhen: stepCountIs(50) };
  return () => generateText({ ...settings, experimental_context: [...results] });
}

const play = await (peer === "openai" ? bareLoop() : aiSdk());
let started = 0;
async function lane(): Promise<void> {
  while (started++ < Number(episodes)) await play();
}
await Promise.all(Array.from({ length: Number(concurrency) }, lane));
