import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { collect } from "@detour/core";
import { readEpisodes } from "@detour/rollout";
import { fuzz, importRun } from "@detour/workflows";
import { expect, it } from "vitest";
import { freshFolder, ROOT, runCli } from "../support/run-cli.ts";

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

async function importOne(record, options) {
  const folder = freshFolder();
  const [path, out] = [join(folder, "theirs.json"), join(folder, "run")];
  writeFileSync(path, JSON.stringify(record));
  await importRun(path, { out, ...options });
  return { out, episodes: await collect(readEpisodes(out)) };
}

const sample = (value, more = {}) => ({
  id: 1,
  epoch: 1,
  messages: flat,
  scores: { first: { value }, second: { value: "I" } },
  ...more,
});
const trace = (rewards, more = {}) => ({
  ok: true,
  task: { key: "k" },
  nodes: flat.map((message, at) => ({ parent: at > 0 ? at - 1 : null, message })),
  rewards,
  ...more,
});

it.each([
  [
    "Inspect's letters and words",
    ["C", "P", "I", "N", "Yes", "no", true, "0.25", "B"].map((it) => sample(it)),
    {},
    [1, 0.5, 0, 0, 1, 0, 1, 0.25, null],
  ],
  [
    "Inspect's lists and maps",
    [["C", "I"], { a: "C", b: 1 }, { a: 1, b: null }].map((it) => sample(it)),
    {},
    [0.5, 1, null],
  ],
  [
    "a part of a score, which a sample may lack",
    [sample({ a: "P", b: 300 }), sample(1)],
    { rewardField: "scores.first.a" },
    [0.5, null],
  ],
  ["scores out of ten", [10, 7, -1].map((it) => sample(it)), { maxReward: 10 }, [1, 0.7, 0]],
  ["a sample that broke off", [sample("I", { error: { message: "Timeout" } })], {}, [null]],
  [
    "verifiers' weights",
    [
      trace({ right: { score: 1 }, neat: { score: 1, weight: 0.2 }, unused: null }),
      trace({ right: { score: 0 }, neat: { score: 1 } }),
      trace({ right: { score: 0 }, long: { score: 1, weight: -0.1 } }),
      trace({ right: { score: 0 } }, { ok: false }),
    ],
    {},
    [1, 0.5, 0, null],
  ],
  [
    "an episode with a judge",
    [
      {
        ok: true,
        traces: [trace({ right: { score: 1 } }), trace({}, { agent: { trainable: false } })],
      },
    ],
    {},
    [1],
  ],
  [
    "an old row with an error",
    [
      {
        example_id: 0,
        prompt: [user],
        completion: null,
        reward: 0,
        error: { error: "ModelError" },
      },
    ],
    {},
    [null],
  ],
  [
    "a span's attribute",
    [{ traceId: "t", spanId: "s", attributes: { reward: 1, "gen_ai.input.messages": flat } }],
    {},
    [1],
  ],
  [
    "a score of Langfuse's",
    [{ id: "t", input: flat, observations: [], scores: [{ name: "right", value: 1 }] }],
    { rewardField: "right" },
    [1],
  ],
  [
    "LangSmith's feedback",
    [
      {
        id: "r",
        run_type: "chain",
        inputs: { messages: flat },
        feedback_stats: { right: { n: 2, avg: 0.5 } },
      },
    ],
    { rewardField: "scores.right" },
    [0.5],
  ],
])("grades by %s", async (_, records, options, rewards) => {
  const numbered = records.map((record, at) =>
    "epoch" in record ? { ...record, epoch: at } : record,
  );
  const { episodes } = await importOne(numbered, options);
  expect(episodes.map(({ reward }) => reward)).toEqual(rewards);
});

it("refuses a field that no record has, and names those that they have", async () => {
  await expect(importOne([sample("C")], { rewardField: "grade" })).rejects.toThrow(
    /record 1: It has no grade. Found task_id, .*scores/,
  );
});

it("says which format it took, and all that it left out", async () => {
  const messages = [
    user,
    { role: "user", tool_calls: [{ id: "u", name: "knock", arguments: {} }] },
    { role: "tool", id: "u", requestor: "user", content: "knocked" },
    calling({ name: "open", arguments: args }),
    calling({ name: "refund", arguments: "{" }),
    { role: "assistant", content: '<tool_call>{"name": "open"}</tool_call>' },
  ];
  const folder = freshFolder();
  const results = { simulations: [{ task_id: "1", reward_info: { reward: 7 }, messages }] };
  writeFileSync(join(folder, "a.json"), JSON.stringify(results));
  const world = join(ROOT, "examples/worlds/shop.yaml");
  const { stdout } = await runCli(["import", "a.json", "--world", world, "--out", "run"], {
    cwd: folder,
  });
  expect(stdout.split("\n\n")[0].split("\n")).toEqual([
    "Read a.json as tau2-bench. Conversations: 1. Calls: 2.",
    "  calls that the simulated user made, left out: 1",
    "  calls with no recorded result: 2",
    "  replies that seem to have a call in their text, kept as text: 1",
    "  calls of open, which the world does not offer: 1",
    "  calls whose arguments are no JSON object, not made again: 1",
  ]);
});

it("names the switch for content, where spans hold none", async () => {
  const span = { traceId: "t", spanId: "s", attributes: { "gen_ai.operation.name": "chat" } };
  await expect(importOne([span])).rejects.toThrow(/hold no messages.*CAPTURE_MESSAGE_CONTENT/);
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
