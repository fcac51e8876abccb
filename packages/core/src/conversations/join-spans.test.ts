import fc from "fast-check";
import { expect, it } from "vitest";
import { storyOf } from "../../../../tests/support/traces.ts";
import { ConversationReader } from "./conversation-reader.ts";

const system = (content) => ({ role: "system", content });
const user = (content) => ({ role: "user", content });
const says = (content) => ({ role: "assistant", content });
const calls = (name, id?, args = {}) => ({ role: "assistant", tool_calls: [{ id, name, args }] });
const result = (id, content = "ok") => ({ role: "tool", tool_call_id: id, content });

/** Spans are named by when they start. */
const span = (at, attributes, parent?) => ({
  traceId: "t",
  spanId: `s${at}`,
  parentSpanId: `s${parent}`,
  startTimeUnixNano: `${1e9 + at}000000000`,
  attributes,
});
const chat = (at, input, output, parent?, tools = [{ name: "look" }]) =>
  span(
    at,
    {
      "gen_ai.input.messages": input,
      "gen_ai.output.messages": output,
      "gen_ai.tool.definitions": tools,
    },
    parent,
  );
const tool = (at, name, args = {}, parent?) =>
  span(
    at,
    {
      "gen_ai.tool.name": name,
      "gen_ai.tool.call.arguments": args,
      "gen_ai.tool.call.result": "ok",
    },
    parent,
  );
const agent = (at, input?, output?, parent?) =>
  span(
    at,
    {
      "gen_ai.operation.name": "invoke_agent",
      "gen_ai.input.messages": input,
      "gen_ai.output.messages": output,
    },
    parent,
  );

function read(...spans) {
  const reader = new ConversationReader();
  for (const one of spans) reader.add(one, 1);
  const found = [...reader.end()];
  return { found, stories: found.map(storyOf), notes: Object.fromEntries(reader.notes) };
}

it("keeps each call once and in order, however history is trimmed, ids are given and spans arrive", () => {
  const run = fc.record({
    names: fc.array(fc.constantFrom("look", "book"), { maxLength: 7 }),
    window: fc.integer({ min: 1, max: 8 }),
    ids: fc.constantFrom("own", "reused", "none"),
    hasToolSpans: fc.boolean(),
    order: fc.array(fc.nat(), { minLength: 20, maxLength: 20 }),
  });
  fc.assert(
    fc.property(run, ({ names, window, ids, hasToolSpans, order }) => {
      const idOf = (at) => ({ own: `c${at}`, reused: "c" })[ids];
      const steps = names.map((name, at) => [calls(name, idOf(at)), result(idOf(at), `r${at}`)]);
      const spans = [...steps, [says("Done.")]].flatMap(([reply], at) => [
        chat(2 * at + 1, [user("Go."), ...steps.slice(0, at).slice(-window).flat()], [reply], 0),
        ...(hasToolSpans && names[at] ? [tool(2 * at + 2, names[at], {}, 0)] : []),
      ]);
      const shuffled = [agent(0, [user("Go.")], [says("Done.")]), ...spans]
        .map((one, at) => [order[at], one])
        .sort(([a], [b]) => a - b)
        .map(([, one]) => one);
      expect(read(...shuffled).stories).toEqual([
        ["user: Go.", ...names.map((name, at) => `${name} {} > r${at}`), "assistant: Done."],
      ]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

const [go, look, seen, done] = [user("Go."), calls("look", "c1"), result("c1"), says("Done.")];
const LOOKED = ["user: Go.", "look {} > ok", "assistant: Done."];
const plain = [chat(2, [go], [look], 0), chat(5, [go, look, seen], [done], 0)];

it.each([
  ["only the agent's and the tools' spans", [agent(0, [go], [done]), tool(1, "look", {}, 0)]],
  ["a graph's whole state as its reply", [agent(0, [go], [go, look, seen, done])]],
  [
    "models' spans with replies only",
    [agent(0, [go], [done]), chat(1, [], [look], 0), tool(2, "look", {}, 0)],
  ],
  ["no replies", [chat(1, [go]), chat(2, [go, look, seen], [done])]],
  ["only what is new in each request", [plain[0], chat(5, [seen], [done])]],
  ["a first try that failed", [chat(1, [go]), ...plain]],
  [
    "each call recorded twice",
    [...plain, chat(3, [go], [look], 2), tool(4, "look"), tool(6, "look", {}, 4), ...plain],
  ],
  ["a router before it", [chat(1, [system("Route."), go], [says("desk")], 0, []), ...plain]],
  [
    "a title after it",
    [
      ...plain,
      chat(6, [system("Name it."), go, look, seen, done, user("A title?")], [says("Looks")], 0, []),
    ],
  ],
  ["a hand-off", [plain[0], chat(5, [system("You are another."), go, look, seen], [done])]],
])("makes one conversation of a trace with %s", (_, spans) => {
  expect(read(...spans).stories).toEqual([LOOKED]);
});

it("keeps apart the runs of one trace, each with its own sub-agent's calls", () => {
  const example = [user("Say hi."), says("Hi.")];
  const run = (at, name) => [
    agent(at),
    chat(at + 2, [...example, user(name)], [calls("ask", `a${at}`)], at),
    tool(at + 4, "ask", {}, at),
    chat(at + 6, [system("Help."), user("Look.")], [calls("look", `l${at}`, { name })], at + 4),
  ];
  const { stories, found, notes } = read(...run(1, "Ann"), ...run(2, "Bob"));
  expect(stories.map((story) => story.slice(2))).toEqual([
    ["user: Ann", "ask {} > ok", 'look {"name":"Ann"} > undefined'],
    ["user: Bob", "ask {} > ok", 'look {"name":"Bob"} > undefined'],
  ]);
  expect(found.map(({ earlier }) => earlier)).toEqual([1, 1]);
  expect(notes).toEqual({
    "model calls beside a conversation, of which only the tool calls are kept": 2,
  });
});

it("takes no call of an earlier turn for one that the application makes now", () => {
  const { stories } = read(
    chat(1, [go, look, seen, done, user("Again.")], [done]),
    tool(2, "look"),
  );
  expect(stories).toEqual([[...LOOKED, "user: Again.", ...LOOKED.slice(1)]]);
});

it("counts the traces and calls that hold nothing to read", () => {
  const made = span(1, {
    "gen_ai.operation.name": "create_agent",
    "gen_ai.system_instructions": "Be brief.",
  });
  expect(read(made, span(2, { "gen_ai.tool.name": "look" }))).toMatchObject({
    found: [],
    notes: {
      "traces that hold no messages, left out": 1,
      "calls in those, which hold no arguments": 1,
    },
  });
});

it("ends on spans that are each other's parents", () => {
  expect(
    read(agent(0, undefined, undefined, 1), agent(1, undefined, undefined, 0), ...plain).stories,
  ).toEqual([LOOKED]);
});
