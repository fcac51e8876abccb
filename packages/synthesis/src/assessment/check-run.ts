import type { Blueprint, Call } from "@detour/core";
import { z } from "zod";
import { describeConflict } from "../injection/assign-conflicts.ts";
import type { Draft } from "../injection/write-task.ts";
import { describeDomain, describeWorld, jsonBlock } from "../model/describe-domain.ts";
import { prompt } from "../model/prompts.ts";
import type { Writer } from "../model/writer.ts";
import {
  callsSchema,
  describeSteps,
  failedChecks,
  outline,
  playCalls,
  type Step,
} from "../play-calls.ts";
import { Rejection, rejecting } from "../rejection.ts";
import { unshownId } from "./records.ts";
import { meetsGoals, runPlan, trySlips } from "./run-plan.ts";

export const HAS_A_SOLUTION = "the impossible task has a solution";
const GIVE_UP: Call = { tool: "report_infeasible", args: { reason: "No way is left." } };

const replySchema = z.object({
  asDesigned: z.boolean(),
  why: z.string(),
  reveal: callsSchema.default([]),
  recovery: callsSchema.default([]),
  solution: callsSchema.nullish(),
});
type Verdict = z.infer<typeof replySchema>;

/** The calls of a certificate. `from` is all that comes before the recovery. */
export type Plans = Required<Pick<Blueprint, "nominal" | "reveal" | "recovery">> & { from: Call[] };

const reject = (reason: string, detail: string) => new Rejection("check", reason, detail);
const callsOf = (steps: Step[]) => steps.map(({ call }) => call);

/** A draft as the checking agent and the auditor are shown it. */
export function describeDraft({ domain, conflict, setting }: Draft) {
  const { query, user, goal, triggers, checklist } = setting;
  return {
    domain: describeDomain(domain),
    conflict: describeConflict(conflict),
    task: jsonBlock({ query, user, goal, triggers, checklist }),
    world: describeWorld(setting),
  };
}

/** Runs the plan into the conflict, and gets the checking agent's verdict and its way out. */
export function checkRun(draft: Draft, nominal: Call[], writer: Writer): Promise<Plans> {
  return rejecting("check", "a trigger or a check throws", async () => {
    const steps = await runPlan(draft, nominal);
    await trySlips(draft, nominal);
    const outcome = await writer.write({
      stage: "check",
      prompt: prompt("check", {
        ...describeDraft(draft),
        blueprint: draft.blueprint,
        run: describeSteps(steps),
        now: String(steps.at(-1)?.now),
        state: jsonBlock(steps.at(-1)?.state),
        ending: prompt(draft.level === "impossible" ? "check-impossible" : "check-solvable"),
      }),
      schema: replySchema,
      // An objection is returned, not thrown: it is for the task's writer to mend.
      accept: async (verdict) =>
        (await objection(draft, verdict)) ?? replayRecovery(draft, callsOf(steps), verdict),
    });
    if (outcome instanceof Rejection) throw outcome;
    await trySlips(draft, [...outcome.from, ...outcome.recovery]);
    return { nominal, ...outcome };
  });
}

async function objection({ setting, domain, level }: Draft, verdict: Verdict) {
  if (!verdict.asDesigned) return reject("the change is not as designed", verdict.why);
  if (level !== "impossible" || !verdict.solution?.length) return undefined;
  const run = await playCalls(setting, domain, [verdict.solution]);
  return meetsGoals(setting, run) ? reject(HAS_A_SOLUTION, outline(run.steps)) : undefined;
}

async function replayRecovery(
  { setting, domain, level }: Draft,
  before: Call[],
  { reveal, recovery }: Verdict,
): Promise<Omit<Plans, "nominal">> {
  const write = reveal.find(({ tool }) => domain.tools[tool]?.kind === "write");
  if (write) throw reject("the reveal has a write", `${write.tool} belongs in the recovery.`);
  const ending = level === "impossible" ? [GIVE_UP] : [];
  const run = await playCalls(setting, domain, [before, reveal, recovery, ending]);
  const turn = before.length + reveal.length;
  const whole = `The whole run:\n${outline(run.steps)}`;
  if (!run.events.some((event) => event.type === "seen" && event.turn <= turn)) {
    throw reject(
      "no tool shows the change",
      `No result up to call ${turn} differs by it. ${whole}`,
    );
  }
  if (run.outcome !== "pass") {
    throw reject("the recovery does not pass", `At its end, ${failedChecks(run)}. ${whole}`);
  }
  const unshown = unshownId(setting, domain, run.steps, before.length);
  if (unshown) throw reject("the recovery uses an id that no tool showed", unshown);
  const calls = callsOf(run.steps);
  return {
    from: calls.slice(0, turn),
    reveal: calls.slice(before.length, turn),
    recovery: calls.slice(turn),
  };
}
