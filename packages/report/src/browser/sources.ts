import { findEpisodes } from "../find-episodes.ts";
import type { Embedded, ListedEpisode, RunView, Source, Story } from "../view-data.ts";
import { unpack } from "./unpack.ts";

const NOT_HERE = "This file does not hold that episode. Open the run's folder with detour view.";

async function post<Answer>(route: string, ask: object): Promise<Answer> {
  const response = await fetch(route, { method: "POST", body: JSON.stringify(ask) }).catch(() => {
    throw new Error("detour view has stopped.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** Asks `detour view`. */
export const server: Source = {
  runs: (ask) => post("runs", ask),
  run: (ask) => post("run", ask),
  episodes: (ask) => post("episodes", ask),
  episode: (ask) => post("episode", ask),
  compare: (ask) => post("compare", ask),
};

/** Answers from what `report.html` holds: one run. */
export function embeddedSource({ list, packs }: Embedded, view: RunView): Source {
  const listed = unpack<ListedEpisode[]>(list);
  return {
    runs: async () => [],
    run: async () => view,
    episodes: async (query) => findEpisodes(await listed, query),
    async episode({ episode }) {
      const data = packs.find(({ ids }) => ids.includes(episode))?.data;
      const story = data && (await unpack<Story[]>(data)).find(({ id }) => id === episode);
      if (!story) throw new Error(NOT_HERE);
      return story;
    },
    compare: () => Promise.reject(new Error("This file holds one run. Compare with detour view.")),
  };
}
