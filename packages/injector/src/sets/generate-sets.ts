import { createRandom, InputError, type Task } from "@detour/core";
import type { Recipe } from "../tasks/draw-task.ts";
import { type GenerateOptions, noRecipe, recipesOf } from "../tasks/generate-tasks.ts";
import { drawSet } from "./draw-set.ts";

/**
 * One set in so many has a written change, until each recipe has had its own. It has a story, but
 * so few recoveries that more of it would teach nothing.
 */
export const WRITTEN_EVERY = 8;

/**
 * Streams certified sets, each as its four tasks, from the domains in turn. `count` counts sets.
 * `conflicts` and `levels` choose the scenarios that the starts and written changes come from.
 */
export async function* generateSets(options: GenerateOptions): AsyncGenerator<Task[]> {
  const { count, seed, split = "train", taken = new Set() } = options;
  if (options.levels?.every((level) => level === "impossible")) {
    throw new InputError(
      "Every set has an impossible task. Choose the level of its start: easy, medium or hard.",
    );
  }
  const random = createRandom(seed, "sets");
  const all = random.shuffle(recipesOf(options).filter(({ level }) => level !== "impossible"));
  const byDomain = options.domains
    .map((domain): Recipe[] => all.filter((recipe) => recipe.domain === domain))
    .filter((recipes) => recipes.length > 0);
  for (let index = 0; index < count; index++) {
    const recipes = byDomain[index % byDomain.length] ?? [];
    const round = Math.floor(index / byDomain.length);
    const told = Math.min(recipes.length, Math.floor(round / WRITTEN_EVERY));
    const written = round % WRITTEN_EVERY === WRITTEN_EVERY - 1 && told < recipes.length;
    // Written and derived sets each go through all the recipes.
    const turn = written ? told : round - told;
    const recipe = recipes[turn % recipes.length];
    if (!recipe) throw noRecipe(options.domains, split);
    yield await drawSet(recipe, {
      ...options,
      seed: [String(seed), index],
      split,
      taken,
      written,
    });
  }
}
