import type { PartOf } from "@detour/core";
import { z } from "zod";
import { countryName, countryNamed } from "../../world/countries.ts";
import { fold } from "../../world/fold.ts";
import { HOUR, wallMinute } from "../../world/local-time.ts";
import { NOTES_TITLE } from "../../world/travel-notes.ts";
import { type Kind, read } from "./kind.ts";

type Topic = PartOf<"fact">["topic"];

/** How each value is asked for, the title of the text that has it, and where it stands there. */
const TOPICS: Record<Topic, { name: string; title?: string; value?: RegExp }> = {
  currency: {
    name: "the currency's code of three letters",
    title: "Exchange rates",
    value: /^[^;]*?\(([A-Z]{3})\)/,
  },
  capital: { name: "the capital's name", title: "Capital", value: /^name: ([^;(,]+?)(?: \(|[;,])/ },
  language: {
    name: "the first language that the reference lists, in English",
    title: "Languages",
    value: /^(\p{Lu}\p{Ll}+)(?: only)?(?: \d| \(|[,;]|$)/u,
  },
  "time zone": {
    name: "the time zone's IANA name, such as Europe/Paris",
    value: /time zone is ([\w/+-]+)\./,
  },
  population: {
    name: "the number of people, as the reference gives it",
    value: /with (\d+) people/,
  },
  "time difference": { name: "the hours between the two clocks now, with no sign, as 1 or 5.5" },
  plug: { name: "the letter of the sockets' type", title: NOTES_TITLE, value: /type (\w)/ },
  "emergency number": {
    name: "the number for an ambulance",
    title: NOTES_TITLE,
    value: /ambulance, call (\d+)/,
  },
  "driving side": { name: '"left" or "right"', title: NOTES_TITLE, value: /on the (\w+)/ },
  "calling code": { name: "the calling code, as +33", title: NOTES_TITLE, value: /(\+\d+)/ },
};
const resultsSchema = z.object({
  results: z.array(z.object({ title: z.string(), snippet: z.string() })),
});

const clockSchema = z.object({ local_time: z.string() });

const plain = (value: unknown) => fold(String(value)).replace(/[ +]/g, "");

function* hoursBetween(...locations: string[]) {
  const minutes = [];
  for (const location of locations) {
    const now = yield* read("weather_current_conditions", { location }, clockSchema);
    if (!now) return undefined;
    minutes.push(wallMinute(now.local_time));
  }
  // The clocks are read one after the other, and zones lie whole quarters of an hour apart.
  return String(Math.round((4 * (Math.max(...minutes) - Math.min(...minutes))) / HOUR) / 4);
}

function* lookUp(topic: Topic, { of, against = "here" }: PartOf<"fact">) {
  const [{ title, value }, country] = [TOPICS[topic], countryNamed(of)];
  if (!value) return yield* hoursBetween(of, against);
  const { results = [] } =
    (yield* read("web_search", { query: `${of} ${topic}` }, resultsSchema)) ?? {};
  // A city's own entry comes first. A country's is one of several passages.
  const text = title
    ? results.find((one) => one.title === `${countryName(country ?? "")}: ${title}`)
    : country
      ? undefined
      : results[0];
  return value.exec(text?.snippet ?? "")?.[1];
}

export const fact: Kind<PartOf<"fact">> = {
  facts: ({ topic, also }) =>
    [topic, also ?? []]
      .flat()
      .map((one, at) => ({ key: at ? "also" : "value", name: TOPICS[one].name, type: "id" })),
  *solve(part) {
    const value = yield* lookUp(part.topic, part);
    const also = part.also && (yield* lookUp(part.also, part));
    if (!value || (part.also && !also)) return undefined;
    return also
      ? { facts: { value, also }, says: `They are ${value} and ${also}.` }
      : { facts: { value }, says: `It is ${value}.` };
  },
  check(part, facts, { run }) {
    const right = run(fact.solve(part, {}))?.facts ?? {};
    return {
      "gives the right value": plain(facts.value) === plain(right.value),
      "gives the second value": part.also && plain(facts.also) === plain(right.also),
    };
  },
};
