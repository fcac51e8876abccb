import {
  createRandom,
  type Domain,
  InputError,
  LEVELS,
  type Level,
  type ProgressStep,
  type Task,
} from "@detour/core";
import type { PoolRow } from "@detour/curation";
import { drawTask, type Recipe, recipesOf } from "@detour/injector";

/** The kind of conflict that an intent is most exposed to, by the words of its name. */
const AXES = [
  { axis: "ST", words: /itinerar|decision|transport|weather/ },
  { axis: "S", words: /discovery|route|place/ },
  { axis: "T", words: /booking|price/ },
];

/** A query that the tools do not serve (difficulty -1 or 0) seeds a task that cannot be done. */
function levelOf(difficulty: number): Level {
  if (difficulty <= 0) return "impossible";
  return difficulty === 1 ? "easy" : difficulty === 2 ? "medium" : "hard";
}

/**
 * The recipes to draw from for a query: those nearest to its level. The ones whose conflict is of
 * its intent's kind are listed four times.
 */
export function recipesFor(
  { intent, difficulty }: Pick<PoolRow, "intent" | "difficulty">,
  recipes: readonly Recipe[],
): Recipe[] {
  const wanted = LEVELS.indexOf(levelOf(difficulty));
  const distance = ({ level }: Recipe) => Math.abs(LEVELS.indexOf(level) - wanted);
  const least = Math.min(...recipes.map(distance));
  const nearest = recipes.filter((recipe) => distance(recipe) === least);
  const axis = AXES.find(({ words }) => words.test(intent))?.axis;
  const fitting = nearest.filter(({ scenario }) => scenario.conflict.replace(/\d/, "") === axis);
  return [...nearest, ...fitting, ...fitting, ...fitting];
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

interface PoolTasksOptions {
  rows: readonly PoolRow[];
  count: number;
  recipes: readonly Recipe[];
  seed: (string | number)[];
  /** Fingerprints to stay clear of. Those of the new tasks are added. */
  taken: Set<string>;
  step: ProgressStep;
}

/** Certified tasks, each seeded by a query. With more tasks than queries, the queries repeat. */
export async function* poolTasks(options: PoolTasksOptions): AsyncGenerator<Task> {
  const { rows, count, recipes, taken, step } = options;
  for (let index = 0; index < count; index++) {
    const row = rows[index % rows.length];
    if (!row) throw new InputError("The pool has too few queries to seed tasks. Give more.");
    const seed = [...options.seed, row.id, index];
    const recipe = createRandom(...seed).pick(recipesFor(row, recipes));
    const seedQuery = { id: row.id, text: row.text, ...row.source };
    yield await drawTask(recipe, { seed, split: "train", taken, seedQuery });
    step.advance();
  }
}
