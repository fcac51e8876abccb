import { spaced } from "../lists.ts";
import type { Story } from "../view-data.ts";
import { Checklist } from "./checklist.tsx";
import { Lanes } from "./lanes.tsx";
import { CallLine, Folded, Outcome, Table } from "./parts.tsx";
import { SketchMap } from "./sketch-map.tsx";
import { diagnosedPlace, has, jumpTo, Transcript } from "./transcript.tsx";

export function Verdict({ story }: { story: Story }) {
  const { diagnosis, error, entries } = story;
  if (error) return <p class="callout error">It was not graded: {error}</p>;
  if (!diagnosis) return null;
  const place = entries.findIndex((entry) => entry.kind === "call" && has(entry, "breach"));
  const damage = place === diagnosedPlace(story) ? undefined : entries[place];
  return (
    <p class="callout fail">
      {diagnosis.mode !== "other" && <b class="mode">{spaced(diagnosis.mode)}.</b>} It{" "}
      {diagnosis.reason}.{" "}
      <button type="button" onClick={(event) => jumpTo(diagnosedPlace(story), event.currentTarget)}>
        Go to turn {diagnosis.turn}
      </button>
      {damage?.kind === "call" && (
        <>
          <br />
          The damage was done by {damage.tool}.{" "}
          <button type="button" onClick={(event) => jumpTo(place, event.currentTarget)}>
            See turn {damage.turn}
          </button>
        </>
      )}
    </p>
  );
}

function Recovery({ entries, recovery: calls, noRecovery: none, needsReport }: Story) {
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
        {calls?.length === 0 && <p class="faint">No further call of a tool.</p>}
        <ol class="calls recovery">
          {calls?.map((call, at) => (
            <li key={at}>
              <CallLine {...call} />
            </li>
          ))}
        </ol>
        {needsReport && <p class="faint">Then report_done, with the facts as they then are.</p>}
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
          {edits.map(({ path, was, is, by }) => (
            <tr key={path}>
              <td class="lead">
                <code>{path}</code>
              </td>
              <td>
                <Folded text={was} />
              </td>
              <td>
                <Folded text={is} />
              </td>
              <td class={by.includes("others") ? "change" : "faint"}>{by.join(", then ")}</td>
            </tr>
          ))}
        </Table>
      )}
      <Folded label="The whole state at the start" text={start} />
    </>
  );
}

export function Episode({ story }: { story: Story }) {
  const { entries, change, checks, sketch, recovery, noRecovery, rightReport, state } = story;
  const hasChanged = entries.some(({ kind }) => kind === "fired");
  const request = entries.find((entry) => entry.kind === "user");
  const isTold = hasChanged || entries.some(({ remarks }) => remarks);
  return (
    <article>
      <p class="facts">
        <Outcome outcome={story.outcome} />
        {story.facts.map(([name, value]) => (
          <span key={name}>
            <span class="faint">{name}</span> {value}
          </span>
        ))}
      </p>
      <Verdict story={story} />
      {isTold && (
        <>
          <h2>What happened</h2>
          <dl class="labelled">
            <dt>The request</dt>
            <dd>{request && "text" in request && request.text}</dd>
            {(change || !hasChanged) && <dt>The change</dt>}
            <dd>{hasChanged ? change : "None came."}</dd>
          </dl>
          <Lanes story={story} />
        </>
      )}
      {checks.length > 0 && (
        <>
          <h2>Checklist</h2>
          <Checklist checks={checks} />
        </>
      )}
      {rightReport && (
        <>
          <h2>The right report</h2>
          <p class="faint">The agent should have ended with this.</p>
          <p class="right-report">
            <CallLine {...rightReport} />
          </p>
        </>
      )}
      {(recovery ?? noRecovery) && (
        <>
          <h2>Recovery</h2>
          <Recovery {...story} />
        </>
      )}
      <div class="beside">
        <aside>
          {sketch && (
            <>
              <h2>{sketch.stops ? "The itinerary" : "Places"}</h2>
              <SketchMap sketch={sketch} />
            </>
          )}
        </aside>
        <section>
          <h2>Messages</h2>
          <Transcript story={story} />
        </section>
      </div>
      {state && (
        <section class="state">
          <h2>The state, before and after</h2>
          <State {...state} />
        </section>
      )}
    </article>
  );
}
