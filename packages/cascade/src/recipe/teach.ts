import type { BaseTask, Episode } from "@detour/core";
import { isCertified } from "@detour/core";
import { readModel } from "@detour/models";
import {
  BASELINES,
  EpisodeStore,
  teacher as explaining,
  modelAgent,
  type Player,
  readEpisodes,
} from "@detour/rollout";
import { countCalls, refineInto } from "../refine/refine-into.ts";
import type { Conversation } from "../trainer/protocol.ts";
import { carelessTeacher } from "./careless-teacher.ts";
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

/** A function, so that the teacher plays here and its key need not be on the workers. */
function teacherOf({ config: { teacher }, engine }: TrainingRun): Player {
  if (typeof teacher === "string") {
    const planning = teacher === "careless" ? carelessTeacher : BASELINES.replanner;
    return (domain, task) => (domain.planner ? planning(domain) : explaining(domain, task));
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
  const keep = (episode: Episode) => (episode.outcome === "pass" ? episode : null);
  const passed = new Map<string, Episode>();
  let episodes = 0;
  // The replanner would do the same again.
  const most =
    teacher === "replanner" ? 1 : [...tries.values()].reduce((a, b) => Math.max(a, b), 0);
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
  const store = await EpisodeStore.open(run.path(name));
  const model = editor === "rules" ? undefined : editor;
  // The passes are about a world that changes, and a new answer would need the judge again.
  const options = { ...run.control, tasks: taught.filter(isCertified), model, engine: run.engine };
  await refineInto(store, episodes, options).finally(() => store.close());
  const refined = new Map<string, Episode>();
  for await (const episode of readEpisodes(store.folder)) refined.set(episode.id, episode);
  return episodes.map((episode) => refined.get(episode.id) ?? episode);
}
