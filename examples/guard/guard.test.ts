import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { OpenAIProvider, setTracingDisabled, tool } from "@openai/agents";
import { expect, test } from "vitest";
import { z } from "zod";
import { completion, modelServer } from "../../tests/support/model-server.ts";
import { answer as onAgentsSdk } from "./openai-agents-sdk.ts";
import { answer as onVercel } from "./vercel-ai-sdk.ts";

setTracingDisabled(true);

test.for([
  [
    "Vercel AI SDK",
    onVercel,
    async (baseURL) => createOpenAICompatible({ name: "s", baseURL })("m"),
  ],
  [
    "OpenAI Agents SDK",
    (model, own, ...rest) =>
      onAgentsSdk(
        model,
        Object.entries(own).map(([name, it]) => tool({ name, ...it })),
        ...rest,
      ),
    (baseURL) => new OpenAIProvider({ baseURL, apiKey: "none", useResponses: false }).getModel("m"),
  ],
])("the guard holds the answer of an agent on the %s", async ([, answer, modelAt]) => {
  const flight = { flightId: "F1", status: "scheduled" };
  const definition = (execute) => {
    const parameters = z.object({ flightId: z.string() });
    return { description: "A tool.", parameters, inputSchema: parameters, execute };
  };
  const tools = {
    get_flight: definition(async () => ({ ...flight })),
    book: definition(async () => {
      flight.status = "cancelled";
      return "booked";
    }),
  };
  const { baseUrl, requests } = await modelServer(({ body }) => {
    const name = ["get_flight", "book"][body.messages.filter(({ role }) => role === "tool").length];
    if (name)
      return completion({
        tool_calls: [
          { id: name, type: "function", function: { name, arguments: '{"flightId":"F1"}' } },
        ],
      });
    return completion({
      content: JSON.stringify(body.messages.at(-1)).includes("cancelled")
        ? "It is cancelled."
        : "It is booked.",
    });
  });
  expect(await answer(await modelAt(baseUrl), tools, ["get_flight"], "Book F1.")).toBe(
    "It is cancelled.",
  );
  expect(requests).toHaveLength(4);
});
