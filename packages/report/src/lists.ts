// The viewer's lists. The server and `report.html` answer with the same code.
import {
  FACETS,
  type Found,
  type FoundEpisodes,
  FUTURES,
  type FutureTally,
  type ListedEpisode,
  type PoolLine,
  type Query,
  type SetTally,
  type Tab,
} from "./view-data.ts";

const PAGE_SIZE = 50;
const ORDER = [...FUTURES, "easy", "medium", "hard", "impossible", "impossible (partial)"];

const inOrder = (a: string, b: string) => ORDER.indexOf(a) - ORDER.indexOf(b) || a.localeCompare(b);

export const spaced = (name: string) => name.replaceAll("_", " ");

/** One page of the items whose texts have every word of the search. */
function pageOf<Item>(
  all: readonly Item[],
  query: Query,
  textsOf: (item: Item) => unknown[],
): Found<Item> {
  const words = query.search?.toLowerCase().split(/\s+/).filter(Boolean) ?? [];
  const found = all.filter((item) => {
    const text = words.length > 0 ? textsOf(item).join(" ").toLowerCase() : "";
    return words.every((word) => text.includes(word));
  });
  const pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
  const page = Math.min(pages, Math.max(1, Math.floor(Number(query.page)) || 1));
  const items = found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  return { total: found.length, page, pages, items };
}

/** The variant that a run's score is of. */
const scoredIn = (all: readonly ListedEpisode[]) =>
  all.some(({ variant }) => variant === "dynamic") ? "dynamic" : "twin";

/** The episodes that have every chosen value. As in the overview, twins count only if asked for. */
export function findEpisodes(all: readonly ListedEpisode[], given: Query): FoundEpisodes {
  const query = { ...given, variant: given.variant || scoredIn(all) };
  const chosen = all.filter((episode) =>
    FACETS.every((facet) => !query[facet] || query[facet] === episode[facet]),
  );
  const facets = FACETS.map((facet) => [
    facet,
    [...new Set(all.map((episode) => episode[facet] ?? ""))].filter(Boolean).sort(inOrder),
  ]);
  const names = all.flatMap(({ conflict, conflictName }) =>
    conflict ? [[conflict, conflictName]] : [],
  );
  return {
    ...pageOf(chosen, query, ({ id, set, query, failure = "", conflictName, reason }) => [
      id,
      set,
      query,
      failure,
      spaced(failure),
      conflictName,
      reason,
    ]),
    facets: Object.fromEntries(facets),
    conflictNames: Object.fromEntries(names),
  };
}

export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key) {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  }
  return groups;
}

const having = (episodes: ListedEpisode[], outcome: string) =>
  episodes.filter((episode) => episode.outcome === outcome);

/** The episode that stands for some trials. */
export const exampleOf = (trials: [ListedEpisode, ...ListedEpisode[]]) =>
  having(trials, "fail")[0] ?? having(trials, "pass")[0] ?? trials[0];

function tallyOf(id: string, episodes: [ListedEpisode, ...ListedEpisode[]]): SetTally {
  const [{ query, setSize = FUTURES.length }] = episodes;
  const futures = [...groupBy(episodes, ({ future = "" }) => future)]
    .sort(([a], [b]) => inOrder(a, b))
    .map(
      ([future, own]): FutureTally => ({
        future,
        passed: having(own, "pass").length,
        failed: having(own, "fail").length,
        errored: having(own, "error").length,
        example: exampleOf(own),
      }),
    );
  const graded = [...groupBy(episodes, ({ trial }) => trial).values()].filter(
    (run) =>
      having(run, "error").length === 0 &&
      new Set(run.map(({ future }) => future)).size === setSize,
  );
  const passed = graded.filter((run) => having(run, "fail").length === 0);
  return { id, query, futures, graded: graded.length, passed: passed.length };
}

/** A run's sets, or the one that is named, each counted over all its episodes. */
export function findSets(all: readonly ListedEpisode[], query: Query): Found<SetTally> {
  const scored = scoredIn(all);
  const members = all.filter(
    ({ set, variant }) => set && variant === scored && set === (query.set ?? set),
  );
  const sets = [...groupBy(members, ({ set = "" }) => set)].map(([id, own]) => tallyOf(id, own));
  return pageOf(sets, query, (set) => [set.id, set.query]);
}

export const findInPool = (all: readonly PoolLine[], query: Query) =>
  pageOf(all, query, ({ id, text, intent }) => [id, text, intent]);

/** The lists of a run that has these tasks. */
export const tabsOf = (tasks: readonly { set?: string }[]): Tab[] =>
  tasks.some(({ set }) => set) ? ["sets", "episodes"] : ["episodes"];
