import type { BaseTask, Episode } from "@detour/core";
import type { Model } from "@detour/models";
import { gradeAs } from "../kinds/kinds.ts";
import type { TaskKind } from "../kinds/task-kind.ts";
import { askJudge } from "./ask-judge.ts";

/** Grades a stored episode again. A judge's answers in it stand, and an error stays one. */
export function regrade(kind: TaskKind, task: BaseTask, episode: Episode): Episode {
  if (episode.outcome === "error") return episode;
  const verdict = episode.checks.filter(({ kind }) => kind === "judge");
  return { ...episode, ...gradeAs(kind, task, episode, verdict) };
}

/** Grades an episode with a judge, if its kind has a question. It throws if there is no verdict. */
export async function judgeEpisode(
  judge: Pick<Model, "complete">,
  kind: TaskKind,
  task: BaseTask,
  episode: Episode,
): Promise<Episode> {
  const isSettled = episode.outcome === "error" || episode.stopReason === "crashed";
  const question = isSettled ? undefined : kind.question?.(task, episode);
  return question ? regrade(kind, task, await askJudge(judge, question, episode)) : episode;
}
