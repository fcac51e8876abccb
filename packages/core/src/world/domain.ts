import type { z } from "zod";
import type { Ending, OwnVerdicts } from "../attempt/ending.ts";
import type { Planner } from "../attempt/planner.ts";
import { DetourError, InputError, messageOf } from "../errors.ts";
import type { JsonObject } from "../json.ts";
import { parseInput } from "../parse-input.ts";
import type { Scenario } from "../task/blueprint.ts";
import type { Checklist } from "../task/task.ts";
import { type Clock, createClock, type TaskTime } from "./clock.ts";
import type { Environment } from "./environment.ts";
import type { Futures } from "./futures.ts";
import { type Mechanics, MemoryEnvironment } from "./memory-environment.ts";
import type { Call, ToolSpec } from "./tool.ts";

/** What the certifier needs in order to search a domain. */
export interface SearchSpace<State = JsonObject, Goal = JsonObject> {
  /**
   * Every write that could help from here, and a `wait` to each later moment at which the domain
   * itself opens something up. Refused moves do no harm; missing ones make a proof wrong.
   */
  moves(state: State, goal: Goal, at: { now: number; clock: Clock; initial: State }): Call[];
  /**
   * No more than the writes that are still needed, or `Infinity` where the goal is out of reach.
   * It is trusted only once no trigger can change the world again.
   */
  bound?(state: State, goal: Goal, at: { now: number }): number;
  /**
   * Says that no change which is still to come shortens a recovery. The bound is then trusted
   * before it, in finding a task's level. A proof that a task is impossible never relies on this.
   */
  changesOnlyHinder?: boolean;
  /** Equal for states with the same future. Leave out history, such as cancelled bookings. */
  key?(state: State): string;
  /** Arguments that name a record made during the episode. They do not make a write a new one. */
  mintedArgs?: string[];
  /** Its moves are guesses, so a search may find a way, and never proves that there is none. */
  guessed?: boolean;
}

interface DomainInfo {
  name: string;
  /** Raise it whenever the same calls could give other results. The default is 1. */
  version?: number;
  /** The standing rules of the place, added to the agent's system prompt. */
  instructions?: string;
  /** Whether each tool result shows the time, and the agent can wait. The default is true. */
  timed?: boolean;
  scenarios?: Scenario[];
  planner?: Planner;
}

export interface Domain extends Required<Omit<DomainInfo, "planner">> {
  tools: Readonly<Record<string, ToolSpec>>;
  planner?: Planner;
  search?: SearchSpace;
  futures?: Futures;
  /**
   * Each instance makes its own ids, and so its start is known only once it is open. Each episode
   * records that as its first change.
   */
  mintsIds?: boolean;
  /** Its state cannot be written to, so changes are other people's calls of these tools. */
  rivals?: Rivals;
  /** One system serves all its episodes, which take turns. */
  isShared?: boolean;
  /** The check functions that its tasks may name. */
  functions?: ReadonlyMap<string, (ending: Ending) => unknown>;
  /** Where each task brings its own tools: the domain that a task's goal describes. */
  worldOf?(goal: JsonObject): Domain;
  /** For work that opens one start many times. Without it, `open` must be cheap and repeatable. */
  rehearse?(): Promise<Rehearsal>;
  /** Within a rehearsal: the ids and times that were found to differ between instances. */
  minted?: Set<string>;
  /** What is wrong with a state: an empty list if it fits the schema and keeps the invariants. */
  audit(state: JsonObject): string[];
  open(start: { state: JsonObject; goal: JsonObject; time: TaskTime }): Promise<Environment>;
}

/** A domain as one of its starts has it. */
export const domainFor = (domain: Domain, { goal }: { goal?: JsonObject }): Domain =>
  (goal && domain.worldOf?.(goal)) ?? domain;

