import { gradeTask, rowOf } from "@detour/arena";
import { type AnyTask, digest, type Episode, InputError } from "@detour/core";
import { episodeJob } from "@detour/rollout";
import { requireOneSuite } from "../evaluate/compare-runs.ts";
import { openRun } from "../evaluate/run-folder.ts";
import { type RunResult, resultOf } from "../evaluate/run-result.ts";
import type { RunSettings } from "../evaluate/run-settings.ts";
import { writeReports } from "../evaluate/write-reports.ts";
import { loadAnySuite, type Suite } from "../tasks/load-suite.ts";
import { replayFolder } from "./play.ts";

/** Makes an ordinary run folder of finished plays, with their events and all the statistics. */
export async function collectPlays(
  folders: readonly string[],
  { out, name = "player" }: { out: string; name?: string },
): Promise<RunResult> {
  const loaded = new Map<string | undefined, Promise<Suite<AnyTask>>>();
  const loadOnce = (source?: string) => {
    const suite = loaded.get(source) ?? loadAnySuite(source);
    loaded.set(source, suite);
    return suite;
  };
  const played = new Set<AnyTask>();
  const suites: { folder: string; suite: RunSettings["suite"] }[] = [];
  const episodes: Episode[] = [];
  for (const folder of folders) {
    const { suite, task, attempt } = await replayFolder(folder, loadOnce);
    const isOver = attempt.stopReason !== undefined;
    const record = attempt.finish((played) => gradeTask(task, played));
    if (!isOver) throw new InputError(`${folder}: not over yet. Finish it, or leave it out.`);
    const { variant } = record;
    const trial = episodes.filter((it) => it.taskId === task.id && it.variant === variant).length;
    const { id } = episodeJob(task, { variant, trial });
    episodes.push({ format: 1, id, taskId: task.id, trial, ...record, tools: attempt.tools });
    played.add(task);
    suites.push({ folder, suite: { name: suite.name, version: suite.version, hash: suite.hash } });
  }
  requireOneSuite(suites);
  const suite = suites[0]?.suite;
  if (!suite) throw new InputError("Name at least one folder from play start.");

  const variants = [...new Set(episodes.map(({ variant }) => variant))];
  const settings: RunSettings = {
    suite,
    agent: { kind: "player", name },
    user: { kind: "profile" },
    judge: { kind: "report_infeasible" },
    variant: variants.length > 1 ? "both" : variants[0],
    content: digest(episodes),
  };
  const tasks = [...played];
  const run = await openRun(out, { kind: "eval", settings, tasks });
  try {
    for (const episode of episodes) run.store.add({ episode, tokens: [] });
    const result = resultOf({ settings, tasks, rows: episodes.map(rowOf) });
    await writeReports(out, tasks, result);
    return result;
  } finally {
    await run.close();
  }
}
