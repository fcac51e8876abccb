// One conversation in each format, model-written after the specifications and after what
// scripts/bench/traces has the real libraries write.

export const QUERY = "Open door 1 in Zürich.";
const [ARGS, RESULT, LAST] = [{ door: 1 }, "open", "Done."];
export const STORY = [`user: ${QUERY}`, `open {"door":1} > ${RESULT}`, `assistant: ${LAST}`];

/** A conversation in short, without its instructions. */
export const storyOf = ({ messages }) =>
  messages.flatMap(({ role, content, calls }) => [
    ...(content && role !== "system" ? [`${role}: ${content}`] : []),
    ...calls.map(({ name, args, result }) => `${name} ${JSON.stringify(args)} > ${result}`),
  ]);

const json = JSON.stringify;
export const lines = (records: unknown[]) => records.map((record) => json(record)).join("\n");

const user = { role: "user", content: QUERY };
const last = { role: "assistant", content: LAST };
const call = { id: "c", type: "function", function: { name: "open", arguments: json(ARGS) } };
const calling = (one: unknown) => ({ role: "assistant", content: null, tool_calls: [one] });
const result = { role: "tool", tool_call_id: "c", content: RESULT };
const chat = [user, calling(call), result, last];
const flat = calling({ id: "c", name: "open", arguments: ARGS });
const between = (...messages: object[]) => [{ messages: [user, ...messages, last] }];
const holding = (role: string, ...content: object[]) => ({ role, content });

const parts = [
  { role: "user", parts: [{ type: "text", content: QUERY }] },
  { role: "assistant", parts: [{ type: "tool_call", id: "c", name: "open", arguments: ARGS }] },
  { role: "tool", parts: [{ type: "tool_call_response", id: "c", response: RESULT }] },
  { role: "assistant", parts: [{ type: "text", content: LAST }] },
];
const langchain = [
  ["HumanMessage", { type: "human", content: QUERY }],
  [
    "AIMessage",
    {
      type: "ai",
      content: [{ type: "tool_use", id: "c", name: "open", input: ARGS }],
      tool_calls: [{ id: "c", name: "open", args: ARGS, type: "tool_call" }],
    },
  ],
  ["ToolMessage", { type: "tool", content: RESULT, tool_call_id: "c" }],
  ["AIMessage", { type: "ai", content: LAST }],
].map(([name, kwargs]) => ({ lc: 1, type: "constructor", id: ["langchain", name], kwargs }));

/** A value as OTLP tags it. */
function tagged(value) {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(tagged) } };
  if (value?.constructor === Object) return { kvlistValue: { values: pairs(value) } };
  if (value === null) return {};
  return typeof value === "number" ? { intValue: String(value) } : { stringValue: value };
}
const pairs = (map: object) =>
  Object.entries(map).map(([key, value]) => ({ key, value: tagged(value) }));
/** A value with one attribute for each of its leaves. */
const spread = (key: string, value) =>
  typeof value === "object"
    ? Object.assign(
        {},
        ...Object.entries(value ?? {}).map(([name, it]) => spread(`${key}.${name}`, it)),
      )
    : { [key]: value };

const ids = (at: number) => ({ traceId: "ab", spanId: `0${at}` });
const span = (at: number, attributes: object, more = {}) => ({
  ...ids(at),
  startTimeUnixNano: `179859871${at}000000000`,
  attributes: pairs(attributes),
  ...more,
});
export const otlp = (spans: object[]) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
/** The conversation's two model calls, from a function of what each was asked and replied. */
const twice = (messages: object[], write) => [
  write(messages.slice(0, 1), messages[1], 1),
  write(messages.slice(0, 3), messages[3], 3),
];
const spansOf = (messages, write) =>
  twice(messages, (input, output, at) => span(at, write(input, output)));
const eventsOf = (input, output) => [
  ...input.map(({ role, tool_call_id: id, ...body }) => [
    `gen_ai.${role}.message`,
    { ...body, ...(id && { id }) },
  ]),
  ["gen_ai.choice", { index: 0, message: output }],
];
const inferenceOf = ({ tool_calls = [], ...message }) => ({
  message: { ...message, tool_calls: tool_calls.map((tool_call) => ({ tool_call })) },
});
const at = (second: number) => `2026-03-02T10:00:0${second}.000001`;
const observations = twice(chat, (input, output, step) => ({
  id: `o${step}`,
  traceId: "t",
  type: "GENERATION",
  startTime: `${at(step)}Z`,
  input: json([
    ...input,
    { role: "tool", content: { type: "function", function: { name: "open" } } },
  ]),
  output,
}));
const runs = twice(langchain, (input, message, step) => ({
  id: `r${step}`,
  trace_id: "r",
  parent_run_id: "r",
  run_type: "llm",
  start_time: at(step),
  inputs: { messages: [input] },
  outputs: { generations: [[{ text: "", message }]] },
}));
const root = {
  id: "r",
  run_type: "chain",
  start_time: at(0),
  inputs: { input: QUERY },
  outputs: { output: LAST },
};
const toolRun = {
  id: "r2",
  run_type: "tool",
  name: "open",
  start_time: at(2),
  inputs: ARGS,
  outputs: { output: RESULT },
};

export const inspectSample = {
  id: 1,
  epoch: 1,
  input: QUERY,
  scores: { match: { value: "C" } },
  // The call is a sub-agent's, so only an event shows it.
  messages: [{ role: "user", content: "attachment://a1" }, last],
  events: [
    { event: "tool", id: "c", function: "open", arguments: ARGS, result: "attachment://a2" },
  ],
  attachments: { a1: QUERY, a2: RESULT },
};

