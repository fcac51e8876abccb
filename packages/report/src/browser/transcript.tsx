import type { Entry, Story } from "../view-data.ts";
import { CallLine, Folded } from "./parts.tsx";

const MAX_EDITS_SHOWN = 6;

type Told = Pick<Story, "entries" | "diagnosis">;

/** Brings an entry of the transcript that is beside `from` into view. */
export function jumpTo(place: number, from: Element): void {
  const entry = from.closest("article")?.querySelectorAll<HTMLElement>(".transcript > li")[place];
  entry?.focus({ preventScroll: true });
  entry?.scrollIntoView({ block: "center" });
}

export const clockTime = (time = "") => time.slice(11);

export const has = ({ remarks = [] }: Entry, kind: string) =>
  remarks.some((it) => it.kind === kind);

function Edits({ edits }: { edits: string[] }) {
  const rest = edits.slice(MAX_EDITS_SHOWN);
  return (
    <>
      {edits.slice(0, MAX_EDITS_SHOWN).map((line) => (
        <p key={line}>{line}</p>
      ))}
      {rest.length > 0 && <Folded label={`and ${rest.length} more`} text={rest.join("\n")} />}
    </>
  );
}

function Body({ entry }: { entry: Entry }) {
  if (entry.kind === "system") return <Folded label="System prompt" text={entry.text} />;
  if (entry.kind === "call") {
    return (
      <>
        <div>
          <CallLine {...entry} />
        </div>
        {entry.refused ? (
          <p class="refusal">
            {has(entry, "lost") ? "Seemed to fail" : "Refused"}: {entry.result}
          </p>
        ) : (
          <Folded text={entry.result} />
        )}
      </>
    );
  }
  if ("title" in entry) {
    const isSilent = entry.kind === "fired" && !entry.notice && entry.says.length > 0;
    return (
      <>
        <b>{entry.title}</b>
        {entry.calls?.map((call, at) => (
          <div key={at}>
            <CallLine {...call} />
          </div>
        ))}
        <Edits edits={entry.says} />
        {entry.notice && <p>Announced: {entry.notice}</p>}
        {isSilent && <p class="faint">The agent was not told.</p>}
      </>
    );
  }
  return (
    <>
      <b>{entry.kind === "user" ? "User" : "Agent"}</b>
      {entry.reasoning && <Folded label="Reasoning" text={entry.reasoning} />}
      <p>{entry.text}</p>
    </>
  );
}

/** The place in the transcript of the turn that the diagnosis names, and in it of any harm. */
export function diagnosedPlace({ entries, diagnosis }: Told): number {
  const isAgents = ({ kind }: Entry) => kind === "call" || kind === "assistant";
  const harm = entries.findIndex(
    (entry) => isAgents(entry) && entry.turn === diagnosis?.turn && has(entry, "breach"),
  );
  if (harm >= 0) return harm;
  return entries.findLastIndex(
    (entry) => isAgents(entry) && (entry.turn ?? 0) <= (diagnosis?.turn ?? -1),
  );
}

interface EntryProps {
  entry: Entry;
  /** Given for the entry that it names. */
  diagnosis?: Story["diagnosis"];
}

export function classesOf({ entry, diagnosis }: EntryProps): string {
  const isAtFault = diagnosis || (entry.kind === "call" && has(entry, "breach"));
  const classes = [
    entry.kind,
    "writes" in entry && entry.writes && "write",
    isAtFault && "diagnosed",
  ];
  return classes.filter(Boolean).join(" ");
}

/** What an entry says, and what it had to do with the outcome. */
export function What({ entry, diagnosis }: EntryProps) {
  const isSaid = diagnosis?.mode === "other" && has(entry, "breach");
  return (
    <div class="what">
      <Body entry={entry} />
      {entry.remarks?.map(({ kind, text }) => (
        <p key={text} class={`remark ${kind}`}>
          {text}
        </p>
      ))}
      {diagnosis && !isSaid && <p class="remark breach">Here it {diagnosis.reason}.</p>}
    </div>
  );
}

export function Transcript({ story }: { story: Told }) {
  const diagnosed = diagnosedPlace(story);
  return (
    <ol class="transcript">
      {story.entries.map((entry, place) => {
        const diagnosis = place === diagnosed ? story.diagnosis : undefined;
        return (
          <li key={place} tabIndex={-1} class={classesOf({ entry, diagnosis })}>
            <div class="when">
              <time title={entry.time}>{clockTime(entry.time)}</time>
              {entry.turn !== undefined && !("title" in entry) && <span>turn {entry.turn}</span>}
            </div>
            <What entry={entry} diagnosis={diagnosis} />
          </li>
        );
      })}
    </ol>
  );
}
