import { type BaseTask, createRandom, type Episode, type SampledTokens } from "@detour/core";
import { type Trial, untiedGroups } from "../rl/advantages.ts";
import { trainRl } from "../rl/train-rl.ts";
import type { Checkpoint } from "../trainer/trainer.ts";
import { type Openings, play } from "./play.ts";
import { bestOf, SAMPLING, type Stage, select, type Trained, validate } from "./stages.ts";
import type { TrainingRun } from "./training-run.ts";
import { shuffleSets } from "./whole-sets.ts";

/** Of each call beyond the shortest known way. In all it stays well below any other loss of reward. */
const WASTE_COST = 0.01;
const MAX_WASTE_COST = 0.25;
/** A choice looks at this many times the tasks that its steps take, since most are mastered or too hard. */
export const LOOKED_AT = 2;

/** What some steps of RL practise on. */
interface Practice {
  tasks: BaseTask[];
  openings: Openings;
}

function trialOf(episode: Episode, tokens: readonly SampledTokens[], perCall = WASTE_COST): Trial {
  const { id, taskId, reward, stopReason, waste } = episode;
  // To fail early is no saving, so only a pass is charged.
  const cost = reward === 1 ? Math.min(MAX_WASTE_COST, perCall * (waste?.calls ?? 0)) : 0;
  const truncated = stopReason === "truncated" || stopReason === "context_overflow";
  return { id, taskId, reward, cost, truncated, tokens };
}

/** So many items from a place on, going round to the first. None comes twice. */
function windowOf<T>(items: readonly T[], from: number, count: number): T[] {
  const start = from % items.length;
  return [...items.slice(start), ...items.slice(0, start)].slice(0, count);
}

/** Of some tasks, those that a checkpoint sometimes passes, and then those that it never does. */
async function choose(run: TrainingRun, name: string, among: BaseTask[], by: Checkpoint) {
  const { selections, openings } = await select(run, name, among, by);
  const ranked = selections.toSorted(
    (a, b) => Number(b.variance > 0) - Number(a.variance > 0) || a.mean - b.mean,
  );
  const mixed = ranked.filter(({ variance }) => variance > 0).length;
  const ids = new Set(
    ranked.slice(0, Math.max(mixed, 2 * run.config.rl.tasksPerStep)).map((it) => it.taskId),
  );
  return { tasks: among.filter(({ id }) => ids.has(id)), openings };
}

/** One step's episodes. While groups tie, it plays further tasks in their place, as DAPO does. */
async function rollOut(run: TrainingRun, folder: string, step: number, practice: Practice) {
  const { tasksPerStep, groupSize, refills, branchShare, wasteCost } = run.config.rl;
  const random = createRandom(run.config.seed, folder, step);
  const waiting = shuffleSets(practice.tasks, random);
  const openings = new Map([...practice.openings].filter(() => random.chance(branchShare)));
  const trials: Trial[] = [];
  for (let refill = 0; refill <= refills; refill++) {
    const tasks = waiting.splice(0, Math.max(0, tasksPerStep - untiedGroups(trials)));
    if (tasks.length === 0) break;
    const played = await play(run, {
      name: `${folder}/rollouts/step-${step}${refill > 0 ? `-refill-${refill}` : ""}`,
      tasks,
      openings,
      trials: groupSize,
      player: () => run.policy({ ...SAMPLING, tokens: true }),
      keep: (episode, tokens) => trialOf(episode, tokens, wasteCost),
    });
    trials.push(...played);
  }
  return trials;
}

/**
 * RL from a checkpoint. It gives the best of the weights that it validated on the way. It practises
 * on `first`, unless it is to choose from the `candidates` for itself.
 */
export async function reinforce(
  run: TrainingRun,
  stage: Stage,
  { candidates, first }: { candidates: readonly BaseTask[]; first(): Practice },
  from: Checkpoint,
): Promise<Trained> {
  const { algorithm, clipLow, clipHigh, maxCorrection, kl, ...rl } = run.config.rl;
  const job = run.job(stage.folder, from.path, { algorithm, clipLow, clipHigh, maxCorrection, kl });
  const order = shuffleSets(candidates, createRandom(job.spec.seed));
  const size = LOOKED_AT * rl.tasksPerStep * Math.min(rl.validateEvery, rl.steps);
  const version = (step: number, path: string) => ({ name: `${stage.name}-step-${step}`, path });
  let [best, latest] = [{ checkpoint: from, validation: -1 }, from];
  let practice: Practice | undefined;

  const bar = run.progress.start(`Training ${stage.name}`, rl.steps);
  const curve = await trainRl(
    job,
    {
      async choose(step) {
        const among = windowOf(order, (step / rl.validateEvery) * size, size);
        if (!rl.chooseAgain) practice ??= first();
        else practice = await choose(run, `${stage.folder}/select/step-${step}`, among, latest);
      },
      serve: (step) => run.serve(step === 0 ? from : version(step, job.checkpoint(step))),
      rollOut: (step) => rollOut(run, stage.folder, step, practice ?? first()),
      track: (figures) => run.tracker.step("rl", figures),
      async validate(step, weights) {
        latest = version(step, weights);
        best = bestOf(best, await validate(run, latest, stage.validationTasks));
      },
    },
    run.config.rl,
    bar,
  );
  const updates = curve.filter(({ loss }) => loss !== undefined).length;
  bar.end(`${updates} updates in ${rl.steps} steps`);
  if (updates === 0) {
    run.progress.warn("RL changed nothing, because in every group all rewards were equal.");
  }
  return { ...best, curve };
}
