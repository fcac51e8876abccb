// What RL practises on, with a policy of rules whose skill is known for each task.
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRandom } from "@detour/core";
import { readTrainingConfig, train } from "detour/workflows";
import { expect, test } from "vitest";
import { fewQueries } from "../support/curation-run.ts";
import { ableModel } from "../support/micro-suite.ts";
import { rowsOf, ruleTrainer } from "../support/rule-trainer.ts";
import { freshFolder } from "../support/run-cli.ts";

/** By the weights' name, the future in which they give up half the time, once its change has shown. */
const weakness = (name: string) => (/^rl-step-[2-9]/.test(name) ? "harmless" : "biting");

async function practise(rl: object) {
  const [path, out] = ["config.yaml", "run"].map((name) => join(freshFolder(), name));
  const written = {
    queries: [fewQueries()],
    curation: { size: 20 },
    tasks: { train: 96, validation: 4, test: 4 },
    policy: { model: "rules" },
    select: { rollouts: 4 },
    rl: { steps: 4, validateEvery: 2, tasksPerStep: 12, groupSize: 2, staleness: 0, ...rl },
  };
  writeFileSync(path, JSON.stringify(written));
  let models: Promise<Record<string, Awaited<ReturnType<typeof ableModel>>>>;
  const learn = async () => {
    const tasks = rowsOf(join(out, "round-1/tasks.jsonl"));
    const of = (future) => ableModel(tasks.filter((task) => task.future !== future));
    return { all: await of(), biting: await of("biting"), harmless: await of("harmless") };
  };
  const trainer = ruleTrainer(async ({ messages, seed }, { name }) => {
    models ??= learn();
    const slips = createRandom(seed).chance(0.5);
    const reply = (await models)[slips ? weakness(name) : "all"].next(messages);
    return reply.role ? reply : { content: "I am lost." };
  });
  const run = () => readTrainingConfig(path).then((config) => train({ config, trainer, out }));
  const summary = await run();
  const tasks = new Map(rowsOf(join(out, "round-1/tasks.jsonl")).map((task) => [task.id, task]));
  const folder = join(out, "round-1/rl");
  const played = (name: string) => rowsOf(join(folder, "rollouts", name, "episodes.jsonl"));
  const futures = (step: number) =>
    played(`step-${step}`).map(({ taskId }) => tasks.get(taskId).future);
  return { summary, folder, played, futures, run, curve: summary.stages.at(-1).curve };
}

const shareOf = (future: string, all: string[]) =>
  all.filter((it) => it === future).length / all.length;

test("it chooses with the policy that it starts from, and again as that changes", async () => {
  const { futures, summary, run } = await practise({ tasksPerStep: 6, refills: 0 });
  expect(shareOf("biting", [...futures(1), ...futures(2)])).toBeGreaterThan(0.4);
  expect(shareOf("biting", [...futures(3), ...futures(4)])).toBeLessThan(0.25);
  expect(shareOf("harmless", [...futures(3), ...futures(4)])).toBeGreaterThan(0.4);
  expect((await run()).stages).toEqual(summary.stages);
});

test("it plays more tasks in the place of groups that tie", async () => {
  const [plain, refilled] = [await practise({ refills: 0 }), await practise({ refills: 3 })];
  const useful = ({ curve }) => curve.reduce((sum, it) => sum + it.groups - it.tiedGroups, 0);
  expect(readdirSync(join(plain.folder, "rollouts"))).toHaveLength(4);
  expect(existsSync(join(refilled.folder, "rollouts/step-1-refill-1"))).toBe(true);
  expect(useful(refilled)).toBeGreaterThan(1.3 * useful(plain));
});

test("a branched group shares its turns up to the change, and only the later ones are trained on", async () => {
  const { played, folder } = await practise({ branchShare: 1, steps: 1, refills: 0 });
  const episodes = new Map(played("step-1").map((episode) => [episode.id, episode]));
  const [{ rollouts }] = rowsOf(join(folder, "batches/000001.json"));
  expect(rollouts.length).toBeGreaterThan(0);
  for (const { id, samples } of rollouts) {
    const { events, messages } = episodes.get(id);
    const cue = events.findLast(
      (it, at) => it.type === "call" && at < events.findIndex(({ type }) => type === "fired"),
    );
    // This policy's prompt is the number of messages that it was given.
    expect(samples[0].ids[0]).toBe(cue.message + 1);
    expect(messages.length).toBeGreaterThan(cue.message + 1);
  }
});
