import { blameAll, shownBy } from "./blame.ts";
import { type Change, changesBetween, isSame } from "./changes.ts";
import type { Footprint } from "./footprint.ts";
import { namesIn, type ToolUse } from "./names.ts";
import type { Outcome } from "./outcome.ts";
import { recordsIn, type Sighting, type View } from "./records-in.ts";

/** A change that the agent has not been told of. If it `isUnsure`, it may be the agent's own. */
export type News = Change & { isUnsure: boolean };

/** A read of the agent's, and what has become of it. It is replaced, and never changed. */
export interface Reading {
  readonly use: ToolUse;
  /** Makes the read again. */
  readonly again: () => Promise<Outcome>;
  /** What its arguments name, and those with the ids of the records that it showed. */
  readonly names: readonly string[];
  readonly subjects: readonly string[];
  /** What the agent saw, and when, counted in its calls. */
  readonly seen: View;
  readonly seenAt: number;
  /** The baseline: the last result as text, which is `undefined` for a refusal, and its records. */
  readonly text: string | undefined;
  readonly view: View;
  /** The agent's writes since the baseline was taken. */
  readonly writes: readonly Footprint[];
  readonly news: ReadonlyMap<string, News>;
  /** Whether it is from before the agent last spoke. */
  readonly isEarlier: boolean;
}

const WHOLE: Sighting = { ids: [], within: [], mentions: [], fields: new Map() };

const textIn = (outcome: Outcome) =>
  outcome.kind === "answered" ? JSON.stringify(outcome.data) : undefined;
const viewIn = (outcome: Outcome, { tool }: ToolUse): View =>
  outcome.kind === "answered" ? recordsIn(outcome.data, tool) : new Map();

export function readingOf(
  use: ToolUse,
  again: Reading["again"],
  outcome: Outcome,
  seenAt: number,
): Reading {
  const [view, names] = [viewIn(outcome, use), namesIn(use)];
  return {
    use,
    again,
    names,
    subjects: [...names, ...[...view.values()].flatMap(({ ids }) => ids)],
    seen: view,
    seenAt,
    text: textIn(outcome),
    view,
    writes: [],
    news: new Map(),
    isEarlier: false,
  };
}

/** Whether an outcome says anything of the world. */
export function isTelling({ text, writes, names }: Reading, { kind }: Outcome): boolean {
  if (kind !== "unclear") return kind !== "lost";
  // An error of any wording, just after a write to the same thing, is a deletion's doing.
  return (
    text === undefined || writes.some((write) => namesIn(write).some((it) => names.includes(it)))
  );
}

/** Takes a new baseline. What differs from the last, and is not the agent's doing, is kept as news. */
export function rebased(reading: Reading, outcome: Outcome, ignore: readonly string[]): Reading {
  const { use, writes } = reading;
  const text = textIn(outcome);
  if (text === reading.text) return writes.length > 0 ? { ...reading, writes: [] } : reading;
  const view = viewIn(outcome, use);
  const changes: Change[] =
    outcome.kind !== "answered"
      ? [{ kind: "refused", place: "", record: WHOLE, error: outcome.error }]
      : reading.text === undefined
        ? [{ kind: "back", place: "", record: WHOLE }]
        : changesBetween(withRowsMade(reading, view), view, ignore);

  const news = new Map(reading.news);
  for (const { change, blame } of blameAll(changes, use, writes)) {
    if (blame === "agent") continue;
    const merged = merge(news.get(change.place), change);
    if (merged) news.set(change.place, { ...merged, isUnsure: blame === "unsure" });
    else news.delete(change.place);
  }
  return { ...reading, text, view, writes: [], news };
}

/** The baseline, with the rows that the agent's writes made, as their results showed them. */
function withRowsMade({ view, writes }: Reading, now: View): View {
  const made = [...now].flatMap(([place, record]): [string, Sighting][] => {
    const shown = view.has(place) ? [] : writes.flatMap((write) => [...shownBy(write, record)]);
    // A count that starts at 0 is progress.
    const shared = shown.filter(([field, value]) => record.fields.has(field) && value !== 0);
    const fields = new Map([...record.fields, ...shared]);
    return shared.length > 0 ? [[place, { ...record, fields }]] : [];
  });
  return made.length > 0 ? new Map([...view, ...made]) : view;
}

/** Two changes in one place as one, or as none if the second took back the first. */
function merge(first: Change | undefined, second: Change): Change | undefined {
  if (first?.kind === "field" && second.kind === "field")
    return isSame(first.was, second.is) ? undefined : { ...second, was: first.was };
  return first?.kind === "new" && second.kind === "gone" ? undefined : second;
}

export function afterTelling(reading: Reading, told: readonly News[]): Reading {
  const places = new Set(told.map(({ place }) => place));
  return { ...reading, news: new Map([...reading.news].filter(([place]) => !places.has(place))) };
}
