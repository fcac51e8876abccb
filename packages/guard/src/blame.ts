import { belies } from "./belies.ts";
import { type Change, isSame } from "./changes.ts";
import { type Footprint, hasAny } from "./footprint.ts";
import { ID_FIELD, namesIn, scalarsIn, type ToolUse, wordsIn } from "./names.ts";
import type { Field, Sighting } from "./records-in.ts";

/** A change that is `unsure` is told only if the work reaches its record. */
export type Blame = "agent" | "other" | "unsure";

const PRECEDENCE: Blame[] = ["agent", "unsure"];
/** A result's `status` with one of these is about the call, and not about the record. */
const RECEIPT = /^(ok|success(ful)?|done|created|updated|deleted|saved)$/i;
const PLACE_FIELD = /(path|file|uri|url|key)$/i;

/** The fields of a record as a write's result showed them. */
export function shownBy({ shown }: Footprint, { ids }: Sighting): Map<string, Field> {
  const twins = ids.length > 0 ? shown.filter((record) => isSame(record.ids, ids)) : [];
  const fields = twins.flatMap((twin) => [...twin.fields]);
  return new Map(fields.filter(([, value]) => typeof value !== "string" || !RECEIPT.test(value)));
}

/** Who made each change in one read, given the agent's writes since the last look. With none, others did. */
export function blameAll(changes: Change[], read: ToolUse, writes: readonly Footprint[]) {
  const blamed = changes.map((change) => {
    const blames = writes.map((write) => blameFor(change, read, write));
    const blame: Blame = PRECEDENCE.find((it) => blames.includes(it)) ?? "other";
    return { change, blame };
  });
  if (writes.length === 0) return blamed;
  const blamedOn = (who: Blame) =>
    blamed.flatMap(({ change, blame }) => (blame === who ? change : []));
  // A row that the agent puts in a record, or takes out, moves that record's totals and other rows.
  const reworked = new Set(
    blamedOn("agent").flatMap(({ kind, record }) => (kind === "field" ? [] : record.within)),
  );
  // When it takes a row out of a page, another moves up.
  const isShifted = changes.some(({ kind }) => kind === "gone");
  // What also befell a row that it never reached did not come from its write.
  const isReached = ({ record }: Change) =>
    writes.some(({ subjects }) => hasAny(subjects, [...record.within, ...record.mentions]));
  const widespread = new Set(
    blamedOn("unsure")
      .filter((it) => !isReached(it))
      .flatMap(gistOf),
  );

  return blamed.map(({ change, blame }): { change: Change; blame: Blame } => {
    const { ids, within } = change.record;
    if (blame === "other")
      return { change, blame: change.kind === "new" && isShifted ? "unsure" : blame };
    if (hasAny(reworked, [...ids, ...within])) return { change, blame: "agent" };
    const isAsked = change.kind === "field" && writes.some((it) => isGiven(change.is, it));
    return { change, blame: !isAsked && hasAny(widespread, gistOf(change)) ? "unsure" : blame };
  });
}

const gistOf = (change: Change) =>
  change.kind === "field" ? [`${change.field} ${JSON.stringify(change.is)}`] : [];

function blameFor(change: Change, read: ToolUse, write: Footprint): Blame {
  const { ids, within, mentions } = change.record;
  if (ids.length === 0 && isElsewhere(read, write)) return "other";
  const isSubject =
    ids.length === 0 ? hasAny(write.reach, namesIn(read)) : hasAny(write.named, ids);
  const shown = shownBy(write, change.record);
  if (change.kind === "field" && shown.has(change.field))
    return isSame(shown.get(change.field), change.is) ? "agent" : "other";
  if (change.kind === "field" && isSubject && belies(change, write)) return "other";
  if (ids.length === 0) return "agent";
  const isNear = [ids, within, mentions].some((names) => hasAny(write.near, names));
  if (change.kind !== "field") {
    if (isNear || [...change.record.fields.values()].some((it) => isGiven(it, write)))
      return "agent";
    return change.kind === "new" && write.named.size > 0 ? "other" : "unsure";
  }

  const { field, was, is } = change;
  // A write that names nothing finds its own records, which then refer to what its result shows.
  const links = write.named.size > 0 ? [ids, within] : [ids, within, mentions];
  if (links.some((names) => hasAny(write.subjects, names))) return "agent";
  if (typeof was === "number" && typeof is === "number") {
    // A counter, or an amount that the write or its records gave.
    const step = Number(Math.abs(is - was).toPrecision(12));
    if (write.values.has(step)) return "agent";
    return isNear && (step === 1 || write.amounts.has(step)) ? "agent" : "unsure";
  }
  const [before, after] = [[was ?? []].flat(), [is ?? []].flat()];
  const gained = after.filter((value) => !before.includes(value));
  const moved = gained.length > 0 ? gained : before.filter((value) => !after.includes(value));
  return moved.length > 0 &&
    moved.every((it) => isGiven(it, write) || (isNear && isSaid(it, field, write)))
    ? "agent"
    : "unsure";
}

/** `refund` leaves an order "refunded", or with `refunded: true`. */
function isSaid(value: Field, field: string, { tool }: Footprint): boolean {
  const words = wordsIn(value === true ? field : String(value));
  return wordsIn(tool).some((verb) => verb.length > 3 && words.some((it) => it.startsWith(verb)));
}

const isGiven = (value: Field | undefined, { values }: Footprint) =>
  typeof value === "string" && value !== "" && values.has(value);

/** Whether a read and a write are about different things by the same argument: two paths, or two ids. */
function isElsewhere(read: ToolUse, write: ToolUse): boolean {
  const written = scalarsIn(write.args);
  return scalarsIn(read.args).some(([field, value]) => {
    const others = written.filter(([name]) => name === field).map(([, it]) => String(it));
    if (others.length === 0) return false;
    if (ID_FIELD.test(field)) return field !== "id" && !others.includes(String(value));
    return PLACE_FIELD.test(field) && !others.some((it) => overlap(it, String(value)));
  });
}

/** A folder holds a file, and a path may be relative. */
function overlap(...paths: string[]): boolean {
  const [a = "", b = ""] = paths.map((path) => path.replace(/^[.~]+\/?/, "").toLowerCase());
  const isMixed = a.startsWith("/") !== b.startsWith("/");
  return a.includes(b) || b.includes(a) || isMixed;
}
