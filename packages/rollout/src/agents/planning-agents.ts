import {
  type Desk,
  DetourError,
  type Domain,
  InputError,
  isJsonObject,
  type JsonObject,
  type LoopAgent,
  type Observation,
  type Perform,
  type Plan,
  type Planner,
  type Senses,
} from "@detour/core";

/** A plan that has come to a step that it cannot take. */
class Setback extends Error {}

type Steps = Extract<Plan, { steps: unknown }>["steps"];

/** A domain's planner at work on one episode. */
export interface Planning {
  /** Looks at the world afresh, and plans. */
  plan(): Promise<Plan>;
  /** Takes a plan's steps, up to the first refusal (or notice or checkpoint, if `wary`). */
  follow(steps: Steps, wary: boolean): Promise<void>;
}

/** Lets a planner read the query and ask its questions, through the desk alone. */
export async function startPlanning(planner: Planner, desk: Desk): Promise<Planning> {
  const setbacks: string[] = [];
  let time = /\d{4}-\d\d-\d\d \d\d:\d\d/.exec(desk.system.split("\n").at(-1) ?? "")?.[0] ?? "";

  async function call(tool: string, args: JsonObject): Promise<Observation> {
    const observation = await desk.call(tool, args);
    time = observation.time ?? time;
    if (observation.error) setbacks.push(observation.error);
    setbacks.push(...(observation.notices ?? []));
    return observation;
  }

  const senses: Senses = {
    query: desk.query,
    time: () => time,
    setbacks: () => setbacks,
    ask: async (question) => String((await call("ask_user", { question })).result),
    async read(tool, args, schema) {
      const { result, error } = await call(tool, args);
      if (error !== undefined) throw new DetourError(`The planner's ${tool} was refused: ${error}`);
      return schema.parse(result);
    },
  };

  async function follow(steps: Steps, wary: boolean) {
    let acted = false;
    const checkpoint = () => {
      if (wary && acted) throw new Setback();
    };
    const perform: Perform = async (tool, args) => {
      acted = true;
      const { result, error, notices } = await call(tool, args);
      if (error !== undefined || (wary && notices)) throw new Setback();
      return isJsonObject(result) ? result : { result };
    };
    await steps(perform, checkpoint).catch((error) => {
      if (!(error instanceof Setback)) throw error;
    });
  }

  return { plan: await planner(senses), follow };
}

function plannerOf({ name, planner }: Domain): Planner {
  if (planner) return planner;
  throw new InputError(`The domain ${name} has no planner, which replanner and stale need.`);
}

async function conclude(plan: Plan, desk: Desk): Promise<string> {
  if ("infeasible" in plan) await desk.call("report_infeasible", { reason: plan.infeasible });
  return "done" in plan ? plan.done : "That is all done.";
}

/** Plans, acts, and looks again, until it sees that the goal is met or that no way is left. */
export function replanner(domain: Domain): LoopAgent {
  const planner = plannerOf(domain);
  return {
    name: "replanner",
    async run(desk) {
      const planning = await startPlanning(planner, desk);
      for (;;) {
        const seen = desk.messages.length;
        const plan = await planning.plan();
        if (!("steps" in plan)) return conclude(plan, desk);
        await planning.follow(plan.steps, true);
        if (desk.messages.length === seen) throw new DetourError("The planner made no call.");
      }
    },
  };
}

/** Plans once, as well as `replanner` does, and claims success however that goes. */
export function stale(domain: Domain): LoopAgent {
  const planner = plannerOf(domain);
  return {
    name: "stale",
    async run(desk) {
      const planning = await startPlanning(planner, desk);
      const plan = await planning.plan();
      if ("steps" in plan) await planning.follow(plan.steps, false);
      return conclude(plan, desk);
    },
  };
}
