import {
  createRandom,
  DetourError,
  type Domain,
  fingerprint,
  type Level,
  type Scenario,
  type SeedQuery,
  type Split,
  startPrint,
  type Task,
} from "@detour/core";
import { demand } from "../certify/replay.ts";
import { createTask } from "./create-task.ts";
import { drawUntil } from "./draw-until.ts";

/** One kind of task that can be made: a scenario at one of its levels. */
export interface Recipe {
  domain: Domain;
  scenario: Scenario;
  level: Level;
}

export interface DrawOptions {
  /** The same parts give the same task. */
  seed: (string | number)[];
  split: Split;
  /** Fingerprints that the task may not have. Its own is added. */
  taken?: Set<string>;
  seedQuery?: SeedQuery;
  /** Told why each discarded draw was discarded. */
  onDiscard?(reason: string): void;
}

/** Draws blueprints from a recipe until one is new and certifies at the recipe's level. */
export async function drawTask(recipe: Recipe, options: DrawOptions): Promise<Task> {
  const { domain, scenario, level } = recipe;
  const { family, conflict } = scenario;
  const { split, taken, seedQuery, onDiscard } = options;
  async function draw(index: number) {
    const random = createRandom(...options.seed, split, domain.name, family, level, index);
    const blueprint = scenario.build({ random, level, split });
    const task = await createTask(domain, blueprint, { conflict, family, seedQuery });
    if (domain.search && task.certificate.proof === "partial" && task.level !== "easy") {
      // Another draw would be as slow, and as fruitless.
      throw new DetourError(
        `${domain.name}: the search of a ${level} ${family} task does not finish. ` +
          "Give the domain a tighter bound, a coarser key or fewer moves.",
      );
    }
    demand(task.level === level, `it certifies as ${task.level}`);
    const print = fingerprint(task);
    demand(!taken?.has(print), "it repeats another task");
    demand(!taken?.has(startPrint(task)), "it has the start of a task in another split");
    taken?.add(print);
    return task;
  }
  return drawUntil(draw, { lack: `${domain.name}: ${family} gave no ${level} task`, onDiscard });
}
