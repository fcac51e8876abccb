import type { PartOf } from "@detour/core";
import { z } from "zod";
import { countryName, countryNamed } from "../../world/countries.ts";
import { fold } from "../../world/fold.ts";
import { type Kind, read } from "./kind.ts";

type Topic = PartOf<"fact">["topic"];

/** How each value is asked for, the title of the text that has it, and where it stands there. */
const TOPICS: Record<Topic, { name: string; title?: string; value: RegExp }> = {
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
};
const resultsSchema = z.object({
  results: z.array(z.object({ title: z.string(), snippet: z.string() })),
});

const plain = (value: unknown) => fold(String(value)).replaceAll(" ", "");

export const fact: Kind<PartOf<"fact">> = {
  facts: ({ topic }) => [{ key: "value", name: TOPICS[topic].name, type: "id" }],
  *solve({ topic, of }) {
    const [{ title, value: place }, country] = [TOPICS[topic], countryNamed(of)];
    const { results = [] } =
      (yield* read("web_search", { query: `${of} ${topic}` }, resultsSchema)) ?? {};
    // A city's own entry comes first. A country's is one of several passages.
    const text = title
      ? results.find((one) => one.title === `${countryName(country ?? "")}: ${title}`)
      : country
        ? undefined
        : results[0];
    const value = place.exec(text?.snippet ?? "")?.[1];
    return value === undefined ? undefined : { facts: { value }, says: `It is ${value}.` };
  },
  check: (part, facts, { run }) => ({
    "gives the right value": plain(facts.value) === plain(run(fact.solve(part, {}))?.facts.value),
  }),
};
