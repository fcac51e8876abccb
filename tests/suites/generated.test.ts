import { join } from "node:path";
import { CONFLICTS, collect, type Task } from "@detour/core";
import { domainOf, verifySet, verifyTask } from "@detour/injector";
import { fuzz } from "@detour/workflows";
import { evaluate } from "detour";
import { generatedWorlds } from "detour/domains";
import { generateSets, generateTasks } from "detour/injector";
import { beforeAll, describe, expect, it } from "vitest";
import { withReversedKeys } from "../support/key-orders.ts";
import { rowsOf } from "../support/rule-trainer.ts";
import { freshFolder } from "../support/run-cli.ts";
import { sampled } from "../support/sweep.ts";

const domain = generatedWorlds({ name: "generated" });
const setsOf = (one = domain, count = 45, more = {}) =>
  collect(generateSets({ domains: [one], count, seed: 7, ...more }));
const toolsOf = (task: Task, of = domain) => Object.keys(domainOf(task, [of]).tools).join();
const score = (suite: Task[], agent, more = {}) => evaluate({ suite, agent, runs: 1, ...more });

describe("generated worlds", () => {
  let sets: Task[][];
  beforeAll(async () => {
    sets = await setsOf();
  });

  it("give each start its own tools, in five shapes that all nine conflicts befall", () => {
    const biting = sets.flat().filter(({ future }) => future === "biting");
    expect(new Set(biting.map((task) => toolsOf(task))).size).toBe(sets.length);
    expect(new Set(biting.map(({ family }) => family)).size).toBe(5);
    expect(new Set(biting.map(({ conflict }) => conflict))).toEqual(new Set(CONFLICTS));
  });

  it.each([[["S1"]], [["T1", "S3", "ST2"]]])(
    "bite with %j in turn, if asked",
    async (conflicts) => {
      const tasks = (await setsOf(domain, 12, { conflicts })).flat();
      expect(tasks.filter(({ future }) => future === "biting").map((it) => it.conflict)).toEqual(
        Array.from({ length: 12 }, (_, at) => conflicts[at % conflicts.length]),
      );
    },
  );

  it("are data in their tasks, which verify with keys in any order", async () => {
    const other = [generatedWorlds({ name: "generated", worlds: 1 })];
    for (const set of sets
      .slice(0, 10)
      .map((tasks) => tasks.map((task) => JSON.parse(withReversedKeys(task))))) {
      expect(await verifySet(set, other)).toBeUndefined();
      for (const task of set) expect(await verifyTask(task, other)).toBeUndefined();
    }
  });

  it("can be solved from what is shown, and only by looking", async () => {
    const some = sampled(sets, 15);
    expect((await score(some.flat(), "replanner")).sets?.passed).toBe(some.length);
    const biting = some.flat().filter(({ future }) => future === "biting");
    expect((await score(biting, "replanner", { blindfold: true })).passed).toBe(0);
    for (const agent of ["stale", "blind", "paranoid", "skittish", "trusting", "quitter"]) {
      expect((await score(some.flat(), agent)).sets?.passed, agent).toBe(0);
    }
  });

  it("have races, which an agent that looks only at the end loses", async () => {
    const races = sets.filter(([first]) => first.family === "reserve").flat();
    expect((await score(races, "latecomer")).sets?.passed).toBe(0);
  });

  it("come as single tasks too, in wording that training never has", async () => {
    const tasks = await collect(
      generateTasks({ domains: [domain], count: 18, seed: 1, split: "suite" }),
    );
    expect((await score(tasks, "replanner")).passed).toBe(18);
    expect((await score(tasks, "stale")).passed).toBe(0);
    const openers = (some: Task[]) => some.map(({ query }) => query.split(" one ")[0]);
    expect(openers(sets.flat())).not.toContain(openers(tasks)[0]);
  });

  it("get recoveries and findings as any domain does, and the findings can be taught", async () => {
    const out = freshFolder();
    const { failed } = await score(sets.slice(0, 2).flat(), "stale", { out: join(out, "run") });
    const recoveries = rowsOf(join(out, "run/recoveries.jsonl"));
    expect(recoveries.filter(({ calls }) => calls)).toHaveLength(failed);
    const { findings } = await fuzz(join(out, "run"), { out: join(out, "found"), threads: 1 });
    expect(findings.map(({ kind }) => kind)).toContain("late");
    const found = rowsOf(join(out, "found/tasks.jsonl"));
    expect((await score(found, "teacher")).failed).toBe(0);
  });

  it("can be as few as is asked", async () => {
    const three = generatedWorlds({ name: "generated", worlds: 3 });
    const tasks = (await setsOf(three, 9)).flat();
    expect(new Set(tasks.map((task) => toolsOf(task, three))).size).toBe(3);
  });

  it("can be large", async () => {
    const tasks = (
      await setsOf(generatedWorlds({ name: "generated-large", size: "large" }), 5)
    ).flat();
    const lengths = [];
    const onEpisode = ({ messages, tools }) =>
      lengths.push(JSON.stringify([messages, tools]).length);
    expect((await score(tasks, "teacher", { onEpisode })).sets?.passed).toBe(5);
    expect(Math.max(...lengths)).toBeGreaterThan(12_000);
  });

  it("refuse a task whose world is malformed, by the field", async () => {
    const [task] = sets[0];
    const goal = { ...task.goal, world: { ...task.goal.world, key: "a b" } };
    await expect(score([{ ...task, goal }], "idle")).rejects.toThrow(/world\.key/);
  });
});
