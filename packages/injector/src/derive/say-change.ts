import {
  Evaluator,
  isJsonObject,
  type Json,
  type JsonObject,
  type Patch,
  sayList,
  valueAt,
  withoutSecrets,
} from "@detour/core";
import type { Blow, Change, Moment } from "./change.ts";

const ORDINALS = ["", "first", "second", "third", "fourth", "fifth"];
const MAX_ARGS_SHOWN = 120;
const MAX_EDITS_SHOWN = 3;

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

function whenOf(moment: Moment, follows: boolean): string {
  if ("first" in moment) return "At the start";
  if ("passing" in moment)
    return `Once the agent has ${follows ? "repaired its work" : "met the request"}`;
  const nth = follows && moment.nth === 1 ? "next" : (ORDINALS[moment.nth] ?? `${moment.nth}th`);
  if ("pause" in moment && moment.awaited) return "Once the agent has chosen its way";
  if ("pause" in moment) return `Just after the agent's ${nth} action or question`;
  if ("before" in moment) return `At the agent's ${nth} ${moment.before}`;
  return `${moment.after === "wait" ? "During" : "After"} the agent's ${nth} ${moment.after}`;
}

/** "be delayed" as "is delayed". */
function inPresent(deed: string): string {
  const forms: Record<string, string> = { be: "is", have: "has" };
  return deed.replace(
    /^\w+/,
    (verb) => forms[verb] ?? verb + (/(?:o|s|sh|ch|x)$/.test(verb) ? "es" : "s"),
  );
}

function subjectOf({ kind: { of, noun, called }, aim }: Blow, state: JsonObject): string {
  if ("chosen" in aim) return `${aim.chosen === "all" ? "each" : "a"} ${noun} that the agent chose`;
  if (called) return new Evaluator({ state, item: aim.id }).text(called);
  const name = valueAt(state, [of, aim.id, "name"]);
  return typeof name === "string" ? `${noun} ${aim.id} (${name})` : `${noun} ${aim.id}`;
}

function deedOf({ kind: { can, unit }, amount }: Blow): string {
  if (amount === undefined) return can;
  const hours = unit === "minutes" && amount >= 120 && amount % 60 === 0;
  const size = hours ? `${amount / 60} hours` : [amount, unit].filter(Boolean).join(" ");
  return can.includes("{amount}") ? can.replace("{amount}", size) : `${can} by ${size}`;
}

/** What happens, to follow "should": "a flight that the agent chose be cancelled". */
export function whatOf(change: Change, state: JsonObject = {}, isTold = false): string {
  const clause = (subject: string, deed: string) => `${subject} ${isTold ? inPresent(deed) : deed}`;
  if ("fault" in change) return clause("its reply", "be lost");
  if ("blows" in change) {
    return sayList(change.blows.map((blow) => clause(subjectOf(blow, state), deedOf(blow))));
  }
  const calls = change.rival.map(({ tool, args }) => {
    const text = withoutSecrets(JSON.stringify(args));
    const shown = text.length > MAX_ARGS_SHOWN ? `${text.slice(0, MAX_ARGS_SHOWN)}…` : text;
    // A task's rival has templates for arguments.
    return isTold ? tool : `${tool} ${shown}`;
  });
  return clause("someone else", `call ${calls.join(", ")}`);
}

/** A change in plain words. One that `follows` another goes on from its sentence. */
export function sentenceOf(change: Change, state?: JsonObject, follows = false): string {
  const [when, what] = [whenOf(change.moment, follows), whatOf(change, state, true)];
  if (!("blows" in change) || !change.cause) return `${when}, ${what}.`;
  return follows
    ? `${when}, there is more trouble: ${what}.`
    : `${when}, ${change.cause}. ${capitalised(what)}.`;
}

/** A written change has no words of its own, so it is told by what it does to a start. */
export function sayPatches(state: JsonObject, patches: readonly Patch[]): string {
  const shown = (value: Json | undefined) =>
    typeof value === "boolean"
      ? value
        ? "yes"
        : "no"
      : isJsonObject(value)
        ? "a new entry"
        : String(value ?? "none");
  const edits = patches.map(({ path, value }) => {
    const [field, owner] = [path.at(-1), path.slice(1, -1).join(" ") || path[0]];
    const was = valueAt(state, path);
    return `"${field}" of ${owner} ${was === undefined ? "becomes" : `goes from ${shown(was)} to`} ${shown(value)}`;
  });
  const more = edits.length - MAX_EDITS_SHOWN;
  return sayList([
    ...edits.slice(0, MAX_EDITS_SHOWN),
    ...(more > 0 ? [`${more} more values change`] : []),
  ]);
}
