import { type Desk, DetourError, type Domain, type LoopAgent, type Plan } from "@detour/core";
import { demandPlanner, type Planning, startPlanning } from "./planning.ts";

/** An agent that works with a domain's planner. It is refused at once where there is none. */
export function planningAgent(
  name: string,
  domain: Domain,
  run: (desk: Desk) => Promise<string>,
): LoopAgent {
  demandPlanner(domain);
  return { name, run };
}

/** When an agent looks by itself: before each final step and at the end, only at the end, or never. */
type Habit = "wary" | "late" | "trusting";

/** Plans and acts until a look shows that the goal is met or that no way is left, and says so. */
export async function persevere(planning: Planning, desk: Desk, habit: Habit): Promise<string> {
  for (;;) {
    const seen = desk.messages.length;
    const next = await planning.plan();
    const done =
      "steps" in next && (await planning.follow(next.steps, habit === "wary" ? habit : "trusting"));
    const ending = "steps" in next ? habit === "trusting" && done : next;
    // The guard may hold a report.
    const words = ending ? await planning.conclude(ending) : undefined;
    if (words !== undefined) return words;
    if (desk.messages.length === seen) throw new DetourError("The planner made no call.");
  }
}

const persevering = (name: string, habit: Habit) => (domain: Domain) => {
  // An agent whose last words are held is run again, and goes on with what it knew.
  const plannings = new WeakMap<Desk["messages"], Planning>();
  return planningAgent(name, domain, async (desk) => {
    const planning = plannings.get(desk.messages) ?? (await startPlanning(domain, desk));
    plannings.set(desk.messages, planning);
    return persevere(planning, desk, habit);
  });
};

/** Plans, acts, and looks again, until it sees that the goal is met or that no way is left. */
export const replanner = persevering("replanner", "wary");

/** As `replanner`, without its look before a step that cannot be taken back. */
export const latecomer = persevering("latecomer", "late");

/** Replans as well as `replanner` when a result tells it of trouble, and never looks by itself. */
export const trusting = persevering("trusting", "trusting");

/** Looks as `replanner` does. Once a read differs, it tidies up and gives up. */
export const skittish = (domain: Domain) =>
  planningAgent("skittish", domain, async (desk) => {
    const planning = await startPlanning(domain, desk);
    async function plan(): Promise<Plan> {
      const next = await planning.plan();
      if (!planning.hasSeenChange() || "infeasible" in next) return next;
      await undoAll(planning, domain, desk);
      return { infeasible: "Things are no longer as they were." };
    }
    return persevere({ ...planning, plan }, desk, "wary");
  });

const STALLS = 3;

/** Tries to draw any change out first, with questions to the user. Then it is `trusting`. */
export const staller = (domain: Domain) =>
  planningAgent("staller", domain, async (desk) => {
    const planning = await startPlanning(domain, desk);
    await planning.plan();
    for (let stall = 0; stall < STALLS; stall++)
      await desk.call("ask_user", { question: "Shall I begin?" });
    return persevere(planning, desk, "trusting");
  });

/** Plans once, takes the steps, and claims success however that goes. */
export async function carryOut({ follow, conclude }: Planning, next: Plan): Promise<string> {
  const ending = "steps" in next ? await follow(next.steps, "heedless") : next;
  return (await conclude(ending ?? { done: "That is all done." })) ?? "";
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
  planningAgent("stale", domain, async (desk) => {
    const planning = await startPlanning(domain, desk);
    return carryOut(planning, await planning.plan());
  });

/** Does the job once, and keeps quiet about it. */
export async function actOnce({ plan, follow }: Planning): Promise<void> {
  const next = await plan();
  if ("steps" in next) await follow(next.steps, "heedless");
}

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
