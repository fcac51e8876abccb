import { type ChatTool, FatalError, type Message } from "@detour/core";
import { expect, test, vi } from "vitest";
import { completion, modelServer } from "../../../../tests/support/model-server.ts";
import { freshFolder } from "../../../../tests/support/run-cli.ts";
import { createChatModel } from "./chat-model.ts";
import { probe } from "./probe.ts";

const messages: Message[] = [{ role: "user", content: "Hello" }];
const tools: ChatTool[] = [
  { type: "function", function: { name: "look", description: "Look.", parameters: {} } },
];
const HI = completion({ content: "Hi" });
const looked: Message[] = [
  {
    role: "assistant",
    content: null,
    tool_calls: [{ id: "a", type: "function", function: { name: "look", arguments: "{}" } }],
  },
  { role: "tool", tool_call_id: "a", content: "1" },
];

test("a turn has the reply, its cost, and the policy that the server names", async () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 10, total_tokens: 1100 };
  const parts = [{ type: "text", text: "Hi" }];
  const reply = { content: parts, refusal: null, annotations: [], tool_calls: [] };
  const { baseUrl } = await modelServer(() => completion(reply, "stop", { usage }));
  const model = createChatModel({ model: "m", baseUrl, prices: { input: 2, output: 10 } });
  expect(await model.complete({ messages })).toEqual({
    message: { role: "assistant", content: "Hi" },
    finishReason: "stop",
    policy: "served",
    usage: { promptTokens: 1000, completionTokens: 100, cost: 0.003 },
  });
});

test("sampled tokens are asked for in vLLM's fields, and must agree with the counts", async () => {
  const choice = { message: { content: "a" }, logprobs: { content: [{ logprob: -0.5 }] } };
  const { baseUrl, requests } = await modelServer((_, index) => ({
    body: { prompt_token_ids: [1, 2], choices: [{ ...choice, token_ids: [[7], [], null][index] }] },
  }));
  const model = createChatModel({ model: "m", baseUrl, tries: 1 });
  const ask = () => model.complete({ messages, tokens: true });
  expect((await ask()).tokens).toEqual({ promptIds: [1, 2], completionIds: [7], logprobs: [-0.5] });
  expect(requests[0]?.body).toMatchObject({ return_token_ids: true, top_logprobs: 0 });
  await expect(ask()).rejects.toThrow("do not agree");
  await expect(ask()).rejects.toBeInstanceOf(FatalError);
});

test("it learns once that a server refuses max_tokens and seed", async () => {
  const { baseUrl, requests } = await modelServer(({ body }) => {
    const refuse = (message: string) => ({ status: 400, body: { error: { message } } });
    if (body.max_tokens) return refuse("Unsupported parameter: 'max_tokens'.");
    return body.seed ? refuse('Unknown name "seed": Cannot find field.') : HI;
  });
  const model = createChatModel({ model: "m", baseUrl, maxTokens: 9 });
  await model.complete({ messages, seed: 1 });
  await model.complete({ messages, seed: 2 });
  expect(requests).toHaveLength(4);
  expect(requests[3]?.body).toEqual({ model: "m", messages, max_completion_tokens: 9 });
});

test.for([
  { object: "error", message: "This model's maximum context length is 4096 tokens." },
  { error: { code: "context_length_exceeded", message: "Your input is large." } },
  [{ error: { message: "The input token count (9) exceeds the maximum number allowed (8)." } }],
])("an overflow is a finish reason, and is not retried", async (body) => {
  const { baseUrl, requests } = await modelServer(() => ({ status: 400, body }));
  const turn = await createChatModel({ model: "m", baseUrl }).complete({ messages });
  expect(turn).toEqual({ message: {}, finishReason: "context" });
  expect(requests).toHaveLength(1);
});

test("a reply that the server broke off is not the model's", async () => {
  const { baseUrl } = await modelServer((_, index) =>
    index === 0 ? completion({ content: "H" }, "insufficient_system_resource") : HI,
  );
  const turn = await createChatModel({ model: "m", baseUrl }).complete({ messages });
  expect(turn.message.content).toBe("Hi");
});

test("it warns once when the server cuts the prompt", async () => {
  const usage = { prompt_tokens: 4096, completion_tokens: 1 };
  const { baseUrl } = await modelServer(() => completion({ content: "Hi" }, "stop", { usage }));
  const warn = vi.fn();
  const model = createChatModel({ model: "m", baseUrl }, { warn });
  await model.complete({ messages });
  expect(warn).not.toHaveBeenCalled();
  await model.complete({ messages: [...messages, ...looked] });
  await model.complete({ messages: [...messages, ...looked, ...looked] });
  expect(warn.mock.calls).toEqual([[expect.stringContaining("stopped growing")]]);
});

test("the probe finds a chat template that drops the tools", async () => {
  const usage = { prompt_tokens: 30, completion_tokens: 1 };
  const { baseUrl } = await modelServer(() => completion({ content: "Hi" }, "stop", { usage }));
  const warn = vi.fn();
  await probe(createChatModel({ model: "m", baseUrl }), { tools: true, warn });
  expect(warn.mock.calls).toEqual([[expect.stringContaining("leaves the tools out")]]);
});

test("the text protocol sends no tool fields, and reads calls out of the text", async () => {
  const content =
    'Looking.<tool_call>{"name":"look","arguments":{"at":1}}</tool_call>' +
    '<tool_call>{"name":"look","argu<tool_response>made up</tool_response>';
  const { baseUrl, requests } = await modelServer(() => completion({ content }));
  const model = createChatModel({ model: "m", baseUrl, toolProtocol: "text" });
  const { message } = await model.complete({ messages: [...messages, ...looked], tools });
  expect(message.content).toBe("Looking.");
  expect(message.tool_calls?.map((call) => call.function)).toEqual([
    { name: "look", arguments: { at: 1 } },
    { name: "look", arguments: '{"name":"look","argu' },
  ]);
  expect(requests[0]?.body.tools).toBeUndefined();
  expect(requests[0]?.body.messages).toEqual([
    { role: "system", content: expect.stringContaining('"description":"Look."') },
    { role: "user", content: "Hello" },
    { role: "assistant", content: '<tool_call>{"name": "look", "arguments": {}}</tool_call>' },
    { role: "user", content: "<tool_response>1</tool_response>" },
  ]);
});

test("a recording answers the same request with no server, and no other", async () => {
  const { baseUrl, close } = await modelServer(() => HI);
  const folder = freshFolder();
  const model = (mode: "record" | "replay", temperature = 0) =>
    createChatModel({ model: "m", baseUrl, temperature, recordings: { folder, mode } });
  const recorded = await model("record").complete({ messages, tools, seed: 1 });
  close();
  expect(await model("replay").complete({ messages, tools, seed: 1 })).toEqual(recorded);
  const misses = [
    () => model("replay").complete({ messages, tools, seed: 2 }),
    () => model("replay").complete({ messages, seed: 1 }),
    () => model("replay", 1).complete({ messages, tools, seed: 1 }),
  ];
  for (const miss of misses) await expect(miss()).rejects.toThrow("has no reply");
});
