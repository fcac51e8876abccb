import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { Agent, OpenAIProvider, run, setTracingDisabled, tool } from "@openai/agents";
import { generateText, stepCountIs, tool as vercelTool } from "ai";
import { guard } from "detour/guard";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { completion, modelServer } from "../../../tests/support/model-server.ts";

setTracingDisabled(true);
const nothing = z.object({});

/** A model that makes some calls in turn, and answers with the result of the last. */
async function modelCalling(...names) {
  const { baseUrl } = await modelServer(({ body: { messages } }) => {
    const at = messages.filter(({ role }) => role === "tool").length;
    const call = { id: `c${at}`, type: "function", function: { name: names[at], arguments: "{}" } };
    return completion(names[at] ? { tool_calls: [call] } : { content: messages.at(-1).content });
  });
  return baseUrl;
}

async function onVercel(own, ...names) {
  const model = createOpenAICompatible({ name: "s", baseURL: await modelCalling(...names) })("m");
  const { tools } = guard(own, { reads: ["price"] });
  return (await generateText({ model, tools, prompt: "Pay.", stopWhen: stepCountIs(9) })).text;
}

async function onAgents(own, ...names) {
  const settings = { baseURL: await modelCalling(...names), apiKey: "none", useResponses: false };
  const model = await new OpenAIProvider(settings).getModel("m");
  const { tools } = guard(own, { reads: ["price"] });
  return (await run(new Agent({ name: "a", model, tools }), "Pay.")).finalOutput;
}

/** A price that rises once it has been read. */
function rising() {
  const prices = [5];
  return () => ({ price: prices.pop() ?? 8 });
}

describe("on the Vercel AI SDK", () => {
  const made = (execute, rest = {}) => vercelTool({ inputSchema: nothing, execute, ...rest });
  const toModelOutput = ({ output }) => ({
    type: "text",
    value: `Paid. Receipt ${output.receipt}`,
  });
  const streaming = (last) =>
    async function* () {
      yield { working: true };
      yield last();
    };

  it.each([
    ["plain", (execute) => execute],
    ["generator", streaming],
    ["stream-returning", (execute) => () => streaming(execute)()],
  ])("a hold of a %s tool is not mapped to a success", async (_, as) => {
    const own = () => ({
      price: made(as(rising())),
      pay: made(
        as(() => ({ receipt: 7 })),
        { toModelOutput },
      ),
    });
    expect(await onVercel(own(), "price", "pay")).toContain("was 5 and is now 8");
    expect(await onVercel(own(), "price", "pay", "pay")).toBe("Paid. Receipt 7");
  });
});

describe("on the OpenAI Agents SDK", () => {
  const made = (name, execute, rest = {}) =>
    tool({ name, description: name, parameters: nothing, execute, ...rest });

  it("holds definitions that are given to `tool` afterwards", async () => {
    const own = { price: { execute: rising() }, pay: { execute: () => "paid" } };
    const { tools } = guard(own, { reads: ["price"] });
    const [price, pay] = Object.entries(tools).map(([name, { execute }]) => made(name, execute));
    await price.invoke({}, "{}");
    expect(await pay.invoke({}, "{}")).toContain("was 5 and is now 8");
  });

  it("holds what `tool` has made", async () => {
    const own = [made("price", rising()), made("pay", () => "paid")];
    expect(await onAgents(own, "price", "pay")).toContain("was 5 and is now 8");
  });

  it.each([
    ["a throw that the SDK caught", () => Promise.reject(new Error("oops")), {}],
    ["the SDK's time-out", () => new Promise(() => {}), { timeoutMs: 200 }],
  ])("holds a repeat after %s", async (_, execute, rest) => {
    const own = [made("price", rising()), made("pay", execute, rest)];
    expect(await onAgents(own, "pay", "pay")).toContain("Look first");
  });

  it.each([
    [{ type: "hosted_tool", name: "pay" }, "cannot be guarded"],
    [made("pay", () => ({}), { outputSchema: nothing }), "would refuse the note"],
  ])("refuses at once a tool that it could not hold", (pay, words) => {
    expect(() => guard({ pay }, { reads: [] })).toThrow(words);
  });
});
