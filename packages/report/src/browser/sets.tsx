import type { Entry, Found, FutureTally, SetTally, Source, Story } from "../view-data.ts";
import { Verdict } from "./episode.tsx";
import { Loaded } from "./loaded.tsx";
import { Outcome, Pages, Search, Table } from "./parts.tsx";
import { linkTo, type Route } from "./route.ts";
import { Unreachable } from "./sources.ts";
import { Transcript } from "./transcript.tsx";

/** A set with an error, or a future that is still to be played, has not passed. */
function outcomeOf({ graded, futures }: SetTally): string {
  if (futures.some(({ failed }) => failed > 0)) return "fail";
  return graded > 0 ? "pass" : "ungraded";
}

function tallyText({ passed, failed, errored }: FutureTally): string {
  return `${passed} of ${passed + failed} passed${errored > 0 ? `, ${errored} errored` : ""}`;
}

export function SetList({ route, found }: { route: Route; found: Found<SetTally> }) {
  return (
    <>
      <div class="filters">
        <Search route={route} hint="id or request" />
      </div>
      <Pages route={route} found={found} nouns={["set", "sets"]} />
      <Table head={["outcome", "set", "futures"]} wide>
        {found.items.map((set) => (
          <tr key={set.id}>
            <td>
              <Outcome outcome={outcomeOf(set)} />
            </td>
            <td class="broad">
              <a href={linkTo({ ...route, set: set.id })}>{set.id}</a>
              <div class="faint clipped">{set.query}</div>
            </td>
            <td class="lead">
              <div class="tallies">
                {set.futures.map(({ future, passed, failed, errored }) => (
                  <span key={future} class={failed ? "fail" : errored ? "error" : "pass"}>
                    {future} {passed}/{passed + failed}
                    {errored > 0 && `, ${errored} errored`}
                  </span>
                ))}
              </div>
            </td>
          </tr>
        ))}
      </Table>
    </>
  );
}

/** What was said and done. Remarks are of one future, and models' thoughts are not compared. */
const gistOf = (entry?: Entry) => JSON.stringify({ ...entry, remarks: null, reasoning: null });

/** How many entries all the stories begin with. */
function sharedLength([first, ...others]: Story[]): number {
  const entries = first?.entries ?? [];
  const parting = entries.findIndex(
    (entry, at) =>
      "title" in entry || others.some((it) => gistOf(it.entries[at]) !== gistOf(entry)),
  );
  return parting < 0 ? entries.length : parting;
}

function sayParting(shown: { future: string; story?: Story }[], at: number): string {
  const changed = shown.filter(({ story }) => story?.entries[at]?.kind === "fired");
  const before = shown.flatMap(({ story }) => story?.entries.slice(0, at) ?? []);
  const turn = before.findLast((entry) => entry.turn !== undefined)?.turn;
  const where = turn === undefined ? "at the agent's first turn" : `after turn ${turn}`;
  const names = new Intl.ListFormat("en").format(changed.map(({ future }) => future));
  return changed.length > 0
    ? `The futures part ${where}, where the world changes in ${names}.`
    : `These episodes part ${where}, before any change: the agent's turns or their results differ.`;
}

function Why({ set }: { set: SetTally }) {
  const outcome = outcomeOf(set);
  const runs = `${set.passed} of ${set.graded} whole ${set.graded === 1 ? "run" : "runs"}`;
  return (
    <div class={`callout ${outcome}`}>
      <b>
        {set.graded > 0 ? `The set passed in ${runs}.` : "No run has a grade for every future."}
      </b>{" "}
      It passes a run only if all its futures do.
      {set.futures
        .filter(({ failed }) => failed > 0)
        .map(({ future, example }) => (
          <div key={future}>
            In the {future} future the agent {example.reason}.
          </div>
        ))}
    </div>
  );
}

interface Props {
  source: Source;
  route: Route;
  run: string;
  set: SetTally;
}

function Futures({ route, set, stories }: Props & { stories: (Story | Error)[] }) {
  const shown = set.futures.map((tally, at) => {
    const story = stories[at];
    return story instanceof Error ? { ...tally, fault: story.message } : { ...tally, story };
  });
  const played = stories.flatMap((story) =>
    story instanceof Error || story.entries.length === 0 ? [] : story,
  );
  const shared = sharedLength(played);
  const opening = played[0]?.entries.slice(0, shared).map((it) => ({ ...it, remarks: [] }));
  return (
    <>
      {opening && (
        <article class="opening">
          <h2>The shared opening</h2>
          <Transcript story={{ entries: opening }} />
          {played.length > 1 && <p class="callout">{sayParting(shown, shared)}</p>}
        </article>
      )}
      <div class="pair futures">
        {shown.map((one) => (
          <article key={one.future}>
            <h2>
              <a href={linkTo({ ...route, set: undefined, episode: one.example.id })}>
                {one.future}
              </a>{" "}
              <span class="faint">{tallyText(one)}</span>
            </h2>
            <Outcome outcome={one.example.outcome} />
            {"fault" in one && <p class="faint">{one.fault}</p>}
            {"story" in one && one.story && (
              <Rest story={{ ...one.story, entries: one.story.entries.slice(shared) }} />
            )}
          </article>
        ))}
      </div>
    </>
  );
}

function Rest({ story }: { story: Story }) {
  return (
    <>
      {story.change && <p class="faint">{story.change}</p>}
      <Verdict story={story} />
      <Transcript story={story} />
    </>
  );
}

/** A set's verdict, what its futures share, and then one episode of each, side by side. */
export function SetPage(props: Props) {
  const { source, run, set } = props;
  const ids = set.futures.map(({ example }) => example.id);
  const load = (episode: string) => source.episode({ run, episode }).catch((error: Error) => error);
  const cause = JSON.stringify(set.futures.map(({ example }) => [example.id, example.outcome]));
  return (
    <>
      <Why set={set} />
      <Loaded
        key={cause}
        cause={cause}
        load={() => Promise.all(ids.map(load))}
        follows={(stories) => stories.some((story) => story instanceof Unreachable)}
      >
        {(stories) => <Futures {...props} stories={stories} />}
      </Loaded>
    </>
  );
}
