import { type BaseTask, digest, type Episode, InputError } from "@detour/core";
import { builtInDomains } from "@detour/domains";
import type { TaskKind } from "@detour/evaluator";
import {
  episodeJob,
  graderOf,
  loadAnySuite,
  namesOf,
  type RunResult,
  type RunSettings,
  requireOneSuite,
  type Suite,
} from "@detour/rollout";
import { makeRun } from "../evaluate/make-run.ts";
import { replayFolder } from "./play.ts";

/** Makes an ordinary run folder of finished plays, with their events and all the statistics. */
export async function collectPlays(
  folders: readonly string[],
  { out, name = "player" }: { out: string; name?: string },
): Promise<RunResult> {
  const loaded = new Map<string | undefined, Promise<Suite<BaseTask>>>();
  const loadOnce: typeof loadAnySuite = (source, world) => {
    const suite = loaded.get(source) ?? loadAnySuite(source, world);
    loaded.set(source, suite);
    return suite;
  };
  const played = new Set<BaseTask>();
  const kinds = new Set<TaskKind>();
  const suites: { folder: string; suite: RunSettings["suite"] }[] = [];
  const episodes: Episode[] = [];
  for (const folder of folders) {
    const { suite, task, kind, live, close } = await replayFolder(folder, loadOnce);
    const isOver = live.attempt.stopReason !== undefined;
    const episode = await live.finish().finally(close);
    if (!isOver) throw new InputError(`${folder}: not over yet. Finish it, or leave it out.`);
    const { variant } = live.job;
    const trial = episodes.filter((it) => it.taskId === task.id && it.variant === variant).length;
    episodes.push({ ...episode, ...namesOf(episodeJob(task, { variant, trial })) });
    played.add(task);
    kinds.add(kind);
    suites.push({ folder, suite });
  }
  requireOneSuite(suites);
  const suite = suites[0]?.suite;
  if (!suite) throw new InputError("Name at least one folder from play start.");

  const variants = [...new Set(episodes.map(({ variant }) => variant))];
  const settings: RunSettings = {
    suite,
    agent: { kind: "player", name },
    user: { kind: "profile" },
    judge: { kind: graderOf(kinds) },
    variant: variants.length > 1 ? "both" : variants[0],
    content: digest(episodes),
  };
  const domains = builtInDomains;
  return makeRun(out, { kind: "eval", settings, tasks: [...played], domains }, async (run) => {
    for (const episode of episodes) run.add({ episode, tokens: [] });
  });
}
