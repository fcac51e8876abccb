import { createRandom, type Domain, InputError, type Task } from "@detour/core";
import {
  type DrawOptions,
  drawSet,
  drawTask,
  type Recipe,
  recipesOf,
  type SetOptions,
  WRITTEN_EVERY,
} from "@detour/injector";
import type { TrainingSettings } from "./config.ts";

/** What generated tasks are drawn from. */
export interface Syllabus extends Pick<SetOptions, "without" | "bite"> {
  recipes: readonly Recipe[];
  sets?: boolean;
}

/** The training recipes of the named domains. */
export function trainingRecipes(names: readonly string[], domains: readonly Domain[]): Recipe[] {
  return names.flatMap((name) => {
    const recipes = recipesOf({ domains: domains.filter((domain) => domain.name === name) });
    if (recipes.length > 0) return recipes;
    const known = domains.map((domain) => domain.name).join(", ");
    throw new InputError(`tasks.domains: ${name} has no scenarios. The domains are ${known}.`);
  });
}

/** Every set has an impossible task, so none starts from that level. */
export const canStart = (sets?: boolean) => (recipe: Recipe) =>
  !sets || recipe.level !== "impossible";

/** What a run trains, validates and tests on: its domains, without what the config holds out. */
export function syllabusOf({ tasks }: TrainingSettings, domains: readonly Domain[]): Syllabus {
  const { conflicts = [], families = [], domains: unseen = [] } = tasks.holdOut ?? {};
  const recipes = trainingRecipes(tasks.domains, domains)
    .filter(canStart(tasks.sets))
    .filter(({ domain }) => !unseen.includes(domain.name))
    .filter(({ scenario }) => !conflicts.includes(scenario.conflict))
    .filter(({ scenario }) => !families.includes(scenario.family));
  if (recipes.length > 0 || tasks.domains.length === 0)
    return { recipes, sets: tasks.sets, without: conflicts };
  throw new InputError("tasks.holdOut: leaves no scenario to train on. Hold out less.");
}

/** A task from one of a syllabus's recipes, or a set of four. */
export async function drawFrom(
  { sets, without, bite }: Syllabus,
  recipe: Recipe,
  options: DrawOptions,
): Promise<Task[]> {
  if (!sets) return [await drawTask(recipe, options)];
  const written = !bite && createRandom(...options.seed, "written").chance(1 / WRITTEN_EVERY);
  return drawSet(recipe, { ...options, written, without, bite });
}
