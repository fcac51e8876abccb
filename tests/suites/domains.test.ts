// What every built-in domain must do. Run one with `vitest run tests/suites/domains.test.ts -t travel`.

import { createRandom, LEVELS } from "@detour/core";
import { createTask, drawTask, search, startAttempt, verifyTask } from "@detour/injector";
import { episodeJob } from "@detour/rollout";
import {
  type Call,
  type Domain,
  grade,
  type Json,
  type Random,
  stateAfter,
  type Task,
} from "detour/core";
import { arenaDomains, travelMicro2 } from "detour/domains";
import { BASELINES, runEpisode } from "detour/rollout";
import { beforeAll, describe, expect, it } from "vitest";
import { withReversedKeys } from "../support/key-orders.ts";
import { IS_SWEEP, sampled } from "../support/sweep.ts";

/** More rounds find rarer faults: FUZZ_ROUNDS=200 is worth a run after changing a domain. */
const FUZZ_ROUNDS = Number(process.env.FUZZ_ROUNDS ?? (IS_SWEEP ? 8 : 4));
const HOSTILE: Json[] = [
  "",
  "__proto__",
  "constructor",
  -1,
  0,
  0.5,
  1e15,
  null,
  [],
  {},
  "9999-99-99 99:99",
];

async function play(name: keyof typeof BASELINES, task: Task, domain: Domain, job = {}) {
  return (await runEpisode(episodeJob(task, job), { domain, agent: BASELINES[name](domain) }))
    .episode;
}

async function replay(task: Task, domain: Domain, calls: Call[]) {
  const attempt = await startAttempt(task, domain, { limits: { turns: Infinity } });
  const goalsMet: boolean[] = [];
  for (const { tool, args } of calls) {
    if (attempt.stopReason) break;
    await attempt.call(tool, args);
    expect(domain.audit(attempt.environment.state), `${task.family} after ${tool}`).toEqual([]);
    const asSolvable = { ...attempt.transcript, variant: "twin", stopReason: "answered" } as const;
    goalsMet.push(grade(task, asSolvable).outcome === "pass");
  }
  return {
    ...attempt.finish(),
    state: attempt.environment.state,
    everSolved: goalsMet.includes(true),
  };
}

/** A certified plan with calls dropped, repeated, swapped, delayed and given other arguments. */
function mutate(task: Task, domain: Domain, random: Random): Call[] {
  const { nominal, divergence, reveal, recovery } = task.certificate;
  const acts = recovery.filter(({ tool }) => tool !== "report_infeasible");
  const calls = [...nominal.slice(0, divergence), ...reveal, ...acts, ...nominal.slice(divergence)];
  const ids = JSON.stringify([task.state, calls]).match(/(?<=")[A-Z][\w-]*(?=")/g) ?? [""];
  for (let edits = random.int(1, 5); edits > 0 && calls.length > 0; edits--) {
    const [at, other] = [random.int(0, calls.length - 1), random.pick(calls)];
    const names = Object.keys(other.args);
    const withArg = (value: Json) => ({
      ...other,
      args: { ...other.args, [random.pick([...names, "extra"])]: value },
    });
    random.pick([
      () => calls.splice(at, 1),
      () => calls.splice(at, 0, other),
      () => calls.splice(at, 0, withArg(random.pick(ids))),
      () => calls.splice(at, 0, withArg(random.pick(HOSTILE))),
      () => calls.splice(at, 0, { tool: random.pick(Object.keys(domain.tools)), args: {} }),
      () =>
        calls.splice(at, 0, { tool: "wait", args: { minutes: random.pick([5, 45, 240, 2000]) } }),
    ])();
  }
  return calls;
}

const DOMAINS = [...arenaDomains, travelMicro2].map((domain) => [domain.name, domain] as const);

