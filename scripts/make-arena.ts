// Writes datasets/arena.jsonl. Once released, a new suite needs a new version in load-suite.ts.
// Usage: tsx scripts/make-arena.ts
import { createRandom, type Level, packagePath, type Task, writeJsonl } from "@detour/core";
import { arenaDomains } from "@detour/domains";
import { drawTask, type Recipe, recipesOf } from "@detour/injector";

/** The sizes of the levels in the STT-Arena paper. */
const QUOTAS: [Level, number][] = [
  ["easy", 71],
  ["medium", 67],
  ["hard", 59],
  ["impossible", 30],
];

const random = createRandom("arena");
const recipes = recipesOf({ domains: arenaDomains, split: "suite" });
const tasks: Task[] = [];
const taken = new Set<string>();

/** How well a recipe is represented already: at its level first, then overall. */
function crowding({ domain, scenario, level }: Recipe): number {
  const count = (test: (task: Task) => boolean) => tasks.filter(test).length;
  const inFamily = (task: Task) =>
    task.domain.name === domain.name && task.family === scenario.family;
  return (
    100 * count((task) => inFamily(task) && task.level === level) +
    count((task) => task.conflict === scenario.conflict) +
    count((task) => task.domain.name === domain.name)
  );
}

for (const [level, quota] of QUOTAS) {
  for (let index = 0; index < quota; index++) {
    const offered = random.shuffle(recipes.filter((recipe) => recipe.level === level));
    const recipe = offered.reduce((best, other) =>
      crowding(other) < crowding(best) ? other : best,
    );
    tasks.push(await drawTask(recipe, { seed: ["arena", index], split: "suite", taken }));
  }
}

// By id, which is a hash, so that a task's place in the file says nothing of its level.
tasks.sort((a, b) => (a.id < b.id ? -1 : 1));
console.log(await writeJsonl(packagePath("datasets", "arena.jsonl"), tasks), "tasks");
