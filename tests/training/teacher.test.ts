import { collect, type Episode, type Task } from "@detour/core";
import { loadSuite } from "@detour/rollout";
import { evaluate } from "detour";
import { arenaDomains, generatedWorlds } from "detour/domains";
import { generateSets } from "detour/injector";
import { beforeAll, describe, expect, it } from "vitest";

async function lessonsOn(suite: Task[], more = {}) {
  const episodes = new Map<string, Episode>();
  const onEpisode = (episode) => episodes.set(episode.taskId, episode);
  await evaluate({ suite, agent: "teacher", runs: 1, onEpisode, ...more });
  return suite.map((task) => ({ task, ...episodes.get(task.id) }));
}

const SETS = {
  "generated worlds": async () => {
    const domains = [generatedWorlds({ name: "generated" })];
    return (await collect(generateSets({ domains, count: 15, seed: 3 }))).flat();
  },
  "arena-3": async () => {
    const { tasks } = await loadSuite("arena-3", { domains: arenaDomains });
    const sets = ["travel", "irrigation", "ev-trip"].map(
      (name) => tasks.find(({ domain }) => domain.name === name).set,
    );
    return tasks.filter(({ set }) => sets.includes(set));
  },
};

describe.each(Object.keys(SETS))("the teacher on %s", (name) => {
  let lessons: Awaited<ReturnType<typeof lessonsOn>>;
  beforeAll(async () => {
    lessons = await lessonsOn(await SETS[name]());
  });

  it("passes every future, and says why it makes each call", () => {
    expect(lessons.filter(({ outcome }) => outcome !== "pass")).toEqual([]);
    const turns = lessons.flatMap(({ messages }) =>
      messages.filter(({ tool_calls }) => tool_calls),
    );
    const silent = turns.filter(({ content }) => !content);
    expect(
      silent.filter(({ tool_calls }) => !/^report_/.test(tool_calls[0].function.name)),
    ).toEqual([]);
  });

  it("does and says the same in all futures until a result differs", () => {
    for (const { task, messages } of lessons.filter(({ task }) => task.future !== "calm")) {
      const calm = lessons.find((it) => it.task.set === task.set && it.task.future === "calm");
      const parting = messages.find(
        (it, at) => JSON.stringify(it) !== JSON.stringify(calm.messages[at]),
      );
      expect(parting?.role ?? "tool", task.id).toBe("tool");
    }
  });

  it("names no id that it has not been shown", () => {
    const idsIn = (value) => JSON.stringify(value).match(/\b[A-Z]{1,4}-?\d+\b/g) ?? [];
    for (const { messages } of lessons) {
      const seen = new Set<string>();
      for (const message of messages) {
        if (message.role !== "assistant") for (const id of idsIn(message)) seen.add(id);
        else expect(idsIn(message).filter((id) => !seen.has(id))).toEqual([]);
      }
    }
  });

  it("fails each biting and fatal task when blindfolded", async () => {
    const tasks = lessons
      .map(({ task }) => task)
      .filter(({ future }) => /biting|fatal/.test(future));
    const blind = await lessonsOn(tasks, { blindfold: true });
    expect(new Set(blind.map(({ outcome }) => outcome))).toEqual(new Set(["fail"]));
  });
});

it("sets each limit beside the value that it has just read, with a true verdict", async () => {
  const verdicts = [];
  for (const { messages } of await lessonsOn(await SETS["generated worlds"]())) {
    const known = new Map();
    for (const { role, content } of messages) {
      const shown = role === "tool" ? [JSON.parse(content).result].flat() : [];
      for (const record of shown.filter((it) => typeof it === "object"))
        known.set(Object.values(record)[0], record);
      const weighed = role === "assistant" ? (content ?? "").matchAll(/([A-Z]\d+): (.*?)\./g) : [];
      for (const [, id, clauses] of weighed) {
        for (const clause of clauses.split("; ").filter((it) => !/needed$|passed over$/.test(it))) {
          const [, field, value, is, limit, verdict] = /^(\w+) (\w+), (.*) (\w+), (\w+)$/.exec(
            clause,
          );
          const holds = {
            "at most": +value <= +limit,
            "at least": +value >= +limit,
            "must be": value === limit,
          };
          expect([String(known.get(id)[field]), verdict]).toEqual([
            value,
            holds[is] ? "fine" : "fails",
          ]);
          verdicts.push(verdict);
        }
      }
    }
  }
  expect(new Set(verdicts)).toEqual(new Set(["fine", "fails"]));
});

it("gives as its reason a value that it has read, and never a bare notice", async () => {
  const lessons = await lessonsOn(await SETS["generated worlds"]());
  const told = lessons.filter(
    ({ task, messages }) =>
      /biting|fatal/.test(task.future) && /"notices/.test(JSON.stringify(messages)),
  );
  expect(told.length).toBeGreaterThan(0);
  for (const { messages } of told)
    expect(JSON.stringify(messages.findLast(({ tool_calls }) => tool_calls))).toMatch(
      /\d now shows/,
    );
});
