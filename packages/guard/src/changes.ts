import type { Field, Sighting, View } from "./records-in.ts";

/** One difference between two results of a read. */
export type Change = { place: string; record: Sighting } & (
  | { kind: "new" | "gone" }
  | { kind: "field"; field: string; was: Field | undefined; is: Field | undefined }
  | { kind: "refused"; error: string }
  | { kind: "back" }
);

const CLOCK =
  /^(now|(server|local|current)_?time|as_?of|(last_?)?(updated|modified|fetched|accessed|generated)(_?at)?|(request|trace)_?id|uptime|(next_?|prev_?)?(cursor|page_?token))$/i;
/** In a record these are data: the time of an appointment. */
const CLOCK_OF_RESULT = /^(time|timestamp|took|(elapsed|latency|duration)_?ms)$/i;

export const isSame = (a: Field | undefined, b: Field | undefined) =>
  a === b || JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

/** What differs between two views, clocks and the fields in `ignore` aside. The order of rows is no change. */
export function changesBetween(before: View, after: View, ignore: readonly string[]): Change[] {
  const isIgnored = (name: string) => ignore.includes(name) || CLOCK.test(name);
  // Plain text often has a field on each line.
  const steady = (value: Field | undefined) =>
    typeof value === "string" && value.includes("\n")
      ? value.replace(/^(\w+): .*$/gm, (line, name) => (isIgnored(name) ? name : line))
      : value;

  const changes: Change[] = [];
  for (const [place, record] of before)
    if (!after.has(place)) changes.push({ kind: "gone", place, record });
  for (const [place, record] of after) {
    const old = before.get(place);
    if (!old) {
      changes.push({ kind: "new", place, record });
      continue;
    }
    for (const field of new Set([...old.fields.keys(), ...record.fields.keys()])) {
      const [was, is] = [old.fields.get(field), record.fields.get(field)];
      if (isSame(was, is) || isSame(steady(was), steady(is))) continue;
      const parts = field.split(".");
      if (parts.some(isIgnored) || ignore.includes(field)) continue;
      const isOutsideRows = place === "" && !parts.some((part) => /^\d+$/.test(part));
      if (isOutsideRows && CLOCK_OF_RESULT.test(parts.at(-1) ?? "")) continue;
      changes.push({ kind: "field", place: `${place} ${field}`, record, field, was, is });
    }
  }
  return changes;
}
