import { useState } from "preact/hooks";
import type { ComparisonView, RunListing } from "../view-data.ts";
import { Overview, Table, Title } from "./parts.tsx";
import { linkTo } from "./route.ts";

export function RunList({ runs }: { runs: RunListing[] }) {
  const [ticked, setTicked] = useState<RunListing[]>([]);
  const [base, head] = ticked;
  const isTicked = ({ run }: RunListing) => ticked.some((other) => other.run === run);
  const toggle = (listing: RunListing) =>
    setTicked(
      isTicked(listing)
        ? ticked.filter(({ run }) => run !== listing.run)
        : [...ticked, listing].slice(-2),
    );
  return (
    <>
      <Title text="Runs" />
      <p class="faint">
        {base && head ? (
          <a href={linkTo({ run: head.run, against: base.run })}>
            Compare {head.run} with {base.run}
          </a>
        ) : (
          "Tick two runs to compare them on the tasks that they share, the base first."
        )}
      </p>
      <Table head={["compare", "run", "kind", "about", "result"]} wide>
        {runs.map((listing) => (
          <tr key={listing.run}>
            <td>
              {listing.isComparable && (
                <input
                  type="checkbox"
                  aria-label={`Compare ${listing.run}`}
                  checked={isTicked(listing)}
                  onChange={() => toggle(listing)}
                />
              )}
            </td>
            <td>
              <a href={linkTo({ run: listing.run })}>{listing.run}</a>
            </td>
            <td>{listing.kind}</td>
            <td>{listing.about}</td>
            <td>{listing.score}</td>
          </tr>
        ))}
      </Table>
    </>
  );
}

export function Comparison({
  run,
  against,
  view,
}: {
  run: string;
  against: string;
  view: ComparisonView;
}) {
  return (
    <>
      <Title text={view.title} />
      <a href={linkTo({ run: against, against: run })}>Swap base and head</a>
      {view.pending && <p class="callout">{view.pending}</p>}
      <Overview html={view.html} />
      <h2>Tasks that went differently</h2>
      {view.flips.length === 0 ? (
        <p class="faint">{view.pending ? "None so far." : "There are none."}</p>
      ) : (
        <Table head={["task", "base", "head", "the failing side"]} wide>
          {view.flips.map(({ taskId, episode, baseEpisode, base, head, reason }) => (
            <tr key={taskId}>
              <td>
                <a class="whole" href={linkTo({ run, against, episode, baseEpisode })}>
                  {taskId}
                </a>
              </td>
              <td>{base}</td>
              <td>{head}</td>
              <td>{reason}</td>
            </tr>
          ))}
        </Table>
      )}
    </>
  );
}
