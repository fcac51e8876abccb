// What costs a play or a search is tested on a sample. scripts/bench/suites.ts takes every task.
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
import { withSortedKeys } from "../support/key-orders.ts";
import { freshFolder } from "../support/run-cli.ts";

const suite = await loadSuite("arena");
const sample = suite.tasks.filter((_, at) => at % 7 === 0);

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

  it("has the paper's levels", () => {
    const counts = LEVELS.map((name) => suite.tasks.filter(({ level }) => level === name).length);
    expect(counts).toEqual([71, 67, 59, 30]);
  });

  it("certifies with no partial proof, whatever the order of its keys", async () => {
    const path = join(freshFolder(), "tasks.jsonl");
    writeFileSync(path, sample.map(withSortedKeys).join("\n"));
    const { byProof, byDomain, rejected } = await verifySuite(path);
    expect([rejected, byProof.partial]).toEqual([[], undefined]);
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
    const failed: { level: string; mode?: string }[] = [];
    for (const task of sample) {
      const domain = domainOf(task, arenaDomains);
      const agent = BASELINES.replanner(withoutCheckpoints(domain));
      const { episode } = await runEpisode(episodeJob(task), { domain, agent });
      if (episode.outcome !== "pass") failed.push({ ...task, mode: diagnose(episode)?.mode });
    }
    const hard = sample.filter(({ level }) => level === "hard");
    expect(failed.filter(({ level }) => level !== "hard")).toEqual([]);
    expect(failed.filter(({ mode }) => mode === "stale_state").length).toBeGreaterThan(
      hard.length / 2,
    );
  });

  it.each([
    ["idle", "dynamic", 0],
    ["quitter", "dynamic", 0],
    ["boaster", "dynamic", 0],
    ["random", "dynamic", 0],
    ["stale", "dynamic", 0],
    ["stale", "twin", 33],
    ["replanner", "dynamic", 33],
  ])("lets %s pass, of the %s tasks, %d", async (agent, variant, passed) => {
    expect(await evaluate({ suite: sample, agent, variant, runs: 1 })).toMatchObject({
      passed,
      coverage: 1,
    });
  });
});
