import type { Call } from "@detour/core";
import { z } from "zod";
import type { Draft } from "../injection/write-task.ts";
import { describeDomain, describeWorld } from "../model/describe-domain.ts";
import { prompt } from "../model/prompts.ts";
import type { Writer } from "../model/writer.ts";
import { callsSchema, failedChecks, outline, playCalls, untilRefusal } from "../play-calls.ts";
import { Rejection, rejecting } from "../rejection.ts";
import { unshownId } from "./records.ts";

const reject = (reason: string, detail: string) => new Rejection("plan", reason, detail);

/**
 * The planning agent's calls for the twin. It is shown neither the triggers nor the checklist, and
 * is not told which checks it failed, so its pass shows that the query asks for what is checked.
 */
export async function planCalls({ setting, domain }: Draft, writer: Writer): Promise<Call[]> {
  const run = await rejecting("plan", "the task breaks when it is run", () =>
    writer.write({
      stage: "plan",
      prompt: prompt("plan", {
        domain: describeDomain(domain),
        world: describeWorld(setting),
        query: JSON.stringify(setting.query),
        facts: JSON.stringify(setting.user.facts.map(({ answer }) => answer)),
      }),
      schema: z.object({ calls: callsSchema }),
      async accept({ calls }) {
        const played = await playCalls(setting, domain, [calls], "twin");
        const refused = untilRefusal(played.steps);
        if (refused) throw reject("the plan is refused with the triggers off", outline(refused));
        const unshown = unshownId(setting, domain, played.steps);
        if (unshown) throw reject("the plan uses an id that no tool showed", unshown);
        return played;
      },
    }),
  );
  if (run.outcome === "pass") return run.steps.map(({ call }) => call);
  throw reject(
    "the plan fails the checklist with the triggers off",
    `After a plan made from the query, ${failedChecks(run)}. The plan:\n` +
      (outline(run.steps) || "none, as the planner saw no way."),
  );
}
