import type { EpisodeRow } from "@detour/evaluator";
import { readEpisodes, readRecoveries, type StoredRun } from "@detour/rollout";
import { listingOf, storyOf } from "./episode/story-of.ts";
import { pack } from "./pack.ts";
import type { Embedded, Story } from "./view-data.ts";

/** Three runs of the arena with its twins, and some to spare. */
const MAX_EPISODES = 1_500;
/** With the list, the charts and the script, a report stays under 5 MB. */
const MAX_PACKED_LENGTH = 4_000_000;
/** Far more text than packs into that, so that very long episodes are not all held at once. */
const MAX_TEXT_LENGTH = 100_000_000;

/** What `report.html` holds of a run's episodes. Where not all fit, passes are left out first. */
export async function embedEpisodes(folder: string, run: StoredRun): Promise<Embedded> {
  const recoveries = await readRecoveries(folder);
  const tasks = new Map(run.tasks.map((task) => [task.id, task]));
  const hasPassed = ({ outcome }: EpisodeRow) => Number(outcome === "pass");
  const wanted = run.rows.toSorted((a, b) => hasPassed(a) - hasPassed(b)).slice(0, MAX_EPISODES);
  const stories = new Map(wanted.map(({ taskId }): [string, Story[]] => [taskId, []]));
  let [left, textLength] = [wanted.length, 0];
  for await (const episode of readEpisodes(folder, new Set(wanted.map(({ id }) => id)))) {
    stories.get(episode.taskId)?.push(storyOf(episode, tasks.get(episode.taskId), recoveries));
    for (const { content } of episode.messages) textLength += content?.length ?? 0;
    if (--left === 0 || textLength > MAX_TEXT_LENGTH) break;
  }

  const packs: Embedded["packs"] = [];
  let length = 0;
  for (const ofTask of stories.values()) {
    const data = pack(ofTask);
    length += data.length;
    if (length > MAX_PACKED_LENGTH) break;
    packs.push({ ids: ofTask.map(({ id }) => id), data });
  }
  const held = new Set(packs.flatMap(({ ids }) => ids));
  const list = run.rows
    .filter(({ id }) => held.has(id))
    .map((row) => listingOf(row, tasks.get(row.taskId)));
  const note = `This file holds ${list.length} of the ${run.rows.length} episodes, failures first. Open the run's folder with detour view to see them all.`;
  return { list: pack(list), packs, note: list.length < run.rows.length ? note : undefined };
}
