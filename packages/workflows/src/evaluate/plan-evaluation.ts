import {
  type BaseTask,
  digest,
  InputError,
  isTeachable,
  parseInput,
  type Variant,
} from "@detour/core";
import { kindOf, refuseUnjudged } from "@detour/evaluator";
import { DEFAULT_MAX_TURNS, domainOf } from "@detour/injector";
import { isModel, type ModelSource } from "@detour/models";
import {
  type AgentSpec,
  baselineNamed,
  castIdentity,
  forTools,
  pickTasks,
  type RunSettings,
  readStaging,
  type Staging,
  type TaskCode,
  toolIdentity,
} from "@detour/rollout";
import { z } from "zod";
import { loadOwnWorld, suiteIn } from "../domain-registry.ts";
import { type EvaluateOptions, OPTION_NAMES } from "./evaluate-options.ts";
import { DEFAULT_TEMPERATURE, resolveAgent } from "./resolve-agent.ts";
import { refuseIdleCap } from "./under-cap.ts";

const DEFAULT_RUNS = 3;

const count = z.number().int().positive();
const numbersSchema = z.object({
  runs: count.max(100_000).default(DEFAULT_RUNS),
  seed: z.number().int().default(0),
  limit: count.optional(),
  concurrency: count.max(10_000).default(8),
  maxCost: z.number().positive().optional(),
  variant: z.enum(["dynamic", "twin", "both"]).default("dynamic"),
  protocol: z.enum(["default", "paper"]).default("default"),
});

/** An evaluation with every option checked and every default filled in. Nothing has run. */
export interface Evaluation extends z.infer<typeof numbersSchema> {
  tasks: BaseTask[];
  variants: Variant[];
  world: TaskCode;
  agent: AgentSpec;
  settings: RunSettings;
}

export async function planEvaluation(options: EvaluateOptions): Promise<Evaluation> {
  const stranger = Object.keys(options).find((key) => !OPTION_NAMES.some((name) => name === key));
  if (stranger) {
    throw new InputError(`evaluate has no option ${stranger}. It has ${OPTION_NAMES.join(", ")}.`);
  }
  const numbers = parseInput(numbersSchema, pick(options), "evaluate");
  const { runs, seed, variant, protocol } = numbers;
  const agent = await resolveAgent(options.agent);
  const staging = readStaging(options);
  if (protocol === "paper") refuseDepartures(agent, staging, runs);
  if (numbers.maxCost !== undefined) refuseIdleCap(agent, staging);

  const world = await loadOwnWorld(options);
  const { tasks: all, ...suite } = await suiteIn(world, options.suite);
  const tasks = await forTools(pickTasks(all, options.only, numbers.limit), options.tools);
  refuseUnjudged(tasks, staging.judge, world.kinds);
  const sorts = new Map(tasks.map((task) => [`${task.domain.name} ${isTeachable(task)}`, task]));
  for (const task of sorts.values()) {
    const domain = domainOf(task, world.domains);
    // A baseline that this domain cannot have says so now, and not part-way through the run.
    if (agent.kind === "baseline") await baselineNamed(agent.name)(domain, task);
  }

  const cast = castIdentity(
    agent,
    staging,
    new Set(tasks.map((task) => kindOf(task, world.kinds))),
  );
  const settings = {
    suite,
    tasks: { count: tasks.length, ids: digest(tasks.map(({ id }) => id)) },
    ...cast,
    agent: { ...cast.agent, version: options.agentVersion },
    domainSources: world.modules?.map(({ source }) => source),
    world: world.file?.source,
    tools: options.tools && (await toolIdentity(options.tools)),
    name: options.name,
    protocol,
    variant,
    runs,
    seed,
  };
  const variants: Variant[] = variant === "both" ? ["dynamic", "twin"] : [variant];
  return { ...numbers, tasks, variants, world, agent, settings };
}

/** The plain options alone: the rest hold functions and may hold cycles. */
function pick({ runs, seed, limit, concurrency, maxCost, variant, protocol }: EvaluateOptions) {
  return { runs, seed, limit, concurrency, maxCost, variant, protocol };
}

function refuseDepartures(agent: AgentSpec, { user, judge, limits }: Staging, runs: number): void {
  // Only a server's temperature is known.
  const isAt = (temperature: number, model?: string | ModelSource) =>
    typeof model === "object" && (isModel(model) || model.temperature === temperature);
  const needs = {
    "a model as user (--user-model)": isAt(0, user),
    "a model as judge (--judge)": isAt(0, judge),
    [`${DEFAULT_RUNS} runs`]: runs === DEFAULT_RUNS,
    [`a limit of ${DEFAULT_MAX_TURNS} turns and no other`]:
      limits.turns === DEFAULT_MAX_TURNS && !limits.tokens && !limits.seconds,
    [`a temperature of ${DEFAULT_TEMPERATURE}`]:
      agent.kind !== "model" || isAt(DEFAULT_TEMPERATURE, agent.model),
  };
  const unmet = Object.entries(needs).flatMap(([need, isMet]) => (isMet ? [] : need));
  if (unmet.length > 0) throw new InputError(`The paper's protocol needs ${unmet.join(", and ")}.`);
}
