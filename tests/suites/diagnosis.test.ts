import { collect } from "@detour/core";
import { episodeJob } from "@detour/rollout";
import { builtInDomains } from "@detour/workflows";
import { diagnose } from "detour/arena";
import { generateTasks } from "detour/injector";
import { BASELINES, runEpisode } from "detour/rollout";
import { expect, test } from "vitest";
import { CULPRITS } from "../support/failure-mode-agents.ts";

/** With DIAGNOSIS_TASKS set, it draws other tasks, and prints each domain's counts. */
const TASKS = Number(process.env.DIAGNOSIS_TASKS ?? 12);
const SEED = `diagnosis of ${TASKS}`;

/** How many failures are named rightly, and how many there are, by the number of tasks. */
const FIGURES: Record<number, number[]> = { 12: [182, 182], 60: [956, 956] };
const tally = { right: 0, total: 0 };

// The agents that commit each failure take one planner for a whole domain, which generated worlds lack.
const withPlanners = builtInDomains.filter(({ planner, scenarios }) => planner && scenarios.length);

test.for(withPlanners.map((domain) => [domain.name, domain] as const))(
  "in %s, each failure mode is named with its turn, and replanner commits none",
  async ([name, domain]) => {
    const tasks = await collect(generateTasks({ domains: [domain], count: TASKS, seed: SEED }));
    const committed = new Map<string, number>();
    const wrong: string[] = [];
    for (const task of tasks) {
      for (const { name: culprit, mode, make } of CULPRITS) {
        const agent = make(domain);
        const { episode } = await runEpisode(episodeJob(task), { domain, agent });
        expect(episode.error).toBeUndefined();
        if (episode.outcome === "pass" || agent.committedAt === undefined) continue;
        committed.set(mode, (committed.get(mode) ?? 0) + 1);
        const found = diagnose(episode);
        if (found?.mode === mode && found.turn === agent.committedAt) continue;
        wrong.push(`${task.family}: ${culprit} at ${agent.committedAt}: ${JSON.stringify(found)}`);
      }
      const agent = BASELINES.replanner(domain);
      const { episode } = await runEpisode(episodeJob(task), { domain, agent });
      expect(diagnose(episode)).toBeUndefined();
      // A pass is never diagnosed, so the real test is that its calls would not be blamed.
      expect(diagnose({ ...episode, outcome: "fail" }), task.family).toMatchObject({
        mode: "other",
      });
    }
    const total = [...committed.values()].reduce((a, b) => a + b, 0);
    if (process.env.DIAGNOSIS_TASKS)
      console.log(name, `${total - wrong.length}/${total}`, committed, wrong);
    tally.right += total - wrong.length;
    tally.total += total;
    expect(total).toBeGreaterThan(TASKS / 2);
    expect(wrong.length / total, wrong.join("\n")).toBeLessThanOrEqual(0.05);
  },
);

test.runIf(TASKS in FIGURES)("over all domains, the counts are the known ones", () => {
  expect([tally.right, tally.total]).toEqual(FIGURES[TASKS]);
});
