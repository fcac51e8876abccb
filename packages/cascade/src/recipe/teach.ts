import { type BaseTask, type Domain, type Episode, isCertified, isTeachable } from "@detour/core";
import { domainOf } from "@detour/injector";
import { readModel } from "@detour/models";
import {
  BASELINES,
  EpisodeStore,
  teacher as explaining,
  modelAgent,
  type Player,
  readEpisodes,
} from "@detour/rollout";
import { isLesson } from "../is-lesson.ts";
import { countCalls, refineInto } from "../refine/refine-into.ts";
import type { Conversation } from "../trainer/protocol.ts";
import { carelessTeacher } from "./careless-teacher.ts";
import type { TrainingSettings } from "./config.ts";
import { play } from "./play.ts";
import type { TrainingRun } from "./training-run.ts";

/** It wastes turns that its student will not, since refinement comes between them. */
const CARELESS_TURNS = 50;

/** A passing episode of the teacher's. Its id names its task, which names its seed query. */
export interface Lesson extends Conversation {
  id: string;
}

export interface Teaching {
  name: string;
  tasks: number;
  /** The tries that were made, and those that passed and were kept. */
  episodes: number;
  kept: number;
  /** The calls in the kept episodes, before and after refinement. */
  calls: number;
  refinedCalls: number;
}

export const isSteady = (teacher: TrainingSettings["teacher"]) =>
  typeof teacher === "string" && teacher !== "careless";

/** Whether the agent `teacher` plays a task. A planner explains less, and knows its domain better. */
function isExplained({ teacher }: TrainingSettings, domain: Domain, task: BaseTask): boolean {
  if (typeof teacher !== "string" || !isTeachable(task)) return false;
  const hasLimits = domain.futures?.limits !== undefined;
  return !domain.planner || teacher === "teacher" || (teacher === "auto" && hasLimits);
}

/** A function, so that the teacher plays here and its key need not be on the workers. */
function teacherOf({ config, engine }: TrainingRun): Player {
  const { teacher } = config;
  if (typeof teacher === "string") {
    const planning = teacher === "careless" ? carelessTeacher : BASELINES.replanner;
    return (domain, task) =>
      isExplained(config, domain, task) ? explaining(domain, task) : planning(domain);
  }
  const agent = modelAgent(engine.model(readModel(teacher, "teacher"), "teacher"));
  return () => agent;
}

/** Has the teacher try each task until it passes, or until the task's tries are spent. */
export async function teach(
  run: TrainingRun,
  name: string,
  tries: ReadonlyMap<BaseTask, number>,
): Promise<{ lessons: Lesson[]; teaching: Teaching }> {
  const { teacher } = run.config;
  const player = teacherOf(run);
  const step = run.progress.start(`Teaching, ${name}`, tries.size);
  const byId = new Map([...tries.keys()].map((task) => [task.id, task]));
  const keep = (episode: Episode) => (isLesson(episode, byId.get(episode.taskId)) ? episode : null);
  const passed = new Map<string, Episode>();
  let episodes = 0;
  // A teacher that makes no slips would do the same again.
  const most = isSteady(teacher) ? 1 : [...tries.values()].reduce((a, b) => Math.max(a, b), 0);
  for (let turn = 1; turn <= most; turn++) {
    const open = [...tries].filter(([task, count]) => count >= turn && !passed.has(task.id));
    if (open.length === 0) break;
    const results = await play(run, {
      name: `${name}/teacher/try-${turn}`,
      tasks: open.map(([task]) => task),
      player: async () => ({ player }),
      turns: teacher === "careless" ? CARELESS_TURNS : undefined,
      keep,
      step: turn === 1 ? step : undefined,
    });
    episodes += results.length;
    for (const episode of results) if (episode) passed.set(episode.taskId, episode);
  }
  step.end(`${passed.size} of ${tries.size} tasks passed`);
  const raw = [...passed.values()];
  const refined = await refine(run, `${name}/teacher/refined`, raw, [...tries.keys()]);
  const counts = { tasks: tries.size, episodes, kept: raw.length };
  return {
    lessons: refined.map(({ id, messages, tools }) => ({ id, messages, tools })),
    teaching: { name, ...counts, calls: countCalls(raw), refinedCalls: countCalls(refined) },
  };
}

async function refine(run: TrainingRun, name: string, episodes: Episode[], taught: BaseTask[]) {
  const { refine: editor } = run.config;
  if (editor === "off") return episodes;
  const model = editor === "rules" ? undefined : editor;
  // The passes are about a world that changes, and a new answer would need the judge again.
  // The rules have nothing to add to a lesson that was planned, and would part its words from its calls.
  const isPlanned = (task: BaseTask) =>
    !model && isExplained(run.config, domainOf(task, run.engine.world.domains), task);
  const tasks = taught.filter(isCertified).filter((task) => !isPlanned(task));
  if (tasks.length === 0) return episodes;
  const store = await EpisodeStore.open(run.path(name));
  const options = { ...run.control, tasks, model, engine: run.engine };
  await refineInto(store, episodes, options).finally(() => store.close());
  const refined = new Map<string, Episode>();
  for await (const episode of readEpisodes(store.folder)) refined.set(episode.id, episode);
  return episodes.map((episode) => refined.get(episode.id) ?? episode);
}
