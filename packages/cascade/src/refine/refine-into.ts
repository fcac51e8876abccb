import { type Case, type Episode, type Progress, rehearsing, silentProgress } from "@detour/core";
import { domainOf, relearn } from "@detour/injector";
import { type ModelSource, readModel } from "@detour/models";
import { type Engine, type EpisodeBatch, inLanes } from "@detour/rollout";
import { modelEditor } from "./model-editor.ts";
import { refineEpisode } from "./refine-episode.ts";
import { ruleEditor } from "./rule-editor.ts";

interface Refinement {
  engine: Engine;
  tasks: readonly Case[];
  /** The editor. The default is the rules. */
  model?: ModelSource;
  progress?: Progress;
  /** Once it is aborted, the episodes under way are stored, and its reason is thrown. */
  signal?: AbortSignal;
}

export function countCalls(episodes: readonly Episode[]): number {
  return episodes.flatMap(({ events }) => events).filter(({ type }) => type === "call").length;
}

/** Adds each episode that the store lacks: refined if it passed, and else as it is. */
export async function refineInto(
  store: EpisodeBatch["store"],
  episodes: Iterable<Episode> | AsyncIterable<Episode>,
  options: Refinement,
): Promise<void> {
  const { engine, model, signal, progress = silentProgress } = options;
  const tasks = new Map(options.tasks.map((task) => [task.id, task]));
  const editor = model ? modelEditor(engine.model(readModel(model, "the editor", 0))) : ruleEditor;
  const step = progress.start("Refining");
  await inLanes(episodes, engine.concurrency, async (episode) => {
    signal?.throwIfAborted();
    const task = tasks.get(episode.taskId);
    if (task && !store.isGraded(episode.id)) {
      const refined = await rehearsing(domainOf(task, engine.world.domains), async (domain) => {
        // The edits compare results, so the episode first takes on the ids of this rehearsal.
        const learnt =
          domain.mintsIds && episode.outcome === "pass" && (await relearn(task, episode, domain));
        if (domain.mintsIds && !learnt) return episode;
        return refineEpisode(
          { task, domain, episode: learnt ? learnt.names.toOurs(episode) : episode },
          editor,
        );
      });
      store.add({ episode: refined, tokens: [] });
    }
    step.advance();
  });
  step.end();
}
