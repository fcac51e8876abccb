// The Vercel AI SDK plays against a local server, and OpenTelemetry's own SDK writes its spans.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { collect } from "@detour/core";
import { readEpisodes } from "@detour/rollout";
import { fuzz, importRun } from "@detour/workflows";
import { context } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { JsonTraceSerializer } from "@opentelemetry/otlp-transformer";
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-base";
import { generateText, readUIMessageStream, stepCountIs, streamText, tool } from "ai";
import { expect, it } from "vitest";
import { z } from "zod";
import { completion, modelServer } from "../support/model-server.ts";
import { freshFolder, ROOT } from "../support/run-cli.ts";

context.setGlobalContextManager(new AsyncLocalStorageContextManager());

const QUERY = "Five more of item 1 have come in.";
const STEPS = [
  [
    ["get_item", { id: 1 }],
    ["get_item", { id: 9 }],
  ],
  [["get_hours", {}]],
  [["set_stock", { stock: 9 }]],
];
const tools = {
  get_item: tool({
    inputSchema: z.object({ id: z.number() }),
    async execute({ id }) {
      if (id !== 1) throw new Error("There is no such item.");
      return { id, stock: 4 };
    },
  }),
  get_hours: tool({ inputSchema: z.object({}), execute: async () => "9 to 5" }),
  set_stock: tool({ inputSchema: z.object({ stock: z.number() }), execute: async () => "ok" }),
};

async function tracedAgent() {
  const { baseUrl } = await modelServer(({ body }, number) => {
    const step = STEPS[body.messages.filter(({ role }) => role === "assistant").length];
    const tool_calls = step?.map(([name, args], index) => ({
      index,
      id: `call_${number}_${index}`,
      type: "function",
      function: { name, arguments: JSON.stringify(args) },
    }));
    const [delta, finish_reason] = step
      ? [{ tool_calls }, "tool_calls"]
      : [{ content: "Done." }, "stop"];
    if (!body.stream) return completion(delta, finish_reason);
    const chunk = JSON.stringify({ choices: [{ delta, finish_reason }] });
    return (response) => void response.end(`data: ${chunk}\n\ndata: [DONE]\n\n`);
  });
  const exporter = new InMemorySpanExporter();
  const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  const settings = {
    model: createOpenAICompatible({ name: "local", baseURL: baseUrl })("m"),
    prompt: QUERY,
    tools,
    stopWhen: stepCountIs(9),
    experimental_telemetry: { isEnabled: true, tracer: provider.getTracer("test") },
  };
  async function spans() {
    await provider.forceFlush();
    return JsonTraceSerializer.serializeRequest(exporter.getFinishedSpans());
  }
  return { settings, spans };
}

const WRITERS = {
  async "spans of generateText"({ settings, spans }) {
    await generateText(settings);
    return spans();
  },
  async "spans of streamText"({ settings, spans }) {
    await streamText(settings).consumeStream();
    return spans();
  },
  async "model messages"({ settings }) {
    const { response } = await generateText(settings);
    return JSON.stringify([{ role: "user", content: QUERY }, ...response.messages], null, 2);
  },
  async "UI messages"({ settings }) {
    const stream = streamText(settings).toUIMessageStream();
    const reply = (await collect(readUIMessageStream({ stream }))).at(-1);
    const request = { role: "user", parts: [{ type: "text", text: QUERY }] };
    return JSON.stringify({ messages: [request, reply] });
  },
};

async function written(way) {
  const folder = freshFolder();
  const [path, out] = [join(folder, "trace.json"), join(folder, "run")];
  writeFileSync(path, await WRITERS[way](await tracedAgent()));
  return { path, out };
}

it.each(Object.keys(WRITERS))("imports every call from the AI SDK's %s", async (way) => {
  const { path, out } = await written(way);
  const { read } = await importRun(path, { out });
  const format = way.startsWith("spans") ? "otel" : "ai-sdk";
  expect(read).toEqual({ format, conversations: 1, calls: 4, notes: {} });
  const [{ events, messages }] = await collect(readEpisodes(out));
  const calls = events.filter(({ type }) => type === "call");
  expect(calls.map(({ tool, args }) => [tool, args])).toEqual(STEPS.flat());
  expect(calls.map(({ ok, message }) => ok && messages[message].content)).toEqual([
    '{"id":1,"stock":4}',
    false,
    "9 to 5",
    "ok",
  ]);
  const said = messages.filter(({ role, content }) => role !== "tool" && content);
  expect(said.map(({ content }) => content)).toEqual([QUERY, "Done."]);
});

it("goes from its trace to a finding, in a world with no case", async () => {
  const { path, out } = await written("spans of generateText");
  const world = join(ROOT, "scripts/bench/traces/world.yaml");
  await importRun(path, { out, world });
  const { findings } = await fuzz(out, { world, out: `${out}-found`, threads: 1 });
  expect(findings.filter(({ kind }) => kind === "race")).toMatchObject([
    { blame: "agent", remedy: expect.stringMatching(/^Look again just before set_stock/) },
  ]);
});
