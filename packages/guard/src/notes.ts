import type { Change } from "./changes.ts";
import type { ToolUse } from "./names.ts";
import { textOf } from "./outcome.ts";
import type { Field } from "./records-in.ts";

export const HELD = "Held by the guard:";

const MAX_TOLD = 6;
const MAX_VALUE_LENGTH = 200;

/** What a look found, in words. */
export interface Findings {
  changes: string[];
  unchecked: string[];
  /** The same findings as keys. No step is held twice on one ground. */
  grounds: string[];
}

const cut = (text: string) =>
  text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;
const quoted = (value: unknown) => (value === undefined ? "absent" : cut(JSON.stringify(value)));

function listed(items: string[]): string {
  const more = items.length > MAX_TOLD ? `, and ${items.length - MAX_TOLD} more` : "";
  return items.slice(0, MAX_TOLD).join("; ") + more;
}

export function describeUse({ tool, args }: ToolUse): string {
  const given = textOf(args ?? {});
  return given === "{}" ? tool : `${tool} ${cut(given)}`;
}

export const describeFailure = (read: ToolUse, error: string) =>
  `${describeUse(read)} (${cut(error)})`;

export function describeChange(change: Change, read: ToolUse): string {
  const name = change.record.ids.join(" to ");
  switch (change.kind) {
    case "new":
      return `${name} is new in ${read.tool}: ${quoted(Object.fromEntries(change.record.fields))}`;
    case "gone":
      return `${name} is no longer in ${read.tool}`;
    case "refused":
      return `${describeUse(read)} is now refused (${cut(change.error)})`;
    case "back":
      return `${describeUse(read)} was refused, and now gives a result`;
    case "field":
      return `${change.field} of ${name || describeUse(read)} ${difference(change.was, change.is)}`;
  }
}

/** A long text is quoted from where it begins to differ. */
function difference(was: Field | undefined, is: Field | undefined): string {
  const [before, after] = [was, is].map((it) => (Array.isArray(it) ? JSON.stringify(it) : it));
  if (typeof before === "string" && typeof after === "string") {
    let same = 0;
    while (same < before.length && before[same] === after[same]) same += 1;
    const from = (text: string) => quoted(`…${text.slice(same - MAX_VALUE_LENGTH / 4)}`);
    if (same > MAX_VALUE_LENGTH / 2) return `was ${from(before)} and is now ${from(after)}`;
  }
  return `was ${quoted(was)} and is now ${quoted(is)}`;
}

function reasonsIn({ changes, unchecked }: Findings): string {
  const reasons = [
    changes.length > 0 && `something has changed since you read it: ${listed(changes)}`,
    unchecked.length > 0 && `it could not check ${listed(unchecked)}`,
  ];
  return reasons.filter(Boolean).join(", and ");
}

/** The note for a step that is held, or for last words. */
export function noteOn(findings: Findings, step?: ToolUse): string {
  const held = step ? `${step.tool} was not run` : "your answer was not sent";
  const advice =
    findings.changes.length > 0
      ? "Check that it meets the request, and then go on."
      : "Read again whatever this rests on, and then go on.";
  return `${HELD} ${held}, because ${reasonsIn(findings)}. What you did so far still stands. ${advice}`;
}

/** For last words that are held no longer, though the look did not find that all is well. */
export function doubtOn(findings: Findings): string | undefined {
  const reasons = reasonsIn(findings);
  return reasons ? `The guard lets you answer, but ${reasons}. Tell the user.` : undefined;
}

export const noteOnRepeat = ({ tool }: ToolUse, error: string) =>
  `${HELD} ${tool} was not run, because your last try ended with no answer (${cut(error)}), and ` +
  "may have gone through. Look first, and repeat it only if it did not.";
