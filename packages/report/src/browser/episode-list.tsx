import { spaced } from "../lists.ts";
import { FACETS, type FoundEpisodes, type ListedEpisode } from "../view-data.ts";
import { Outcome, Pages, Search, Table } from "./parts.tsx";
import { adjust, linkTo, type Route } from "./route.ts";

function Filters({ route, found }: { route: Route; found: FoundEpisodes }) {
  const { facets, conflictNames } = found;
  const set = (name: string) => (event: { currentTarget: { value: string } }) =>
    adjust({ ...route, [name]: event.currentTarget.value, page: undefined });
  return (
    <div class="filters">
      <Search route={route} hint="id, set, request or diagnosis" />
      {FACETS.filter(
        (facet) => route[facet] || (facets[facet]?.length ?? 0) > Number(facet === "variant"),
      ).map((facet) => (
        <label key={facet}>
          {facet}
          <select
            name={facet}
            value={route[facet] ?? (facet === "variant" ? "dynamic" : "")}
            onChange={set(facet)}
          >
            {facet !== "variant" && <option value="">any</option>}
            {facets[facet]?.map((value) => (
              <option key={value} value={value}>
                {facet === "conflict" ? conflictNames[value] : spaced(value)}
              </option>
            ))}
          </select>
        </label>
      ))}
    </div>
  );
}

function Line({ route, episode }: { route: Route; episode: ListedEpisode }) {
  const { id, outcome, future, level, conflictName, query, failure, reason, calls } = episode;
  return (
    <tr>
      <td>
        <Outcome outcome={outcome} />
      </td>
      <td>
        <a class="whole" href={linkTo({ ...route, episode: id })}>
          {id}
        </a>
        <div class="faint clipped">{query}</div>
      </td>
      <td class="faint">{future ?? [level, conflictName].filter(Boolean).join(", ")}</td>
      <td>
        {failure && failure !== "other" && <b>{spaced(failure)}: </b>}
        {reason}
      </td>
      <td class="figure minor">{calls}</td>
    </tr>
  );
}

export function EpisodeList({ route, found }: { route: Route; found: FoundEpisodes }) {
  const { total, items: episodes } = found;
  return (
    <>
      <Filters route={route} found={found} />
      <Pages route={route} found={found} nouns={["episode", "episodes"]} />
      {total > 0 && (
        <Table head={["outcome", "episode", "kind", "why", "calls"]} wide>
          {episodes.map((episode) => (
            <Line key={episode.id} route={route} episode={episode} />
          ))}
        </Table>
      )}
    </>
  );
}
