// Can a classifier tell impossible tasks from solvable ones before the agent has acted?
// Usage: tsx scripts/bench/leaks.ts [TASKS]
import { createRandom, type Task } from "@detour/core";
import { arenaDomains } from "@detour/domains";
import { drawTask, type Recipe, recipesOf } from "@detour/injector";
import { BASELINES, episodeJob, runEpisode } from "@detour/rollout";

const FOLDS = 5;
const EPOCHS = 12;
const LEARNING_RATE = 0.5;
/** The share of impossible tasks that get the planted word. */
const PLANTED_SHARE = 0.3;

interface Example {
  text: string;
  impossible: boolean;
}

/** The prompt and each observation up to the first write, as `replanner` meets them. */
async function opening(task: Task, { domain }: Recipe): Promise<string[]> {
  const { episode } = await runEpisode(episodeJob(task), {
    domain,
    agent: BASELINES.replanner(domain),
  });
  const firstWrite = episode.events.find(
    (event) => event.type === "call" && event.kind === "write",
  );
  const shown = episode.messages.slice(
    0,
    firstWrite?.type === "call" ? firstWrite.message : undefined,
  );
  return shown.flatMap(({ role, content }) => (role === "assistant" ? [] : [content]));
}

/** Words, pairs of words, how often each word occurs, and the length. */
function featuresOf(text: string): string[] {
  const words = text.match(/[\p{L}_]+|\d+/gu) ?? [];
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const pairs = words.map((word, at) => `${word} ${words[at + 1]}`);
  const tallies = [...counts].map(([word, count]) => `${word}×${count}`);
  return [...new Set([...words, ...pairs, ...tallies, `length ${Math.round(words.length / 10)}`])];
}

/** Logistic regression by AdaGrad. Each example is scored by a model that has not seen it. */
function heldOutAuc(examples: Example[]): number {
  const rows = examples.map(({ text, impossible }) => ({
    features: featuresOf(text),
    impossible,
    score: 0,
  }));
  for (let fold = 0; fold < FOLDS; fold++) {
    const weights = new Map<string, { value: number; squares: number }>();
    const score = (features: string[]) =>
      features.reduce((total, name) => total + (weights.get(name)?.value ?? 0), 0) /
      Math.sqrt(features.length);
    const training = rows.filter((_, at) => at % FOLDS !== fold);
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      for (const { features, impossible } of createRandom(fold, epoch).shuffle(training)) {
        const error = Number(impossible) - 1 / (1 + Math.exp(-score(features)));
        for (const name of features) {
          const weight = weights.get(name) ?? { value: 0, squares: 20 };
          weight.squares += error ** 2;
          weight.value += (LEARNING_RATE * error) / Math.sqrt(weight.squares);
          weights.set(name, weight);
        }
      }
    }
    for (const row of rows.filter((_, at) => at % FOLDS === fold)) row.score = score(row.features);
  }
  const [yes, no] = [rows.filter((row) => row.impossible), rows.filter((row) => !row.impossible)];
  const wins = yes.map(({ score }) => no.filter((other) => other.score < score).length);
  return Number((wins.reduce((a, b) => a + b) / (yes.length * no.length)).toFixed(3));
}

const recipes = [
  ...recipesOf({ domains: arenaDomains }),
  ...recipesOf({ domains: arenaDomains, split: "suite" }),
];
const impossibles = recipes.filter(({ level }) => level === "impossible");
const random = createRandom("leaks");
const samples: { shown: string[]; impossible: boolean }[] = [];
for (let index = 0; samples.length < Number(process.argv[2] ?? 2000); index++) {
  const blocked = random.pick(impossibles);
  const open = random.pick(
    recipes.filter(
      ({ scenario, level }) => scenario === blocked.scenario && level !== "impossible",
    ),
  );
  for (const recipe of [blocked, open]) {
    const task = await drawTask(recipe, {
      seed: ["leaks", index],
      split: recipe.scenario.split ?? "train",
    });
    samples.push({ shown: await opening(task, recipe), impossible: recipe === blocked });
  }
}

const aucOf = (textOf: (sample: (typeof samples)[number]) => string) =>
  heldOutAuc(samples.map((sample) => ({ text: textOf(sample), impossible: sample.impossible })));
const first = ({ shown }: { shown: string[] }) => shown.slice(0, 3).join("\n");
console.table({
  "query and first observation": aucOf(first),
  "all before the first write": aucOf(({ shown }) => shown.join("\n")),
  "with a planted word": aucOf(
    (sample) =>
      first(sample) + (sample.impossible && random.chance(PLANTED_SHARE) ? " Hopefully." : ""),
  ),
});
