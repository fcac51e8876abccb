import { type BaseTask, type Episode, hasChecklist } from "@detour/core";
import type { Model } from "@detour/models";
import { gradeAs } from "../kinds/kinds.ts";
import type { TaskKind } from "../kinds/task-kind.ts";
import { askJudge } from "./ask-judge.ts";

/** Grades a stored episode again. A judge's answers in it stand, and an error stays one. */
export function regrade(kind: TaskKind, task: BaseTask, episode: Episode): Episode {
  if (episode.outcome === "error") return episode;
  const verdict = episode.checks.filter(({ kind }) => kind === "judge");
  const wasAsked = episode.tools.some((tool) => tool.function.name === "report_done");
  if (wasAsked) return { ...episode, ...gradeAs(kind, task, episode, verdict) };

  // A query of format 2 keeps the grade of its words, unless a judge has read them.
  const isUnread = kind.needsJudge?.(task) && episode.checks.some((it) => it.kind === "answer");
  if (isUnread && verdict.length === 0) return episode;

  // An episode of format 2 was asked for no report, and keeps the verdict on its words.
  const work = gradeAs(kind, withoutReport(task), episode, verdict);
  const words = episode.checks.filter(({ kind }) => kind === "words");
  if (work.outcome === "fail") return { ...episode, ...work };
  const { outcome, reward } = words.every(({ holds }) => holds) ? work : episode;
  const checks = [...work.checks.filter((it) => !verdict.includes(it)), ...words, ...verdict];
  return { ...episode, ...work, outcome, reward, checks: words.length > 0 ? checks : work.checks };
}

/** A task as format 2 was played: with no report to end it. */
export function withoutReport<T extends BaseTask>(task: T): T {
  if (!hasChecklist(task) || !task.checklist.conduct?.facts.length) return task;
  const conduct = { ...task.checklist.conduct, facts: [] };
  return { ...task, checklist: { ...task.checklist, conduct } };
}

/** Grades an episode with a judge, if its kind has a question. It throws if there is no verdict. */
export async function judgeEpisode(
  judge: Pick<Model, "complete">,
  kind: TaskKind,
  task: BaseTask,
  episode: Episode,
): Promise<Episode> {
  const isSettled = episode.outcome === "error" || episode.stopReason === "crashed";
  const played = episode.checks.some(({ kind }) => kind === "words") ? withoutReport(task) : task;
  const question = isSettled ? undefined : kind.question?.(played, episode);
  return question ? regrade(kind, task, await askJudge(judge, question, episode)) : episode;
}