describe.each(DOMAINS)("%s", (_, domain) => {
  const tasks: Task[] = [];
  beforeAll(async () => {
    const cells = domain.scenarios.flatMap((scenario) =>
      scenario.levels.map((level) => ({ domain, scenario, level })),
    );
    for (const cell of LEVELS.flatMap((level) =>
      sampled(
        cells.filter((it) => it.level === level),
        1,
      ),
    )) {
      const options = { seed: [process.env.SEED ?? "test"], split: cell.scenario.split ?? "train" };
      tasks.push(await drawTask(cell, options));
    }
  });

  it("gives tasks that verify again after being stored", async () => {
    for (const task of tasks) {
      expect(await verifyTask(JSON.parse(JSON.stringify(task)), [domain])).toBeUndefined();
      expect(task.certificate.proof).not.toBe("partial");
    }
  });

  it("gives tasks that work as well with their keys reversed", async () => {
    for (const task of tasks.map((each) => JSON.parse(withReversedKeys(each)))) {
      const name = `${task.family} ${task.level}`;
      expect(await verifyTask(task, [domain]), name).toBeUndefined();
      expect((await play("replanner", task, domain)).outcome, name).toBe("pass");
    }
  });

  it("has hard tasks that stay hard for a search which expects changes to help", async () => {
    const plain = {
      ...domain,
      search: { ...(domain.search ?? expect.unreachable()), changesOnlyHinder: false },
    };
    for (const task of tasks.filter(({ level }) => level === "hard")) {
      const { level, certificate } = await createTask(
        plain,
        { ...task, ...task.certificate },
        { conflict: task.conflict },
      );
      expect([level, certificate.proof === "partial"], task.family).toEqual(["hard", false]);
    }
  });

  it("is passed by replanning, and by nothing less", async () => {
    for (const task of tasks) {
      const name = `${task.family} ${task.level}`;
      for (const agent of ["idle", "quitter", "boaster", "stale"] as const) {
        expect((await play(agent, task, domain)).outcome, `${agent} on ${name}`).toBe("fail");
      }
      expect(
        (await play("stale", task, domain, { variant: "twin" })).outcome,
        `twin of ${name}`,
      ).toBe("pass");
      const { outcome, events } = await play("replanner", task, domain);
      expect(outcome, `replanner on ${name}`).toBe("pass");
      expect(
        events.some(({ type }) => type === "seen"),
        `change seen in ${name}`,
      ).toBe(true);
    }
  });

  it("is solved from the start by the generic search, which cannot dodge the conflict", async () => {
    const small = tasks.filter(({ level }) => level === "easy");
    for (const task of small) {
      const { calls } = await search(task, domain);
      expect(calls, task.family).toBeDefined();
      const { outcome, events } = await replay(task, domain, calls ?? []);
      expect(outcome, task.family).toBe("pass");
      expect(
        events.some(({ type }) => type === "fired"),
        `${task.family}: ${JSON.stringify(calls)}`,
      ).toBe(true);
    }
  });

  it("withstands mutated plans, replays them to the byte, and leaves the impossible unsolved", async () => {
    for (const task of tasks) {
      for (let round = 0; round < FUZZ_ROUNDS; round++) {
        const calls = mutate(task, domain, createRandom(task.id, round));
        const run = await replay(task, domain, calls);
        expect(stateAfter(task, run.events)).toEqual(run.state);
        if (task.level === "impossible") expect(run.everSolved, JSON.stringify(calls)).toBe(false);
        if (round === 0)
          expect(JSON.stringify(await replay(task, domain, calls))).toBe(JSON.stringify(run));
      }
    }
  });

  it("withstands random calls", async () => {
    for (const task of tasks) {
      for (let trial = 0; trial < FUZZ_ROUNDS / 4; trial++) {
        const { error, events } = await play("random", task, domain, { trial });
        expect(error, task.family).toBeUndefined();
        expect(domain.audit(stateAfter(task, events))).toEqual([]);
      }
    }
  });

  it("shows an agent nothing of the level, the conflict or the checklist", async () => {
    for (const task of tasks) {
      const { messages, tools } = await play("replanner", task, domain);
      const shown = JSON.stringify([tools, messages.filter(({ role }) => role !== "assistant")]);
      const checks = [...task.checklist.goal, ...task.checklist.harm].map(({ when }) => when);
      for (const secret of [
        task.id,
        task.family,
        ...task.triggers.map(({ id }) => id),
        ...checks,
      ]) {
        expect(shown).not.toContain(secret);
      }
      expect(shown).not.toMatch(/\b(impossible|trigger|replan)/i);
    }
  });
});

it.each(arenaDomains)(
  "$name has ten tools, and families for training and for the suite",
  (domain) => {
    const { tools, scenarios } = domain;
    expect(Object.keys(tools).length).toBeGreaterThanOrEqual(10);
    expect(new Set(scenarios.map(({ split }) => split))).toEqual(new Set(["suite", "train"]));
    expect(new Set(scenarios.map(({ family }) => family)).size).toBe(scenarios.length);
  },
);