/** What each is, the format that it is told to be, and its records. */
export const FILES: [string, string, unknown[]][] = [
  ["OpenAI's chat", "openai", [{ prompt: "Be brief.", messages: chat }]],
  [
    "a request with its reply",
    "openai",
    [{ request: { messages: chat.slice(0, 3) }, response: { choices: [{ message: last }] } }],
  ],
  [
    "OpenAI's old function calls",
    "openai",
    between(
      { role: "assistant", function_call: call.function },
      { role: "function", name: "open", content: RESULT },
    ),
  ],
  [
    "OpenAI's Responses",
    "openai",
    [
      {
        input: [
          holding("user", { type: "input_text", text: QUERY }),
          { type: "reasoning", summary: [] },
          { type: "function_call", id: "f", call_id: "c", ...call.function },
          { type: "function_call_output", call_id: "c", output: RESULT },
        ],
        output: [{ type: "message", ...holding("assistant", { type: "output_text", text: LAST }) }],
      },
    ],
  ],
  [
    "ShareGPT",
    "openai",
    [
      {
        conversations: [
          { from: "human", value: QUERY },
          { from: "function_call", value: json(call.function) },
          { from: "observation", value: RESULT },
          { from: "gpt", value: LAST },
        ],
      },
    ],
  ],
  [
    "Anthropic's blocks",
    "anthropic",
    between(
      holding(
        "assistant",
        { type: "thinking", thinking: "Hm." },
        { type: "tool_use", id: "c", name: "open", input: ARGS },
      ),
      holding("user", {
        type: "tool_result",
        tool_use_id: "c",
        content: [{ type: "text", text: RESULT }],
      }),
    ),
  ],
  [
    "the AI SDK's parts",
    "ai-sdk",
    between(
      holding("assistant", { type: "tool-call", toolCallId: "c", toolName: "open", args: ARGS }),
      holding("tool", {
        type: "tool-result",
        toolCallId: "c",
        output: { type: "text", value: RESULT },
      }),
    ),
  ],
  ["LangChain's messages", "langchain", [{ messages: langchain }]],
  [
    "OpenTelemetry as text",
    "otel",
    [
      otlp(
        spansOf(parts, (input, output) => ({
          "gen_ai.input.messages": json(input),
          "gen_ai.output.messages": json([output]),
        })),
      ),
    ],
  ],
  [
    "OpenTelemetry as values, a span a batch",
    "otel",
    spansOf(parts, (input, output) => ({
      "gen_ai.input.messages": input,
      "gen_ai.output.messages": [output],
    })).map((one) => otlp([one])),
  ],
  [
    "numbered attributes from Tempo",
    "otel",
    [
      {
        batches: [
          {
            instrumentationLibrarySpans: [
              {
                spans: spansOf(
                  [user, calling({ id: "c", ...call.function }), result, last],
                  (input, output) => ({
                    ...spread("gen_ai.prompt", input),
                    ...spread("gen_ai.completion", [output]),
                  }),
                ),
              },
            ],
          },
        ],
      },
    ],
  ],
  [
    "events of spans, from Tempo's second API",
    "otel",
    [
      {
        trace: otlp(
          twice(chat, (input, output, step) =>
            span(
              step,
              {},
              {
                events: eventsOf(input, output).map(([name, body]) => ({
                  name,
                  attributes: pairs(body),
                })),
              },
            ),
          ),
        ),
      },
    ],
  ],
  [
    "log records",
    "otel",
    [
      otlp([span(1, { "gen_ai.operation.name": "chat" })]),
      {
        resourceLogs: [
          {
            scopeLogs: [
              {
                logRecords: twice(chat, (input, output, step) =>
                  eventsOf(input, output).map(([eventName, body]) => ({
                    ...ids(step),
                    eventName,
                    body: tagged(body),
                  })),
                ).flat(),
              },
            ],
          },
        ],
      },
      otlp([span(3, { "gen_ai.operation.name": "chat" })]),
    ],
  ],
  [
    "OpenInference",
    "openinference",
    [
      otlp(
        spansOf(chat, (input, output) => ({
          "openinference.span.kind": "LLM",
          ...spread("llm.input_messages", input.map(inferenceOf)),
          ...spread("llm.output_messages", [inferenceOf(output)]),
        })),
      ),
    ],
  ],
  [
    "a trace of Langfuse's",
    "langfuse",
    [{ id: "t", input: json(json({ prompt: QUERY })), observations }],
  ],
  ["Langfuse's observations", "langfuse", observations.toReversed()],
  ["LangSmith's runs", "langsmith", [...runs.toReversed(), root]],
  ["a tree of LangSmith's with no model", "langsmith", [{ ...root, child_runs: [toolRun] }]],
  [
    "Inspect's JSON",
    "inspect",
    [{ eval: {}, results: { total_samples: 1 }, samples: [inspectSample] }],
  ],
  ["tau-bench", "tau-bench", [{ task_id: 1, reward: 1, traj: chat }]],
  [
    "tau2-bench",
    "tau2-bench",
    [
      {
        simulations: [
          {
            task_id: 1,
            reward_info: { reward: 1 },
            messages: [user, flat, { role: "tool", id: "c", content: RESULT }, last],
          },
        ],
      },
    ],
  ],
  [
    "an old row of verifiers",
    "verifiers",
    [
      {
        example_id: 0,
        prompt: [user],
        completion: [calling(json({ id: "c", ...call.function })), result, last],
      },
    ],
  ],
  [
    "verifiers, after a compaction",
    "verifiers",
    [
      {
        ok: true,
        task: { key: "k" },
        nodes: [
          { message: user },
          { parent: 0, message: flat },
          { parent: 1, message: result },
          { parent: 0, message: last },
        ],
      },
    ],
  ],
];
