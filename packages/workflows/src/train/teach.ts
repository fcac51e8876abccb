import type { Conversation } from "@detour/cascade";
import type { Episode, Task } from "@detour/core";
import { createChatModel } from "@detour/models";
import { BASELINES, modelAgent } from "@detour/rollout";
import { play } from "./play.ts";
import type { RunContext } from "./run-context.ts";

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
}

/** Has the teacher try each task until it passes, or until the task's tries are spent. */
export async function teach(
  run: RunContext,
  name: string,
  tries: ReadonlyMap<Task, number>,
): Promise<{ lessons: Lesson[]; teaching: Teaching }> {
  const { teacher } = run.config;
  const model = teacher === "replanner" ? undefined : createChatModel(teacher, run.progress);
  const player = { agentFor: model ? () => modelAgent(model) : BASELINES.replanner };
  const step = run.progress.start(`Teaching, ${name}`, tries.size);
  const keep = ({ id, taskId, outcome, messages, tools }: Episode) => ({
    taskId,
    lesson: outcome === "pass" ? { id, messages, tools } : undefined,
  });
  const lessons = new Map<string, Lesson>();
  let episodes = 0;
  try {
    // The replanner would do the same again.
    const most = model ? [...tries.values()].reduce((a, b) => Math.max(a, b), 0) : 1;
    for (let turn = 1; turn <= most; turn++) {
      const open = [...tries].filter(([task, count]) => count >= turn && !lessons.has(task.id));
      if (open.length === 0) break;
      const results = await play(run, {
        name: `${name}/teacher/try-${turn}`,
        tasks: open.map(([task]) => task),
        player: async () => player,
        keep,
        step: turn === 1 ? step : undefined,
      });
      episodes += results.length;
      for (const { taskId, lesson } of results) if (lesson) lessons.set(taskId, lesson);
    }
  } finally {
    await model?.close();
  }
  step.end(`${lessons.size} of ${tries.size} tasks passed`);
  const teaching = { name, tasks: tries.size, episodes, kept: lessons.size };
  return { lessons: [...lessons.values()], teaching };
}
