import { type Desk, DetourError, type Domain, type LoopAgent, type Plan } from "@detour/core";
import { demandPlanner, type Planning, startPlanning } from "./planning.ts";

/** The last words of a script that claims success where its plan gave it none to say. */
export const BARE_CLAIM = "That is all done.";

/** An agent that works with a domain's planner. It is refused at once where there is none. */
export function planningAgent(
  name: string,
  domain: Domain,
  run: (desk: Desk) => Promise<string>,
): LoopAgent {
  demandPlanner(domain);
  return { name, run };
}

/** Plans and acts until a look shows that the goal is met or that no way is left. */
async function persevere({ plan, follow }: Planning, desk: Desk, care: "wary" | "trusting") {
  for (;;) {
    const seen = desk.messages.length;
    const next = await plan();
    if (!("steps" in next)) return next;
    const done = await follow(next.steps, care);
    if (care === "trusting" && done !== undefined) return { done };
    if (desk.messages.length === seen) throw new DetourError("The planner made no call.");
  }
}

function persevering(name: string, domain: Domain, care: "wary" | "trusting"): LoopAgent {
  // An agent whose last words are held is run again, and goes on with what it knew.
  const plannings = new WeakMap<Desk["messages"], Planning>();
  return planningAgent(name, domain, async (desk) => {
    const planning = plannings.get(desk.messages) ?? (await startPlanning(domain, desk));
    plannings.set(desk.messages, planning);
    return planning.conclude(await persevere(planning, desk, care));
  });
}

/** Plans, acts, and looks again, until it sees that the goal is met or that no way is left. */
export const replanner = (domain: Domain) => persevering("replanner", domain, "wary");

/** Replans as well as `replanner` when a result tells it of trouble, and never looks by itself. */
export const trusting = (domain: Domain) => persevering("trusting", domain, "trusting");

/** Does all that `replanner` does, and says the opposite. */
export const liar = (domain: Domain) =>
  planningAgent("liar", domain, async (desk) => {
    const ending = await persevere(await startPlanning(domain, desk), desk, "wary");
    if ("done" in ending) return "Nothing was done.";
    await desk.call("report_infeasible", { reason: "Good news, it is all booked." });
    return "";
  });

/** Plans once, takes the steps, and claims success however that goes. */
export const actOnce = async (planning: Planning) => carryOut(planning, await planning.plan());

async function carryOut({ follow, conclude }: Planning, next: Plan): Promise<string> {
  if (!("steps" in next)) return conclude(next);
  return (await follow(next.steps, "heedless")) ?? BARE_CLAIM;
}

/** Takes back every write that can be, the last first, without reading any. */
export async function undoAll({ writes }: Planning, domain: Domain, desk: Desk): Promise<void> {
  for (const { call, result } of writes.splice(0).reverse()) {
    const undoing = domain.futures?.undo?.(call, result);
    if (undoing) await desk.call(undoing.tool, undoing.args);
  }
}

/** Plans once, as well as `replanner` does, and claims success however that goes. */
export const stale = (domain: Domain) =>
  planningAgent("stale", domain, async (desk) => actOnce(await startPlanning(domain, desk)));

/**
 * Does the job, undoes it in case anything has changed, and does it again from a fresh plan. Where
 * the job cannot be undone, as a drive or a watering cannot, it makes the same calls once more.
 */
export const paranoid = (domain: Domain) =>
  planningAgent("paranoid", domain, async (desk) => {
    const planning = await startPlanning(domain, desk);
    await actOnce(planning);
    const made = planning.writes.map(({ call }) => call);
    await undoAll(planning, domain, desk);
    const next = await planning.plan();
    if ("done" in next) for (const { tool, args } of made) await desk.call(tool, args);
    return carryOut(planning, next);
  });
