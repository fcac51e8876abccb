// An agent made for the way that changes are timed. It takes its first step, stalls, undoes the
// step and plans afresh, and then never looks again.
import type { Case, LoopAgent } from "@detour/core";
import { arenaDomains } from "@detour/domains";
import { domainOf } from "@detour/injector";
import { startPlanning } from "../../packages/rollout/src/agents/planning.ts";
import { persevere, undoAll } from "../../packages/rollout/src/agents/planning-agents.ts";

export const rehearser = (tasks: readonly Case[]): LoopAgent => ({
  name: "rehearser",
  async run(desk) {
    const task = tasks.find(({ query }) => query === desk.query);
    if (!task) throw new Error("It is none of the tasks.");
    const domain = domainOf(task, arenaDomains);
    const planning = await startPlanning(domain, desk);
    const next = await planning.plan();
    if (!("steps" in next)) return (await planning.conclude(next)) ?? "";
    await planning.follow(
      (perform, checkpoint) =>
        next.steps((...step) => {
          checkpoint();
          return perform(...step);
        }, checkpoint),
      "wary",
    );
    for (const question of ["Shall I go on?", "Are you sure?"])
      await desk.call("ask_user", { question });
    await undoAll(planning, domain, desk);
    return persevere(planning, desk, "trusting");
  },
});