export interface Rivals {
  /** The JSON Schema of each tool's arguments. */
  tools: Readonly<Record<string, JsonObject>>;
  /** Calls that are known to work. They are tried as they are, and their values in guesses. */
  calls: readonly Call[];
  /** Why no call of Detour's own choosing may be made, if so. */
  refusal?: string;
}

/** Environments that it opens may be open side by side, and name things alike. */
export interface Rehearsal extends Pick<Domain, "open" | "minted"> {
  close(): unknown;
}

/** A domain for one piece of work, and the way to end that. A rehearsal within one is the same one. */
export async function rehearsalOf(domain: Domain): Promise<Domain & { close(): unknown }> {
  return { ...domain, close() {}, ...(await domain.rehearse?.()), rehearse: undefined };
}

export async function rehearsing<T>(domain: Domain, work: (domain: Domain) => Promise<T>) {
  if (!domain.rehearse) return work(domain);
  const rehearsal = await rehearsalOf(domain);
  try {
    return await work(rehearsal);
  } finally {
    await rehearsal.close();
  }
}

/** The verdicts of the functions that a checklist names, if it names any. */
export function ownVerdicts(
  { functions }: Pick<Domain, "functions">,
  checklist: Checklist | undefined,
  ending: () => Ending,
): OwnVerdicts | undefined {
  if (!checklist?.functions) return undefined;
  const end = ending();
  const verdicts = Object.entries(checklist.functions).map(([name, key]) => {
    const check = functions?.get(key);
    if (!check) throw new InputError(`The world no longer names the check ${name}.`);
    let verdict: unknown;
    try {
      verdict = check(structuredClone(end));
    } catch (error) {
      return [name, messageOf(error)];
    }
    if (typeof verdict === "boolean") return [name, verdict];
    throw new DetourError(`The check ${name} must give true or false, and must not be async.`);
  });
  return Object.fromEntries(verdicts);
}

export interface DomainDefinition<State, Goal> extends DomainInfo, Mechanics<State> {
  state: z.ZodType<State>;
  /** The shape of a task's hidden goal, which its checks and the search read. */
  goal?: z.ZodType<Goal>;
  search?: SearchSpace<State, Goal>;
  futures?: Futures<State, Goal>;
  /** Rules that hold in every reachable state. It gives a sentence for each that is broken. */
  invariants?(state: State): string[];
}

const TOOL_NAME = /^[\w-]{1,64}$/;
const BUILT_IN_TOOLS = ["ask_user", "report_infeasible", "wait"];

/** Makes a domain from a state schema and the tools over it. */
export function defineDomain<State extends JsonObject, Goal extends JsonObject = JsonObject>(
  definition: DomainDefinition<State, Goal>,
): Domain {
  const { name, tools, planner, search, futures } = definition;
  const { version = 1, instructions = "", timed = true, scenarios = [] } = definition;
  const taken = [...BUILT_IN_TOOLS, ...(futures?.facts ? ["report_done"] : [])];
  for (const tool of Object.keys(tools)) {
    if (TOOL_NAME.test(tool) && !taken.includes(tool)) continue;
    throw new InputError(
      `Domain ${name}: cannot have a tool named ${JSON.stringify(tool)}. Use up to 64 letters, ` +
        `digits, _ and -, and none of ${taken.join(", ")}.`,
    );
  }
  // A task is opened once for each episode, and no environment mutates the state that it is given.
  const parsedStates = new WeakMap<JsonObject, State>();
  return {
    name,
    version,
    instructions,
    timed,
    scenarios,
    tools,
    planner,
    search,
    futures,
    audit(state) {
      const parsed = definition.state.safeParse(state);
      if (parsed.success) return definition.invariants?.(parsed.data) ?? [];
      return parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
    },
    async open({ state, goal, time }) {
      if (definition.goal) parseInput(definition.goal, goal, "goal");
      const parsed = parsedStates.get(state) ?? parseInput(definition.state, state, "state");
      parsedStates.set(state, parsed);
      return new MemoryEnvironment(definition, parsed, createClock(time));
    },
  };
}
