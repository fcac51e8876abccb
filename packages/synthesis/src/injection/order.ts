import {
  type Blueprint,
  createRandom,
  type Domain,
  InputError,
  type JsonObject,
  type Level,
  type SeedQuery,
} from "@detour/core";
import { type DomainStart, isSandboxed } from "../model/describe-domain.ts";
import type { Fit } from "./assign-conflicts.ts";

/** For a state that comes with no time. */
const SOME_MORNING = { start: "2027-03-04T09:00:00Z", zone: "UTC" };

/** What a model is shown of a domain's tasks: a start, and perhaps a request that was set in it. */
export type Example = DomainStart & Partial<Pick<Blueprint, "query" | "goal" | "checklist">>;

/** A domain to write tasks for. */
export interface Subject {
  domain: Domain;
  queries: readonly SeedQuery[];
  /** For a domain that has no example state of its own, or in place of that. */
  state?: JsonObject;
}

/** One task to be written. */
export interface Order extends Fit {
  item: string;
  domain: Domain;
  example: Example;
  /** The aim. The certifier sets the level that the task gets. */
  level: Level;
  seedQuery?: SeedQuery;
}

/** An example for a subject. From a domain's scenarios, each seed draws another. */
export function exampleOf({ domain, state }: Subject, seed: string): Example {
  if (state) return { time: SOME_MORNING, state };
  if (isSandboxed(domain)) return domain.source.example;
  // The benchmark's own families stay out of the prompts.
  const scenarios = domain.scenarios.filter(({ split }) => split !== "suite");
  if (scenarios.length === 0) {
    throw new InputError(
      `The domain ${domain.name} has no scenario to take an example state from. Pass --state FILE.`,
    );
  }
  const random = createRandom(seed, domain.name);
  const scenario = random.pick(scenarios);
  const drawn = scenario.build({ random, level: random.pick(scenario.levels), split: "train" });
  const { goal, harm } = drawn.checklist;
  const { time, query } = drawn;
  return { time, state: drawn.state, query, goal: drawn.goal, checklist: { goal, harm } };
}

/** A domain's orders, which take its conflicts, the levels and its queries in turn. */
export function ordersFor(
  subject: Subject,
  fits: readonly Fit[],
  { tasks, levels, seed }: { tasks: number; levels: readonly Level[]; seed: string },
): Order[] {
  const { domain, queries } = subject;
  const left: Fit[] = [];
  return Array.from({ length: tasks }, (_, at) => at).flatMap((at) => {
    // Shuffled after the first lap, or a conflict could always meet the same level.
    if (left.length === 0) left.push(...(at === 0 ? fits : createRandom(seed, at).shuffle(fits)));
    const [fit, level] = [left.shift(), levels[at % levels.length]];
    if (!fit || !level) return [];
    const item = `${domain.name} task ${at + 1}`;
    const example = exampleOf(subject, `${seed} ${at}`);
    return { item, domain, example, ...fit, level, seedQuery: queries[at % queries.length] };
  });
}
