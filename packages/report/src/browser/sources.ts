import { findEpisodes, findInPool, findSets } from "../lists.ts";
import type { Embedded, ListedEpisode, PoolLine, RunView, Source, Story } from "../view-data.ts";
import { unpack } from "./unpack.ts";

const NOT_HERE = "This file does not hold that episode. Open the run's folder with detour view.";

const STOPPED = "detour view does not answer. The page goes on when it does.";
const RESTARTED = "detour view was started again. Open the new address that it printed.";

/** The server may come back, so it is worth asking again. */
export class Unreachable extends Error {}

async function post<Answer>(route: string, ask: object): Promise<Answer> {
  const { response, answer } = await fetch(route, { method: "POST", body: JSON.stringify(ask) })
    .then(async (response) => ({ response, answer: await response.json() }))
    .catch(() => Promise.reject(new Unreachable(STOPPED)));
  if (response.status === 403) throw new Unreachable(RESTARTED);
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** Asks `detour view`. */
export const server: Source = {
  runs: (ask) => post("runs", ask),
  run: (ask) => post("run", ask),
  episodes: (ask) => post("episodes", ask),
  sets: (ask) => post("sets", ask),
  pool: (ask) => post("pool", ask),
  episode: (ask) => post("episode", ask),
  compare: (ask) => post("compare", ask),
};

/** Answers from what `report.html` holds: one run. */
export function embeddedSource({ list, packs }: Embedded, view: RunView): Source {
  const listed = unpack<ListedEpisode[]>(list);
  let pool: Promise<PoolLine[]> | undefined;
  return {
    runs: async () => [],
    run: async () => view,
    episodes: async (query) => findEpisodes(await listed, query),
    sets: async (query) => findSets(await listed, query),
    async pool(query) {
      pool ??= unpack<PoolLine[]>(list);
      return findInPool(await pool, query);
    },
    async episode({ episode }) {
      const data = packs.find(({ ids }) => ids.includes(episode))?.data;
      const story = data && (await unpack<Story[]>(data)).find(({ id }) => id === episode);
      if (!story) throw new Error(NOT_HERE);
      return story;
    },
    compare: () => Promise.reject(new Error("This file holds one run. Compare with detour view.")),
  };
}
