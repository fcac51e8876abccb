import { momentsOf } from "./moments.ts";

export interface SelectorSettings {
  /** How near to 0 a variance, and to 0 or 1 a mean, must be to count as that. */
  tolerance: number;
  /** The mean reward from which a learnable task goes to SFT. Those below it go to RL. */
  certainty: number;
  /** The teacher's tries at the most learnable task. The least learnable gets one. */
  maxTries: number;
  /** What becomes of tasks on which every rollout fails. */
  noise: "teach" | "drop";
}

/** What the selector found of one task, and where it sends it. */
export interface Selection {
  taskId: string;
  /** The graded rollouts. With none, the region is `unknown`. */
  rollouts: number;
  mean: number;
  variance: number;
  /** Mean times variance. */
  learnability: number;
  region: "trivial" | "noise" | "learnable" | "unknown";
  route: "sft" | "rl" | "drop";
  teacherTries: number;
}

/** Sorts tasks by the rewards of a policy's rollouts. An errored rollout's reward is `null`. */
export function selectTasks(
  rewards: ReadonlyMap<string, readonly (number | null)[]>,
  settings: SelectorSettings,
): Selection[] {
  const selections = [...rewards].map(([taskId, all]): Selection => {
    const graded = all.filter((reward) => reward !== null);
    const { mean, variance } = momentsOf(graded);
    const region = graded.length > 0 ? regionOf(mean, variance, settings.tolerance) : "unknown";
    const measures = { rollouts: graded.length, mean, variance, learnability: mean * variance };
    return { taskId, ...measures, region, route: routeOf(region, mean, settings), teacherTries: 0 };
  });
  const taught = selections
    .filter(({ route }) => route === "sft")
    .sort((a, b) => a.learnability - b.learnability);
  let rank = 0;
  for (const [place, selection] of taught.entries()) {
    if (selection.learnability !== taught[rank]?.learnability) rank = place;
    const top = taught.at(-1)?.learnability === selection.learnability;
    const earned = 1 + Math.floor((settings.maxTries * rank) / taught.length);
    selection.teacherTries = top ? settings.maxTries : earned;
  }
  return selections;
}

function regionOf(mean: number, variance: number, tolerance: number): Selection["region"] {
  if (variance > tolerance) return "learnable";
  if (mean >= 1 - tolerance) return "trivial";
  return mean <= tolerance ? "noise" : "learnable";
}

function routeOf(region: Selection["region"], mean: number, settings: SelectorSettings) {
  if (region === "learnable") return mean >= settings.certainty ? "sft" : "rl";
  return region === "noise" && settings.noise === "teach" ? "sft" : "drop";
}
