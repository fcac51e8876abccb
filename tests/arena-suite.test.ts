import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CONFLICTS, LEVELS } from "@detour/core";
import { domainOf, recipesOf } from "@detour/injector";
import { episodeJob } from "@detour/rollout";
import { verifySuite } from "@detour/workflows";
import { evaluate } from "detour";
import { diagnose } from "detour/arena";
import type { Domain, Planner } from "detour/core";
import { arenaDomains } from "detour/domains";
import { BASELINES, runEpisode } from "detour/rollout";
import { loadSuite } from "detour/workflows";
import { describe, expect, it } from "vitest";
import { withSortedKeys } from "./key-orders.ts";
import { freshFolder } from "./run-cli.ts";

const suite = await loadSuite("arena");

function withoutCheckpoints(domain: Domain): Domain {
  const planner: Planner = async (senses) => {
    const plan = await (domain.planner ?? expect.unreachable())(senses);
    return async () => {
      const made = await plan();
      return "steps" in made ? { steps: (perform) => made.steps(perform, () => {}) } : made;
    };
  };
  return { ...domain, planner };
}

describe("the arena suite", () => {
  it("is the one that its version names", () => {
    expect([suite.version, suite.hash]).toEqual([1, "12a168af6f042ab1"]);
  });

  it("certifies in full, with the paper's levels and no partial proof", async () => {
    const { byLevel, byProof, byDomain, rejected } = await verifySuite("arena");
    expect(rejected).toEqual([]);
    expect(byLevel).toEqual({ easy: 71, medium: 67, hard: 59, impossible: 30 });
    expect(byProof.partial).toBeUndefined();
    expect(Object.keys(byDomain)).toHaveLength(8);
  });

  it.each(CONFLICTS)("has %s 17 times, in three domains", (conflict) => {
    const tasks = suite.tasks.filter((task) => task.conflict === conflict);
    expect(tasks.length).toBeGreaterThanOrEqual(17);
    expect(new Set(tasks.map(({ domain }) => domain.name)).size).toBeGreaterThanOrEqual(3);
  });

  it("leaves training other families, for every conflict at every level", () => {
    const training = recipesOf({ domains: arenaDomains });
    const cells = new Set(training.map(({ scenario, level }) => scenario.conflict + level));
    expect(cells.size).toBe(CONFLICTS.length * LEVELS.length);
    const families = training.map(({ domain, scenario }) => `${domain.name} ${scenario.family}`);
    expect(
      suite.tasks.filter(({ domain, family }) => families.includes(`${domain.name} ${family}`)),
    ).toEqual([]);
  });

  it("fails an agent that checks only when it has finished, on the hard tasks alone", async () => {
    const passed = { easy: 0, medium: 0, hard: 0, impossible: 0 };
    const modes: string[] = [];
    for (const task of suite.tasks) {
      const domain = domainOf(task, arenaDomains);
      const agent = BASELINES.replanner(withoutCheckpoints(domain));
      const { episode } = await runEpisode(episodeJob(task), { domain, agent });
      passed[task.level] += Number(episode.outcome === "pass");
      modes.push(diagnose(episode)?.mode ?? "");
    }
    expect(passed).toEqual({ easy: 71, medium: 67, hard: 3, impossible: 30 });
    expect(modes.filter((mode) => mode === "stale_state").length).toBeGreaterThan(59 / 2);
  });

  it.each([
    ["idle", "dynamic", 0],
    ["quitter", "dynamic", 0],
    ["boaster", "dynamic", 0],
    ["random", "dynamic", 0],
    ["stale", "dynamic", 0],
    ["stale", "twin", 227],
    ["replanner", "dynamic", 227],
  ])("lets %s pass, of the %s tasks, %d", async (agent, variant, passed) => {
    expect(await evaluate({ agent, variant, runs: 1 })).toMatchObject({ passed, coverage: 1 });
  });
});

it("certifies the arena suite in full with its keys sorted", async () => {
  const path = join(freshFolder(), "tasks.jsonl");
  writeFileSync(path, suite.tasks.map(withSortedKeys).join("\n"));
  expect(await verifySuite(path)).toMatchObject({ certified: 227, rejected: [] });
});
