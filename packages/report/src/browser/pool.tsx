import type { Found, PoolLine } from "../view-data.ts";
import { Pages, Search, Table } from "./parts.tsx";
import type { Route } from "./route.ts";

/** The queries that a curation kept. */
export function Pool({ route, found }: { route: Route; found: Found<PoolLine> }) {
  return (
    <>
      <div class="filters">
        <Search route={route} hint="words, intent or id" />
      </div>
      <Pages route={route} found={found} nouns={["query", "queries"]} />
      <Table head={["query", "intent", "difficulty", "raw rows"]} wide>
        {found.items.map(({ id, text, intent, difficulty, count }) => (
          <tr key={id}>
            <td class="lead">{text}</td>
            <td class="faint">{intent}</td>
            <td class="faint">{difficulty}</td>
            <td class="faint">{count}</td>
          </tr>
        ))}
      </Table>
    </>
  );
}
