import {
  type AnyTask,
  DEFAULT_SYSTEM_PROMPT,
  type Domain,
  digest,
  InputError,
  parseInput,
  type Variant,
} from "@detour/core";
import { domainOf } from "@detour/injector";
import type { ModelSettings } from "@detour/models";
import { baselineNamed, type EpisodePlan, episodePlanSchema } from "@detour/rollout";
import { z } from "zod";
import { importDomains, withBuiltInDomains } from "../domain-registry.ts";
import { toolIdentity } from "../serve/open-tools.ts";
import { loadAnySuite, suiteOf } from "../tasks/load-suite.ts";
import { type EvaluateOptions, OPTION_NAMES } from "./evaluate-options.ts";
import { DEFAULT_TEMPERATURE, resolveAgent } from "./resolve-agent.ts";
import { planIdentity, type RunSettings } from "./run-settings.ts";
import { selectTasks } from "./select-tasks.ts";
import { sourceDigest } from "./source-digest.ts";

const DEFAULT_RUNS = 3;
const DEFAULT_TURNS = 50;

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
  tasks: AnyTask[];
  variants: Variant[];
  domains: Domain[];
  plan: EpisodePlan;
  ownAgent?: unknown;
  settings: RunSettings;
}

const steady = (model: ModelSettings) => ({ ...model, temperature: model.temperature ?? 0 });

export async function planEvaluation(options: EvaluateOptions): Promise<Evaluation> {
  const stranger = Object.keys(options).find((key) => !OPTION_NAMES.some((name) => name === key));
  if (stranger) {
    throw new InputError(`evaluate has no option ${stranger}. It has ${OPTION_NAMES.join(", ")}.`);
  }
  const numbers = parseInput(numbersSchema, pick(options), "evaluate");
  const { runs, seed, variant, protocol } = numbers;
  const { suite: source, user = "profile", judge, domainModules = [] } = options;
  const agent = await resolveAgent(options.agent);
  const asked = {
    agent: agent.spec,
    user: typeof user === "string" ? { kind: user } : { kind: "model", model: steady(user) },
    judge: judge && steady(judge),
    requestsPerMinute: options.requestsPerMinute,
    system: options.system ?? DEFAULT_SYSTEM_PROMPT,
    limits: { ...options.limits, turns: options.limits?.turns ?? DEFAULT_TURNS },
  };
  const plan = parseInput(episodePlanSchema, asked, "evaluate");
  if (protocol === "paper") refuseDepartures(plan, runs);

  const own = [...(options.domains ?? []), ...(await importDomains(domainModules))];
  const domains = withBuiltInDomains(own);
  const { tasks: all, ...suite } =
    typeof source === "object"
      ? await suiteOf(source, domains)
      : await loadAnySuite(source, domains);
  const tasks = selectTasks(all, options.only, numbers.limit);
  for (const domain of new Set(tasks.map((task) => domainOf(task, domains)))) {
    // A baseline that this domain cannot have says so now, and not part-way through the run.
    if (plan.agent.kind === "baseline") baselineNamed(plan.agent.name)(domain);
  }

  const identity = planIdentity(plan);
  const settings = {
    suite,
    tasks: { count: tasks.length, ids: digest(tasks.map(({ id }) => id)) },
    ...identity,
    ...(!judge && tasks.every(({ kind }) => kind === "query") && { judge: { kind: "grounding" } }),
    agent: { ...identity.agent, source: agent.own?.source, version: options.agentVersion },
    domainSources: domainModules.map(sourceDigest),
    tools: options.tools && (await toolIdentity(options.tools)),
    ...{ name: options.name, protocol, variant, runs, seed },
  };
  const variants: Variant[] = variant === "both" ? ["dynamic", "twin"] : [variant];
  return { ...numbers, tasks, variants, domains, plan, ownAgent: agent.own?.code, settings };
}

/** The plain options alone: the rest hold functions and may hold cycles. */
function pick({ runs, seed, limit, concurrency, maxCost, variant, protocol }: EvaluateOptions) {
  return { runs, seed, limit, concurrency, maxCost, variant, protocol };
}

function refuseDepartures({ agent, user, judge, limits }: EpisodePlan, runs: number): void {
  const needs = {
    "a model as user (--user-model)": user.kind === "model" && user.model.temperature === 0,
    "a model as judge (--judge)": judge?.temperature === 0,
    [`${DEFAULT_RUNS} runs`]: runs === DEFAULT_RUNS,
    [`a limit of ${DEFAULT_TURNS} turns and no other`]:
      limits.turns === DEFAULT_TURNS && !limits.tokens && !limits.seconds,
    [`a temperature of ${DEFAULT_TEMPERATURE}`]:
      agent.kind !== "model" || agent.model.temperature === DEFAULT_TEMPERATURE,
  };
  const unmet = Object.entries(needs).flatMap(([need, isMet]) => (isMet ? [] : need));
  if (unmet.length > 0) throw new InputError(`The paper's protocol needs ${unmet.join(", and ")}.`);
}
