import { spaced } from "../find-episodes.ts";
import type { Story } from "../view-data.ts";
import { CallLine, Folded, Outcome, Table } from "./parts.tsx";
import { SketchMap } from "./sketch-map.tsx";
import { Timeline } from "./timeline.tsx";
import { diagnosedPlace, jumpTo, Transcript } from "./transcript.tsx";

function Verdict({ story }: { story: Story }) {
  const { diagnosis, error } = story;
  if (error) return <p class="callout error">It was not graded: {error}</p>;
  if (!diagnosis) return null;
  return (
    <p class="callout fail">
      {diagnosis.mode !== "other" && <b class="mode">{spaced(diagnosis.mode)}.</b>} It{" "}
      {diagnosis.reason}.{" "}
      <button type="button" onClick={(event) => jumpTo(diagnosedPlace(story), event.currentTarget)}>
        Go to turn {diagnosis.turn}
      </button>
    </p>
  );
}

const CHECK_TITLES = new Map([
  ["goal", "Goals"],
  ["harm", "Harms to avoid"],
  ["evidence", "Evidence"],
  ["report", "Report"],
  ["words", "Last words"],
]);

function Checklist({ checks }: Pick<Story, "checks">) {
  return [...new Set(checks.map(({ kind }) => kind))].map((kind) => (
    <>
      <h3>{CHECK_TITLES.get(kind) ?? `The ${kind}`}</h3>
      <ul class="checks">
        {checks
          .filter((check) => check.kind === kind)
          .map(({ name, passed }) => (
            <li key={name} class={passed ? "" : "refusal"}>
              <span role="img" aria-label={passed ? "passed" : "failed"}>
                {passed ? "✓" : "✗"}
              </span>
              <span>{kind === "harm" && passed ? `never ${name}` : name}</span>
            </li>
          ))}
      </ul>
    </>
  ));
}

function Recovery({ entries, recovery: calls, noRecovery: none }: Story) {
  const change = entries.findIndex(({ kind }) => kind === "fired");
  const made = entries.slice(change).filter((entry) => entry.kind === "call");
  return (
    <div class="pair">
      <div>
        <h3>The agent, after the first change</h3>
        {made.length === 0 && <p class="faint">It made no call.</p>}
        <ol class="calls">
          {made.map((call, at) => (
            <li key={at} class={call.refused ? "refusal" : ""}>
              <CallLine {...call} />
            </li>
          ))}
        </ol>
      </div>
      <div>
        <h3>What would have passed from there</h3>
        {none && <p class="faint">{none}</p>}
        {calls?.length === 0 && <p class="faint">No further call, and true last words.</p>}
        <ol class="calls recovery">
          {calls?.map((call, at) => (
            <li key={at}>
              <CallLine {...call} />
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}

function State({ start, edits }: NonNullable<Story["state"]>) {
  return (
    <>
      {edits.length === 0 ? (
        <p class="faint">Nothing changed.</p>
      ) : (
        <Table head={["field", "before", "after", "changed by"]} wide>
          {edits.map(({ path, was, is, byWorld }) => (
            <tr key={path}>
              <td>
                <code class="whole">{path}</code>
              </td>
              <td>
                <Folded text={was} />
              </td>
              <td>
                <Folded text={is} />
              </td>
              <td class={byWorld ? "whole change" : "whole faint"}>
                {byWorld ? "a trigger" : "calls or time"}
              </td>
            </tr>
          ))}
        </Table>
      )}
      <Folded label="The whole state at the start" text={start} />
    </>
  );
}

function Heading({ story }: { story: Story }) {
  return (
    <>
      <p class="facts">
        <Outcome outcome={story.outcome} />
        {story.facts.map(([name, value]) => (
          <span key={name}>
            <span class="faint">{name}</span> {value}
          </span>
        ))}
      </p>
      <Verdict story={story} />
    </>
  );
}

/** An episode from the agent's first turn on, where the request is shown elsewhere. */
export function BriefEpisode({ story }: { story: Story }) {
  const first = story.entries.findIndex(({ turn }) => turn !== undefined);
  const brief = { ...story, entries: story.entries.slice(Math.max(0, first)) };
  return (
    <article>
      <Heading story={brief} />
      <Transcript story={brief} />
    </article>
  );
}

export function Episode({ story }: { story: Story }) {
  const { entries, checks, sketch, recovery, noRecovery, state } = story;
  return (
    <article>
      <Heading story={story} />
      <Timeline entries={entries} />
      <div class="beside">
        <aside>
          {checks.length > 0 && (
            <>
              <h2>Checklist</h2>
              <Checklist checks={checks} />
            </>
          )}
          {sketch && (
            <>
              <h2>Places</h2>
              <SketchMap sketch={sketch} />
            </>
          )}
        </aside>
        <section>
          <h2>Messages</h2>
          <Transcript story={story} />
        </section>
      </div>
      {(recovery ?? noRecovery) && (
        <>
          <h2>Recovery</h2>
          <Recovery {...story} />
        </>
      )}
      {state && (
        <>
          <h2>The state, before and after</h2>
          <State {...state} />
        </>
      )}
    </article>
  );
}
