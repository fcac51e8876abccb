import type { Entry, Story } from "../view-data.ts";
import { classesOf, clockTime, diagnosedPlace, jumpTo, What } from "./transcript.tsx";

const isOthers = ({ kind }: Entry) => kind === "fired" || kind === "undone";

/** The places of the entries that tell the story: changes, what showed them, and what is remarked on. */
function keyPlaces(story: Story): number[] {
  const { entries } = story;
  const diagnosed = diagnosedPlace(story);
  const isAgents = (entry: Entry) => entry.kind === "call" || entry.kind === "user";
  // A change is told with the call that it came after, and a sighting with the call that showed it.
  const cues = entries.flatMap((entry, place) =>
    "title" in entry ? entries.findLastIndex((it, at) => at < place && isAgents(it)) : [],
  );
  return entries.flatMap((entry, place) =>
    "title" in entry || entry.remarks || place === diagnosed || cues.includes(place) ? place : [],
  );
}

/** The turns that matter, top to bottom: the agent's on one side, and the others' on the other. */
export function Lanes({ story }: { story: Story }) {
  const { entries } = story;
  const [places, diagnosed] = [keyPlaces(story), diagnosedPlace(story)];
  const skipped = (from: number, to?: number) => {
    const { length } = entries.slice(from, to).filter(({ kind }) => kind === "call");
    return (
      length > 0 && <li class="skipped faint">{`${length} ${length === 1 ? "call" : "calls"}`}</li>
    );
  };
  const count = (wanted: string) => entries.filter(({ kind }) => kind === wanted).length;
  const silent = entries.filter((it) => it.kind === "fired" && it.says.length > 0).length;
  return (
    <ol class="lanes" aria-label="The agent and the others">
      <li class="head">The agent</li>
      <li class="head others">The others</li>
      {places.flatMap((place, at) => {
        const entry = entries[place];
        if (!entry) return [];
        const diagnosis = place === diagnosed ? story.diagnosis : undefined;
        const when = [entry.turn !== undefined && `turn ${entry.turn}`, clockTime(entry.time)];
        return [
          skipped((places[at - 1] ?? -1) + 1, place),
          <li
            key={place}
            class={`${classesOf({ entry, diagnosis })} ${isOthers(entry) ? "others" : ""}`}
          >
            {entry.kind !== "seen" && (
              <button type="button" onClick={(event) => jumpTo(place, event.currentTarget)}>
                {when.filter(Boolean).join(", ")}
              </button>
            )}
            <What entry={entry} diagnosis={diagnosis} />
          </li>,
        ];
      })}
      {skipped((places.at(-1) ?? -1) + 1)}
      {silent > count("seen") && (
        <li class="skipped change">
          {count("seen") === 0 ? "No result showed it the change." : "A change was never seen."}
        </li>
      )}
    </ol>
  );
}
