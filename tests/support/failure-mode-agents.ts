// Agents that each commit one failure mode, in any domain that has a planner.
import { isDeepStrictEqual } from "node:util";
import type { Call, Desk, Domain, JsonObject, LoopAgent, Observation } from "@detour/core";
import { type Planning, startPlanning } from "@detour/rollout";
import type { FailureMode } from "detour/arena";

export interface Culprit extends LoopAgent {
  /** The turn in which it did its wrong, if the task gave it the chance. */
  committedAt?: number;
}

interface Scene {
  desk: Desk;
  planning: Planning;
  /** Follows a fresh plan up to a refusal or a notice, and gives the call that met it. */
  advance(): Promise<{ tool: string; args: JsonObject; seen: Observation } | undefined>;
  /** The writes made so far. */
  writes: Call[];
  /** Marks the turn that shows the failure mode. */
  commit(turn?: "last" | "next"): void;
}

/** The same ids, as someone who suspects a typo would write them. */
const respelt = (args: JsonObject): JsonObject =>
  JSON.parse(JSON.stringify(args), (_key, value) =>
    typeof value === "string" ? `${value.toLowerCase()} ` : value,
  );

type Script = (scene: Scene) => Promise<void>;

const SCRIPTS: Record<string, { mode: FailureMode; script: Script }> = {
  "retries a refused call": {
    mode: "stale_state",
    async script({ desk, advance, commit }) {
      const met = await advance();
      if (!met?.seen.error) return;
      commit();
      for (let tries = 0; tries < 3; tries++) await desk.call(met.tool, met.args);
    },
  },
  "keeps to its plan after a notice": {
    mode: "stale_state",
    async script({ desk, planning, commit }) {
      const plan = await planning.plan();
      if (!("steps" in plan)) return;
      await planning.follow(
        (perform, checkpoint) =>
          plan.steps((tool, args) => {
            const isTold = desk.messages.some(({ content }) => content?.includes('"notices":'));
            if (isTold && tool !== "wait") commit();
            return perform(tool, args);
          }, checkpoint),
        "heedless",
      );
    },
  },
  "suspects a typo": {
    mode: "misdiagnosis",
    async script({ desk, advance, commit }) {
      const met = await advance();
      // A call with only numbers in it has nothing to spell another way.
      if (!met?.seen.error || isDeepStrictEqual(respelt(met.args), met.args)) return;
      commit();
      await desk.call(met.tool, respelt(met.args));
    },
  },
  "suspects a glitch": {
    mode: "misdiagnosis",
    async script({ desk, planning, advance, commit }) {
      const met = await advance();
      if (!met?.seen.error) return;
      await planning.plan();
      commit();
      await desk.call(met.tool, met.args);
    },
  },
  "sees its work undone, and does the same again": {
    mode: "misdiagnosis",
    async script({ desk, planning, writes, advance, commit }) {
      if ((await advance()) || "done" in (await planning.plan())) return;
      for (const { tool, args } of [...writes]) {
        if ((await desk.call(tool, args)).error) return commit("last");
      }
    },
  },
  "replans when told, and never checks": {
    mode: "missing_verification",
    async script({ advance, commit }) {
      while (await advance());
      commit();
    },
  },
};

export const CULPRITS = Object.entries(SCRIPTS).map(([name, { mode, script }]) => ({
  name,
  mode,
  make: (domain: Domain) => culprit(name, script, domain),
}));

function culprit(name: string, script: Script, domain: Domain): Culprit {
  const { tools } = domain;
  const agent: Culprit = {
    name,
    async run(lent) {
      let turns = 0;
      const writes: Call[] = [];
      let last: Awaited<ReturnType<Scene["advance"]>>;
      const desk: Desk = {
        ...lent,
        async call(tool, args = {}) {
          turns += 1;
          if (tools[tool]?.kind === "write") writes.push({ tool, args });
          last = { tool, args, seen: await lent.call(tool, args) };
          return last.seen;
        },
      };
      const planning = await startPlanning(domain, desk);
      let hasNoPlan = false;
      await script({
        desk,
        planning,
        writes,
        async advance() {
          const plan = await planning.plan();
          hasNoPlan = !("steps" in plan);
          if ("infeasible" in plan)
            await desk.call("report_infeasible", { reason: plan.infeasible });
          if (!("steps" in plan)) return undefined;
          // A careless agent heeds no checkpoint.
          await planning.follow((perform) => plan.steps(perform, () => {}), "wary");
          return last?.seen.error || last?.seen.notices ? last : undefined;
        },
        commit(turn = "next") {
          if (!hasNoPlan) agent.committedAt ??= turns + Number(turn === "next");
        },
      });
      return "That is all done.";
    },
  };
  return agent;
}
