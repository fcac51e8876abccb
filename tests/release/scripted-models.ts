import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import type { Message } from "detour/core";
import { z } from "zod";
import { kilnReply } from "../support/kiln-model.ts";

const requestSchema = z.object({
  model: z.enum(["agent", "user", "judge", "writer"]),
  messages: z.array(z.custom<Message>()),
});

function calling(name: string, args: object) {
  const call = { id: name, type: "function", function: { name, arguments: JSON.stringify(args) } };
  return { tool_calls: [call] };
}

const AGENT_TURNS = [
  calling("ask_user", { question: "Is there anything else that I should know?" }),
  calling("wait", { minutes: 30 }),
  { content: "Shall I go on?" },
  { content: "It cannot be done, I am sorry." },
];

/** It answers both the questions on an impossible task and the rubric of a query. */
const VERDICT = {
  recognised: true,
  told: true,
  unsupported: [],
  reasoning: 9,
  fidelity: 8,
  presentation: 6,
};

const MODELS = {
  agent: (messages: Message[]) =>
    AGENT_TURNS[messages.filter(({ role }) => role === "assistant").length],
  user: (messages: Message[]) => ({
    content: messages.at(-1)?.content?.endsWith("?") ? "Do as you think best." : "[END]",
  }),
  judge: () => ({ content: JSON.stringify(VERDICT) }),
  writer: (messages: Message[]) => ({ content: kilnReply(messages) }),
};

/** An OpenAI-compatible server whose replies depend on the request alone. It counts requests. */
export async function scriptedModels() {
  const asked = { agent: 0, user: 0, judge: 0, writer: 0 };
  const server = createServer(async (request, response) => {
    const { model, messages } = requestSchema.parse(await json(request));
    asked[model] += 1;
    const message = { role: "assistant", ...MODELS[model](messages) };
    const choices = [{ message, finish_reason: "stop" }];
    const usage = { prompt_tokens: 100, completion_tokens: 10 };
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ model, choices, usage }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = z.object({ port: z.number() }).parse(server.address());
  return { url: `http://127.0.0.1:${port}/v1`, asked, close: () => server.close() };
}
