import { createRandom, type QueryTask, queryTaskSchema, type Task } from "@detour/core";
import type { PoolRow } from "@detour/curation";
import { Barren, drawSet, type Recipe } from "@detour/injector";
import { taskOfRow } from "@detour/rollout";
import { setOf } from "@detour/tools";
import type { Syllabus } from "./syllabus.ts";

interface Seeding extends Pick<Syllabus, "recipes" | "without"> {
  seed: (string | number)[];
  /** Fingerprints to stay clear of. Those of the new tasks are added. */
  taken: Set<string>;
}

/** The recipes whose domains can do all that a row asks to book. */
function recipesServing({ grounding }: PoolRow, recipes: readonly Recipe[]): Recipe[] {
  const booking = grounding?.booking;
  return recipes.filter(({ scenario, level }) => booking && scenario.serves?.(booking, level));
}

/** The set of a request to book, in the user's own words. None, if no domain serves it. */
export async function bookingTasks(
  row: PoolRow,
  { recipes, without, seed, taken }: Seeding,
): Promise<Task[]> {
  const serving = recipesServing(row, recipes);
  if (serving.length === 0) return [];
  const { scenario, ...recipe } = createRandom(...seed, row.id).pick(serving);
  const build: typeof scenario.build = (draw) =>
    scenario.build({ ...draw, booking: row.grounding?.booking });
  const seedQuery = { id: row.id, text: row.text, ...row.source };
  const drawn = drawSet(
    { ...recipe, scenario: { ...scenario, build } },
    { seed: [...seed, row.id], split: "train", taken, seedQuery, without },
  );
  // A user's limits may leave no room for all four futures. Such a request is not served either.
  return drawn.catch((error) => {
    if (error instanceof Barren) return [];
    throw error;
  });
}

/** A row's query task as it is, and its set, if a change can break its answer. */
export function questionTasks(row: PoolRow): [[QueryTask], QueryTask[]] {
  const task = queryTaskSchema.parse(taskOfRow(row, `The pool's row ${row.id}`));
  return [[task], setOf(task)];
}
