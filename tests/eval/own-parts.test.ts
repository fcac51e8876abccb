// Everything here comes from the package's public names.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scoreRun } from "@detour/workflows";
import {
  connectDomain,
  connectTool,
  evaluate,
  type Model,
  type TaskKind,
  type Trainer,
} from "detour";
import { baseTaskSchema, stateAfter } from "detour/core";
import { readEpisodes } from "detour/rollout";
import { readTrainingConfig, train } from "detour/workflows";
import { expect, test } from "vitest";
import { z } from "zod";
import { freshFolder } from "../support/run-cli.ts";

/** An environment with an instance for each episode: a lamp, which counts how many are on loan. */
function lamps() {
  const count = { open: 0, most: 0, closed: 0 };
  const domain = connectDomain({
    name: "lamps",
    tools: {
      set_lamp: connectTool({
        kind: "write",
        description: "Set the lamp's colour.",
        input: z.object({ colour: z.string() }),
        run: ({ colour }, lamp) => lamp.reset({ colour }),
      }),
    },
    open() {
      count.most = Math.max(count.most, ++count.open);
      let state = {};
      return {
        reset: (next) => (state = next),
        read: () => state,
        patch: () => {},
        async close() {
          await new Promise((resolve) => setTimeout(resolve, 5));
          [count.open, count.closed] = [count.open - 1, count.closed + 1];
        },
      };
    },
  });
  return { domain, count };
}

const lampKind: TaskKind = {
  name: "lamp",
  schema: baseTaskSchema.extend({ colour: z.string() }),
  start: ({ query }) => ({
    query,
    state: {},
    time: { start: "2027-01-01T09:00:00Z", zone: "UTC" },
  }),
  grade({ colour }, { events }) {
    const holds = stateAfter({ state: {} }, events).colour === colour;
    const checks = [{ kind: "goal", name: "the colour is right", holds }];
    return { outcome: holds ? "pass" : "fail", reward: Number(holds), checks };
  },
};

const lampTasks = (split: string, count: number) =>
  Array.from({ length: count }, (_, at) => ({
    format: 1,
    kind: "lamp",
    id: `${split}-${at}`,
    domain: { name: "lamps", version: 1 },
    query: `Set lamp ${split}-${at} to my colour.`,
    colour: "teal",
  }));

const call = (name: string, args: object) => ({
  tool_calls: [{ function: { name, arguments: JSON.stringify(args) } }],
});

/** It asks for the colour, but only if the system prompt tells it to. */
const teacher: Model = {
  name: "asker",
  async complete({ messages }) {
    if (!messages[0].content.includes("Always ask")) return { message: { content: "No." } };
    const told = messages.at(-1).content.match(/It is (\w+)/)?.[1];
    if (messages.length === 2) return { message: call("ask_user", { question: "Which colour?" }) };
    return { message: told ? call("set_lamp", { colour: told }) : { content: "Done." } };
  },
};
const user: Model = {
  name: "owner",
  complete: async ({ messages }) => ({
    message: { content: /Done/.test(messages.at(-1).content) ? "[END]" : "It is teal." },
  }),
};
const system = "Always ask the owner.";

/** Its weights are a table of the reply to give at each length of history. */
const tableTrainer: Trainer = {
  async train(job) {
    const table = {};
    for await (const batch of job.batches()) {
      for (const { messages } of batch.conversations ?? []) {
        for (const [at, message] of messages.entries()) table[at] = message;
      }
      const steps = batch.steps.map(({ learningRate }) => ({ loss: 0, learningRate, tokens: 1 }));
      await job.commit(steps, async (folder) => {
        writeFileSync(join(folder, "table.json"), JSON.stringify(table));
      });
    }
  },
  async serve() {
    let table = {};
    return {
      async load({ path }) {
        table = path === "table" ? {} : JSON.parse(readFileSync(join(path, "table.json"), "utf8"));
      },
      model: () => ({
        name: "table",
        complete: async ({ messages }) => ({
          message: table[messages.length] ?? { content: "Done." },
          tokens: { promptIds: [1], completionIds: [2], logprobs: [0] },
        }),
      }),
      stop: async () => {},
    };
  },
};

test("a model, an environment and a kind of task of one's own are evaluated side by side", async () => {
  const [{ domain, count }, out] = [lamps(), freshFolder()];
  const own = { domains: [domain], kinds: [lampKind] };
  const suite = lampTasks("test", 6);
  const result = await evaluate({ ...own, suite, agent: teacher, user, system, runs: 1, out });
  expect(result).toMatchObject({ agent: "asker", user: "owner", judge: "lamp", passAt1: 1 });
  expect(count.most).toBeGreaterThan(1);
  expect(count.open).toBe(0);
  expect((await evaluate({ ...own, suite, agent: teacher, user, runs: 1 })).passAt1).toBe(0);
  // Without the kind's code, the stored grades stand.
  for (const given of [own, {}]) expect(await scoreRun(out, given)).toMatchObject({ passAt1: 1 });
});

async function trainOnLamps(rl: object) {
  const [{ domain, count }, folder] = [lamps(), freshFolder()];
  for (const split of ["train", "validation", "test"]) {
    const lines = lampTasks(split, 6).map((task) => JSON.stringify(task));
    writeFileSync(join(folder, `${split}.jsonl`), lines.join("\n"));
  }
  const written = {
    tasks: { train: "train.jsonl", validation: "validation.jsonl", test: "test.jsonl" },
    policy: { model: "table" },
    rl,
    system,
  };
  writeFileSync(join(folder, "config.yaml"), JSON.stringify(written));
  const config = { ...(await readTrainingConfig(join(folder, "config.yaml"))), teacher, user };
  const out = join(folder, "run");
  const summary = await train({
    config,
    trainer: tableTrainer,
    domains: [domain],
    kinds: [lampKind],
    out,
  });
  return { summary, out, count };
}

test("a trainer of one's own learns, with a system prompt and a model as user", async () => {
  const { summary, out, count } = await trainOnLamps({ steps: 2, tasksPerStep: 2, groupSize: 2 });
  expect(summary.stages.map(({ passAt1 }) => passAt1).slice(0, 3)).toEqual([0, 1, 1]);
  const { value: episode } = await readEpisodes(out).next();
  expect(episode.messages[0].content).toContain(system);
  expect(episode.messages[3].content).toContain("It is teal.");
  expect(count.open).toBe(0);
});

test("a run can do without RL, and its policy has a card that names no path", async () => {
  const { summary, out } = await trainOnLamps({ steps: 0 });
  expect(summary.stages.map(({ name }) => name)).toEqual(["base", "seed-sft", "sft-update"]);
  expect(summary.policy.rlGain).toBeUndefined();
  const card = readFileSync(join(summary.policy.path, "README.md"), "utf8");
  expect(card).toMatch(/^base_model: "table"$/m);
  expect(card).toMatch(/^\| seed-sft \| \d+ \| 100\.0% \|/m);
  expect(card).not.toContain(out);
});
