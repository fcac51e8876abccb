import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { collect } from "@detour/core";
import { readEpisodes } from "@detour/rollout";
import { fuzz, importRun } from "@detour/workflows";
import { expect, it } from "vitest";
import { freshFolder, ROOT } from "../support/run-cli.ts";

const user = { role: "user", content: "Open it." };
const last = { role: "assistant", content: "Done." };
const args = { door: 1 };
const calling = (call) => ({
  role: "assistant",
  content: null,
  tool_calls: [{ id: "c", ...call }],
});
const result = { role: "tool", tool_call_id: "c", content: "open" };
const flat = [user, calling({ name: "open", arguments: JSON.stringify(args) }), result, last];
const said = (role, ...parts) => ({ role, parts });
const text = (key, value) => ({ key, value: { stringValue: JSON.stringify(value) } });
const opening = [said("user", { type: "text", content: "Open it." })];
const call = said("assistant", { type: "tool_call", id: "c", name: "open", arguments: args });
const answer = said("tool", { type: "tool_call_response", id: "c", response: "open" });
const span = (end, ...attributes) => ({ traceId: "t", endTimeUnixNano: String(end), attributes });

async function importOne(record, options) {
  const folder = freshFolder();
  const [path, out] = [join(folder, "theirs.json"), join(folder, "run")];
  writeFileSync(path, JSON.stringify(record));
  await importRun(path, { out, ...options });
  return { out, episodes: await collect(readEpisodes(out)) };
}

it.each([
  [
    "tau2-bench",
    {
      simulations: [
        {
          task_id: "1",
          trial: 0,
          reward_info: { reward: 1 },
          messages: [
            user,
            { role: "user", tool_calls: [{ id: "u", name: "knock", arguments: {} }] },
            { role: "tool", id: "u", requestor: "user", content: "knocked" },
            calling({ name: "open", arguments: args }),
            { role: "tool", id: "c", requestor: "assistant", content: "open", error: false },
            last,
          ],
        },
      ],
    },
  ],
  [
    "inspect",
    {
      samples: [
        {
          id: 1,
          epoch: 1,
          scores: { match: { value: "C" } },
          messages: [user, calling({ function: "open", arguments: args }), result, last],
        },
      ],
    },
  ],
  ["verifiers", { example_id: 1, prompt: [user], completion: flat.slice(1), reward: 1 }],
  [
    "verifiers",
    {
      traces: [
        {
          ok: true,
          task: { data: { prompt: "Open it." } },
          rewards: { a: { score: 1, weight: 0.5 }, b: { score: 0.5 }, c: null },
          nodes: [
            { message: user },
            { parent: 0, message: { role: "assistant", content: "A branch that was left." } },
            { parent: 0, message: flat[1] },
            { parent: 2, message: result },
            { parent: 3, message: last },
          ],
        },
      ],
    },
  ],
  [
    "otel",
    {
      resourceSpans: [
        {
          scopeSpans: [
            {
              spans: [
                span(
                  2,
                  text("gen_ai.input.messages", [...opening, call, answer]),
                  text("gen_ai.output.messages", [
                    said("assistant", { type: "text", content: "Done." }),
                  ]),
                ),
                span(
                  1,
                  text("gen_ai.input.messages", opening),
                  text("gen_ai.output.messages", [call]),
                ),
                span(3, { key: "reward", value: { intValue: "1" } }),
              ],
            },
          ],
        },
      ],
    },
  ],
])("imports the results of %s", async (format, record) => {
  const { episodes } = await importOne(record, { format });
  expect(episodes).toMatchObject([{ outcome: "pass" }]);
  const [{ messages, events }] = episodes;
  expect(messages.map(({ content }) => content || null)).toEqual([
    "Open it.",
    null,
    "open",
    "Done.",
  ]);
  expect(events.filter(({ type }) => type === "call")).toMatchObject([
    { tool: "open", args, ok: true },
  ]);
});

it("replays a conversation in a world, under other ids, and fuzzes it", async () => {
  const id = "0c7b5a52-6a0e-4d55-9b0f-0d8f2f6a1c11";
  const order = {
    item: "lamp",
    price: 30,
    placed: "2026-01-05T10:00:00.000001+00:00",
    refunds: [],
  };
  const messages = [
    { role: "user", content: "Refund the lamp in full." },
    calling({ function: { name: "list_orders", arguments: {} } }),
    { ...result, content: JSON.stringify({ [id]: order }) },
    calling({ function: { name: "refund", arguments: { order_id: id, amount: 30 } } }),
    { ...result, content: "{}" },
    last,
  ];
  const world = join(ROOT, "examples/worlds/shop.yaml");
  const { out, episodes } = await importOne({ messages }, { format: "openai", world });
  expect(episodes).toMatchObject([{ taskId: "refund", outcome: "pass" }]);
  expect(await fuzz(out, { world, out: `${out}-fuzz` })).toMatchObject({
    episodesWithBlindSpots: 1,
  });
});
