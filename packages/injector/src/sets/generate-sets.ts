import { type Conflict, createRandom, InputError, type Task } from "@detour/core";
import type { Recipe } from "../tasks/draw-task.ts";
import { Barren } from "../tasks/draw-until.ts";
import { type GenerateOptions, noRecipe, recipesOf } from "../tasks/generate-tasks.ts";
import { drawSet, mayBite } from "./draw-set.ts";

/**
 * One set in so many has a written change, until each recipe has had its own. It has a story, but
 * so few recoveries that more of it would teach nothing.
 */
export const WRITTEN_EVERY = 8;
/** So many starts in a row may fail to bite with a conflict, before it is given up. */
const MAX_MISSES = 60;

/**
 * Streams certified sets, each as its four tasks, from the domains in turn. `count` counts sets.
 * `conflicts` are those of the biting tasks, and `levels` those of the starts.
 */
export async function* generateSets(options: GenerateOptions): AsyncGenerator<Task[]> {
  const { count, seed, split = "train", taken = new Set() } = options;
  if (options.levels?.every((level) => level === "impossible")) {
    throw new InputError(
      "Every set has an impossible task. Choose the level of its start: easy, medium or hard.",
    );
  }
  const random = createRandom(seed, "sets");
  const all = random.shuffle(
    recipesOf({ ...options, conflicts: undefined }).filter(({ level }) => level !== "impossible"),
  );
  if (options.conflicts) return yield* bitingWith(options.conflicts, all, options);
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

/**
 * A derived change is seldom of its scenario's own conflict, and which a start allows shows only
 * in a draw. So each conflict takes its turn, and tries recipe after recipe until one bites so.
 */
async function* bitingWith(
  conflicts: readonly Conflict[],
  all: Recipe[],
  { domains, count, seed, split = "train", taken = new Set() }: GenerateOptions,
): AsyncGenerator<Task[]> {
  const turns = conflicts
    .map((bite) => {
      const recipes = createRandom(seed, bite).shuffle(all.filter((it) => mayBite(it, bite)));
      return { bite, recipes, drawn: 0 };
    })
    .filter(({ recipes }) => recipes.length > 0);
  if (turns.length === 0) throw noRecipe(domains, split);
  let last = "";
  const onDiscard = (reason: string) => {
    last = reason;
  };

  async function nextSet(turn: (typeof turns)[number]) {
    const { bite, recipes } = turn;
    for (let miss = 0; miss < MAX_MISSES; miss++) {
      const recipe = recipes[turn.drawn++ % recipes.length] as Recipe;
      const parts = [String(seed), bite, turn.drawn];
      try {
        return await drawSet(recipe, { seed: parts, split, taken, bite, draws: 1, onDiscard });
      } catch (error) {
        if (!(error instanceof Barren)) throw error;
      }
    }
  }

  for (let made = 0; made < count; ) {
    const turn = turns.shift();
    if (!turn) {
      throw new InputError(
        `After ${made} of ${count} sets, ${MAX_MISSES} starts in a row gave none that bites with ` +
          `${conflicts.join(" or ")}. The last: ${last}. Add a domain or another conflict.`,
      );
    }
    const set = await nextSet(turn);
    if (!set) continue;
    turns.push(turn);
    made++;
    yield set;
  }
}
