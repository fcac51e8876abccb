import { type Clock, isJsonObject, type Json } from "@detour/core";
import type { StateEdit } from "./edits.ts";

/** The viewer has no domain's code, so only its name tells that a number is a minute of the clock. */
const TIME_FIELD =
  /^(?:departs|arrives|start|end|opens|closes|due|cutOff|delivers|until)$|[a-z](?:At|By|From|Until|Starts?|End|Arrives|CheckIn)$/;
/** About a year. A larger number is a timestamp. */
const MAX_MINUTE = 500_000;

const wordsOf = (name: string) =>
  name
    .replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (capital) => ` ${capital.toLowerCase()}`)
    .replaceAll("_", " ");

/** A value as people read it, with its times on the task's clock. */
export function sayValue(value: Json | undefined, field = "", clock?: Clock): string {
  if (value === undefined || value === null) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return value;
  if (typeof value === "number") {
    const isTime = TIME_FIELD.test(field) && Math.abs(value) < MAX_MINUTE;
    return clock && isTime ? clock.format(value) : String(value);
  }
  const say = (part: Json | undefined, name: string) =>
    isJsonObject(part) ? `(${sayValue(part, name, clock)})` : sayValue(part, name, clock);
  const parts = Array.isArray(value)
    ? value.map((part) => say(part, field))
    : Object.entries(value).map(([name, part]) => `${wordsOf(name)} ${say(part, name)}`);
  return parts.join(", ") || "none";
}

/** `flights.F1` is "Flight F1". */
function sayRecord([map = "", ...ids]: string[]): string {
  const noun = ids.length > 0 ? map.replace(/(?<=ch|sh|x)es$|(?<!s)s$/, "") : map;
  return [wordsOf(noun), ...ids].join(" ").replace(/^./, (first) => first.toUpperCase());
}

/** The lines that a text gained and lost. It is empty for a text of one line. */
function sayLines(before: Json, after: Json): string {
  if (typeof before !== "string" || typeof after !== "string") return "";
  const [was, is] = [before.split("\n"), after.split("\n")];
  const onlyIn = (lines: string[], others: string[], verb: string) =>
    lines
      .filter((line) => line && !others.includes(line))
      .map((line) => `${verb} the line "${line}"`);
  const parts = [...onlyIn(was, is, "loses"), ...onlyIn(is, was, "gains")];
  return was.length + is.length > 2 ? parts.join(", ") : "";
}

/** Such as "Flight F1: departs 2027-03-04 21:20 → 22:05", or "Road R2: no longer open". */
export function sayEdit({ path, before, after }: StateEdit, clock?: Clock): string {
  const field = path.at(-1) ?? "";
  const [was, is] = [sayValue(before, field, clock), sayValue(after, field, clock)];
  if (before === undefined && after === true && path.length > 1) {
    return `${sayRecord(path.slice(0, -1))}: now has ${field}`;
  }
  if (before === undefined) return `${sayRecord(path)} is new: ${is}`;
  if (after === undefined) return `${sayRecord(path)} is gone`;
  const subject = path.length > 1 ? `${sayRecord(path.slice(0, -1))}: ` : "";
  if (typeof after === "boolean" && wordsOf(field) === field) {
    return `${subject}${after ? "now" : "no longer"} ${field}`;
  }
  const lines = sayLines(before, after);
  if (lines) return `${subject}${wordsOf(field)} ${lines}`;
  const day = /^\d{4}-\d\d-\d\d /.exec(was)?.[0] ?? "";
  return `${subject}${wordsOf(field)} ${was} → ${is.startsWith(day) ? is.slice(day.length) : is}`;
}
