// What `report.html` holds beside its overview.
import { readJsonl } from "@detour/core";
import { readEpisodes, readRecoveries, type StoredRun } from "@detour/rollout";
import { listOf } from "./episode/list-of.ts";
import { storyOf } from "./episode/story-of.ts";
import { exampleOf, groupBy, tabsOf } from "./lists.ts";
import { pack } from "./pack.ts";
import { poolLineSchema } from "./pages/curation-page.ts";
import type { Embedded, ListedEpisode, PoolLine, Story } from "./view-data.ts";

/** A line of a list packs into a few dozen bytes. */
const MAX_LISTED = 20_000;
/** Three runs of the arena with its twins, and some to spare. */
const MAX_EPISODES = 1_500;
/** With the list, the charts and the script, a report stays under 5 MB. */
const MAX_PACKED_LENGTH = 4_000_000;
/** Far more text than packs into that, so that very long episodes are not all held at once. */
const MAX_TEXT_LENGTH = 100_000_000;
const SEE_ALL = "Open the folder with detour view to see them all.";

type Group = ListedEpisode[];

const hasFault = (group: Group) => group.some(({ outcome }) => outcome !== "pass");

/** The groups that fit a number of episodes, in their order. None is cut. */
function fitting(groups: Group[], room: number): Group[] {
  let left = room;
  return groups.filter(({ length }) => {
    if (length > left) return false;
    left -= length;
    return true;
  });
}

/** The episodes that a set's page shows come as one, and what failed comes before what passed. */
function byWorth(groups: Group[]): Group[] {
  const examples = groups.map((group) =>
    [...groupBy(group, (it) => `${it.future} ${it.variant}`).values()].map(exampleOf),
  );
  const chosen = new Set(examples.flat());
  const rest = groups.flat().flatMap((episode) => (chosen.has(episode) ? [] : [[episode]]));
  return [...examples, ...rest].sort((a, b) => Number(hasFault(b)) - Number(hasFault(a)));
}

/** A run's episodes. Where not all fit, the list still has the others, so that tallies are right. */
export async function embedEpisodes(folder: string, run: StoredRun): Promise<Embedded> {
  const recoveries = await readRecoveries(folder);
  const tasks = new Map(run.tasks.map((task) => [task.id, task]));
  const taskIds = new Map(run.rows.map(({ id, taskId }) => [id, taskId]));
  const groupOf = ({ id, set }: ListedEpisode) => set ?? taskIds.get(id);
  const all = listOf(run.tasks, run.rows);
  const groups = fitting(
    [...groupBy(all, groupOf).values()].sort((a, b) => Number(hasFault(b)) - Number(hasFault(a))),
    MAX_LISTED,
  );
  const wanted = fitting(byWorth(groups), MAX_EPISODES).flat();

  const stories = new Map<string, Story>();
  let textLength = 0;
  for await (const episode of readEpisodes(folder, new Set(wanted.map(({ id }) => id)))) {
    stories.set(episode.id, storyOf(episode, tasks.get(episode.taskId), recoveries));
    for (const { content } of episode.messages) textLength += content?.length ?? 0;
    if (stories.size === wanted.length || textLength > MAX_TEXT_LENGTH) break;
  }

  const packs: Embedded["packs"] = [];
  let length = 0;
  for (const group of groupBy(wanted, groupOf).values()) {
    const own = group.flatMap(({ id }) => stories.get(id) ?? []);
    const data = pack(own);
    length += data.length;
    if (length > MAX_PACKED_LENGTH) break;
    packs.push({ ids: own.map(({ id }) => id), data });
  }
  const listed = new Set(groups.flat());
  const held = packs.flatMap(({ ids }) => ids).length;
  const lists = listed.size < all.length ? `lists ${listed.size} and ` : "";
  const note = `This file ${lists}holds ${held} of the ${all.length} episodes, failures first. ${SEE_ALL}`;
  return {
    tabs: tabsOf(run.tasks),
    list: pack(all.filter((episode) => listed.has(episode))),
    packs,
    note: held < all.length ? note : undefined,
  };
}

/** The first queries of a pool that has `size` in all. */
export async function embedPool(path: string, size: number): Promise<Embedded> {
  const lines: PoolLine[] = [];
  let length = 0;
  for await (const line of readJsonl(path, poolLineSchema)) {
    length += line.text.length;
    if (lines.push(line) === MAX_LISTED || length > MAX_PACKED_LENGTH) break;
  }
  const note = `This file holds the first ${lines.length} of the ${size} queries. ${SEE_ALL}`;
  return {
    tabs: ["pool"],
    list: pack(lines),
    packs: [],
    note: lines.length < size ? note : undefined,
  };
}
