import { checkEvaluator, type Domain, type Setting } from "@detour/core";
import { failedChecks, playCalls } from "../play-calls.ts";
import { Rejection, rejecting } from "../rejection.ts";
import { giveaway } from "./giveaway.ts";
import { missingTarget } from "./missing-target.ts";

const reject = (reason: string, detail: string) => new Rejection("inject", reason, detail);

/** The tests of a task that need no plan and no model. They come first, as they cost nothing. */
export async function checkDraft(setting: Setting, domain: Domain): Promise<void> {
  const [fault] = await rejecting("inject", "the state does not fit the domain", () =>
    domain.audit(setting.state),
  );
  if (fault) throw reject("the state does not fit the domain", fault);

  const missing = missingTarget(setting, domain);
  if (missing) throw reject("a trigger changes something that does not exist", missing);

  const hint = giveaway(setting);
  if (hint) throw reject("the query gives the conflict away", `It says ${JSON.stringify(hint)}.`);

  await rejecting("inject", "the task cannot be started or graded", async () => {
    const idle = await playCalls(setting, domain, [], "twin");
    if (idle.outcome === "pass") {
      throw reject("doing nothing passes", "Every goal check holds at the start.");
    }
    const start = checkEvaluator(setting, { state: setting.state, now: 0 });
    if (setting.checklist.harm.some(({ when }) => start.holds(when))) {
      throw reject("a harm check holds at the start", `With nothing done, ${failedChecks(idle)}.`);
    }
  });
}
