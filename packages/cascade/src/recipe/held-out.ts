import { type Domain, InputError, type Split, type Task } from "@detour/core";
import { Barren, mayBite, type Recipe } from "@detour/injector";
import type { TrainingSettings } from "./config.ts";
import { canStart, drawFrom, type Syllabus, syllabusOf, trainingRecipes } from "./syllabus.ts";

/** Something that training never meets, and that is tested apart. */
export interface Topic extends Syllabus {
  /** Such as `conflict S1`. */
  name: string;
  split: Split;
}

export const topicSize = ({ tasks }: TrainingSettings) => tasks.holdOut?.tasks ?? 40;

export const folderOf = (name: string) => `held-out/${name.replace(/\W+/g, "-")}`;

/** What a config holds out. Each topic differs from the training tasks in that one way. */
export function heldOutTopics(config: TrainingSettings, known: readonly Domain[]): Topic[] {
  const { sets, domains: names, holdOut } = config.tasks;
  if (!holdOut) return [];
  const { conflicts = [], families = [], domains = [], wording } = holdOut;
  const taught = syllabusOf(config, known);
  const recipesIn = (some: readonly string[]) =>
    trainingRecipes(some, known).filter(canStart(sets));
  const all = recipesIn(names.filter((name) => !domains.includes(name)));

  function topic(name: string, recipes: readonly Recipe[], more: Partial<Topic> = {}): Topic {
    if (recipes.length > 0) return { ...taught, name, recipes, split: "train", ...more };
    const offered = new Set(all.map(({ scenario }) => `${scenario.family} (${scenario.conflict})`));
    throw new InputError(
      `tasks.holdOut: the domains have no ${name}. Their families are ${[...offered].join(", ")}.`,
    );
  }
  return [
    ...conflicts.map((bite) => {
      const recipes = all.filter((recipe) =>
        sets ? mayBite(recipe, bite) : recipe.scenario.conflict === bite,
      );
      const without = conflicts.filter((other) => other !== bite);
      return topic(`conflict ${bite}`, recipes, { bite, without });
    }),
    ...families.map((family) =>
      topic(
        `family ${family}`,
        all.filter(({ scenario }) => scenario.family === family),
      ),
    ),
    ...domains.map((name) => topic(`domain ${name}`, recipesIn([name]))),
    ...(wording ? [topic("wording", taught.recipes, { split: "suite" })] : []),
  ];
}

/** A topic's tasks, from its recipes in turn. It leaves a recipe in whose starts nothing bites so. */
export async function drawTopic(
  topic: Topic,
  { count, seed, taken }: { count: number; seed: number; taken: Set<string> },
): Promise<Task[]> {
  const recipes = [...topic.recipes];
  const tasks: Task[] = [];
  for (let recipe = recipes.shift(); recipe && tasks.length < count; recipe = recipes.shift()) {
    try {
      const options = { seed: [seed, topic.name, tasks.length], split: topic.split, taken };
      tasks.push(...(await drawFrom(topic, recipe, options)));
      recipes.push(recipe);
    } catch (error) {
      if (!(error instanceof Barren) || recipes.length === 0) throw error;
    }
  }
  return tasks;
}
