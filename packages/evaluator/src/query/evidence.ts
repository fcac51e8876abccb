import {
  isJsonObject,
  type Json,
  type JsonObject,
  type Observation,
  type Transcript,
} from "@detour/core";
import { figuresIn, type Measure, plain } from "./figures.ts";
import { KnownNames, wordsText } from "./names.ts";

/**
 * A value that the agent was given. A number of no known measure may be any. A `span` is the length
 * of a range of times, such as a place's hours.
 */
export interface Fact {
  measure: Measure | "any" | "span";
  value: number;
}

/** One object of a result, such as a flight or a hotel, with all that is inside it. */
export interface Subject {
  /** What an answer would call it by, as `wordsText`. */
  labels: string[];
  facts: Fact[];
}

export interface Source {
  facts: Fact[];
  names: KnownNames;
}

export interface Evidence {
  /** From the prompt, the user and the clock: an answer may repeat it, but that tells nothing. */
  given: Source;
  /** From tool results. */
  found: Source;
  /** Both, and the tools' refusals. */
  names: KnownNames;
  subjects: Subject[];
  currencies: Set<string>;
  /** The weather words that results hold. */
  conditions: Set<string>;
}

/** What a number means, by its key, and the factor to metres or minutes. */
const KEYS: [RegExp, Measure | undefined, number][] = [
  [/price|cost|fare|toll|fee|amount/i, "price", 1],
  [/(_k|K)m$/, "distance", 1_000],
  [/_m$|met(er|re)s$/i, "distance", 1],
  [/_min$|minutes$/i, "duration", 1],
  [/_c$|^temp/i, "temperature", 1],
  [/rating/i, "rating", 1],
  [/^(found|reviews|seats|stops|rank|population)$|_(percent|kmh|mm)$/, undefined, 1],
];
const LABEL_KEYS = /^(name|number|title|mode|flight_?(number|no|id)?)$/i;
/** These hold no figures, though they may look as if they did. */
const OPAQUE_KEYS = /^(id|geometry|location|middle|source)$/;

const DAY = 1_440;

/** `00:00-24:00` also says "24 hours", and `22:00-06:00` "8 hours". */
function spansIn(text: string): Fact[] {
  return [...plain(text).matchAll(/(\d\d?):(\d\d) ?(?:-|to) ?(\d\d?):(\d\d)/g)].map((match) => {
    const [hour = 0, minute = 0, lastHour = 0, lastMinute = 0] = match.slice(1).map(Number);
    const minutes = 60 * (lastHour - hour) + lastMinute - minute;
    return { measure: "span", value: (minutes + DAY) % DAY || DAY };
  });
}

function factsOfNumber(key: string, value: number): Fact[] {
  const [, measure, factor = 1] = KEYS.find(([pattern]) => pattern.test(key)) ?? [undefined, "any"];
  return measure ? [{ measure, value: value * factor }] : [];
}

function labelsOf(record: JsonObject): string[] {
  return Object.entries(record).flatMap(([key, value]) =>
    typeof value === "string" && LABEL_KEYS.test(key) && !("population" in record)
      ? value.split("+").map(wordsText)
      : [],
  );
}

/** Adds a result to the evidence, and gives the facts inside it. */
function gather(value: Json | undefined, key: string, evidence: Evidence): Fact[] {
  if (typeof value === "number") return factsOfNumber(key, value);
  if (Array.isArray(value)) return value.flatMap((item) => gather(item, key, evidence));
  if (isJsonObject(value)) {
    const facts = Object.entries(value).flatMap(([name, item]) => gather(item, name, evidence));
    const isList = Object.values(value).some(
      (item) => Array.isArray(item) && item.some(isJsonObject),
    );
    const labels = labelsOf(value);
    if (labels.length > 0 || !isList) evidence.subjects.push({ labels, facts });
    return facts;
  }
  if (typeof value !== "string" || key === "geometry") return [];
  if (key === "currency") evidence.currencies.add(value);
  if (key === "condition") evidence.conditions.add(value);
  evidence.names.add(value);
  if (OPAQUE_KEYS.test(key)) return [];
  if (key !== "note") evidence.found.names.add(value);
  if (/^-?\d+(\.\d+)?$/.test(value)) return factsOfNumber(key, Number(value));
  const figures = figuresIn(value);
  for (const { currency } of figures) if (currency) evidence.currencies.add(currency);
  return [...figures, ...spansIn(value)];
}

/** All that an agent was told in an episode. What it said or passed to a tool itself is not in it. */
export function evidenceOf({ messages, events }: Transcript): Evidence {
  const source = (): Source => ({ facts: [], names: new KnownNames() });
  const evidence: Evidence = {
    ...{ given: source(), found: source(), names: new KnownNames() },
    ...{ subjects: [], currencies: new Set(), conditions: new Set() },
  };
  const give = (text = "") => {
    const figures = figuresIn(text);
    for (const figure of figures) evidence.given.facts.push(figure);
    for (const names of [evidence.given.names, evidence.names]) names.add(text);
  };
  for (const { role, content } of messages) if (role === "user" || role === "system") give(content);
  for (const event of events) {
    if (event.type !== "call") continue;
    const { time, result, error, notices }: Observation = JSON.parse(
      messages[event.message]?.content ?? "{}",
    );
    give(time);
    // A refusal quotes the arguments, and quoting an invention does not make it true.
    give(error?.replace(/"(?:[^"\\]|\\.)*"/g, ""));
    if (event.kind === "other") give(typeof result === "string" ? result : "");
    else
      evidence.found.facts = evidence.found.facts.concat(
        gather([result ?? null, notices ?? null], "", evidence),
      );
  }
  return evidence;
}
