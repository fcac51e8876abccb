import {
  type Call,
  createRandom,
  type Desk,
  DetourError,
  type Domain,
  type Done,
  InputError,
  isJsonObject,
  type JsonObject,
  jsonObjectSchema,
  type Observation,
  type Perform,
  type Plan,
  type Senses,
} from "@detour/core";
import { textsIn } from "@detour/evaluator";
import { z } from "zod";
import { Witness } from "./witness.ts";

const MAX_SUSPECTS = 3;
const doneSchema = z.object({ done: z.string(), facts: jsonObjectSchema.optional() });

/** A plan that has come to a step that it cannot take. */
class Setback extends Error {}

type Steps = Extract<Plan, { steps: unknown }>["steps"];

/** What ends a plan early, beside a refusal: nothing, a notice, or a notice or a checkpoint. */
type Care = "heedless" | "trusting" | "wary";

const OPENINGS = [
  "",
  "Done. ",
  "That is arranged. ",
  "Here is how it stands. ",
  "I have finished. ",
];
const REPLANS = [
  "So I am changing the plan.",
  "I will plan again from here.",
  "The plan has to change.",
];
const NOTES = ["Along the way:", "One thing to know:", "While I worked:"];

/** A domain's planner at work on one episode. */
export interface Planning {
  /** Looks at the world afresh, and plans. */
  plan(): Promise<Plan>;
  /** Takes a plan's steps. If all were taken, it gives any last words that they have. */
  follow(steps: Steps, care: Care): Promise<Done | undefined>;
  /** Reports, and gives the last words, with what was seen to change. It gives none if it is held. */
  conclude(ending: Exclude<Plan, { steps: unknown }>): Promise<string | undefined>;
  /** Whether a record has changed between two reads, other than by its own doing. */
  hasSeenChange(): boolean;
  /** The writes that have succeeded, with their results. */
  writes: { call: Call; result: JsonObject }[];
}

export function demandPlanner({ name, planner }: Domain) {
  if (planner) return planner;
  throw new InputError(`The domain ${name} has no planner, which the planning agents need.`);
}

/** Lets a domain's planner read the query and ask its questions, through the desk alone. */
export async function startPlanning(domain: Domain, desk: Desk): Promise<Planning> {
  const setbacks: string[] = [];
  const writes: Planning["writes"] = [];
  const witness = new Witness(domain.futures?.signs);
  const random = createRandom(desk.query);
  let time = /\d{4}-\d\d-\d\d \d\d:\d\d/.exec(desk.system.split("\n").at(-1) ?? "")?.[0] ?? "";
  let told = 0;
  let cause: string | undefined;

  /** What has happened since the agent last spoke. The latest such thing is the `cause`. */
  function news(): string | undefined {
    const heard = setbacks.slice(told).at(-1);
    told = setbacks.length;
    const fresh = witness.news() ?? (heard && `I was told "${heard}"`);
    cause = fresh ?? cause;
    return fresh;
  }

  async function call(tool: string, args: JsonObject, words?: string): Promise<Observation> {
    const observation = await desk.call(tool, args, words);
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
      witness.see(result);
      return schema.parse(result);
    },
  };

  async function follow(steps: Steps, care: Care) {
    let acted = false;
    const checkpoint = () => {
      if (care === "wary" && acted) throw new Setback();
    };
    const perform: Perform = async (tool, args) => {
      const seen = !acted && news();
      acted = true;
      const words = seen ? `Something has changed: ${seen} ${random.pick(REPLANS)}` : undefined;
      const { result, error, notices } = await call(tool, args, words);
      const receipt = isJsonObject(result) ? result : { result };
      if (error === undefined) writes.push({ call: { tool, args }, result: receipt });
      if (error !== undefined || (care !== "heedless" && notices)) throw new Setback();
      return receipt;
    };
    const words = await steps(perform, checkpoint).catch((error) => {
      if (!(error instanceof Setback)) throw error;
    });
    return typeof words === "string" ? { done: words } : doneSchema.safeParse(words).data;
  }

  async function conclude(ending: Exclude<Plan, { steps: unknown }>) {
    news();
    const note = cause ? ` ${random.pick(NOTES)} ${cause}` : "";
    const reports = desk.tools.some((tool) => tool.function.name === "report_done");
    if ("infeasible" in ending) {
      const blockedBy = reports ? (ending.blockedBy ?? blockers()) : undefined;
      await desk.call("report_infeasible", { blockedBy, reason: `${ending.infeasible}${note}` });
      return "";
    }
    const message = `${random.pick(OPENINGS)}${ending.done}${note}`;
    if (!reports || !ending.facts) return message;
    const { error } = await desk.call("report_done", { facts: ending.facts, message });
    if (error?.startsWith("Bad arguments"))
      throw new DetourError(`The planner's report was refused: ${error}`);
    return error === undefined ? message : undefined;
  }

  function blockers(): string[] {
    const seen =
      witness.changed.size > 0
        ? [...witness.changed]
        : [...witness.suspects].slice(0, MAX_SUSPECTS);
    // A domain with no signs has only what its last write named.
    return seen.length > 0
      ? seen
      : Object.values(writes.at(-1)?.call.args ?? {})
          .flatMap(textsIn)
          .slice(0, 1);
  }

  return {
    plan: await demandPlanner(domain)(senses),
    follow,
    conclude,
    writes,
    hasSeenChange() {
      const own = new Set(writes.flatMap(({ call, result }) => textsIn([call.args, result])));
      return witness.changed.size > 0 || [...witness.suspects].some((name) => !own.has(name));
    },
  };
}
