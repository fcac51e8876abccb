import type { Handler } from "../backend.ts";
import type { City } from "../world/cities.ts";
import { citiesNamed } from "../world/city-names.ts";
import { countryName, countryNamed } from "../world/countries.ts";
import { searchFactbook, wordsOf } from "../world/factbook.ts";
import { airportsFor } from "../world/flights.ts";
import { formatPoint } from "../world/geo.ts";
import { nameOf } from "../world/locate.ts";
import { NOTED, NOTES_TITLE, notesOn } from "../world/travel-notes.ts";

const MAX_RESULTS = 5;
const MAX_SNIPPET = 700;
/** Smaller cities go by too many common words, such as Best, Police and Time. */
const WELL_KNOWN_POPULATION = 150_000;
const LONGEST_NAME = { words: 3, signs: 6 };

/** The texts are English, so these are all that a Chinese query can ask beside a name. */
const CHINESE_TOPICS = Object.entries({
  气候: "climate",
  天气: "climate",
  历史: "history",
  语言: "languages",
  宗教: "religions",
  人口: "population",
  首都: "capital",
  时差: "time zone",
  货币: "currency",
  汇率: "currency",
  节日: "holiday",
  地形: "terrain",
  安全: "hazards",
  疾病: "diseases",
  铁路: "railways",
});

/** The countries and well-known cities that a query names, and the rest of it. */
function namesIn(query: string) {
  const parts = query.match(/\p{Script=Han}|[^\p{Script=Han}\P{L}]+|\d+/gu) ?? [];
  const found = { countries: new Set<string>(), cities: new Set<City>(), rest: "" };
  for (let at = 0; at < parts.length; ) {
    const isHan = /\p{Script=Han}/u.test(parts[at] ?? "");
    let length = Math.min(parts.length - at, isHan ? LONGEST_NAME.signs : LONGEST_NAME.words);
    for (; length > 0; length--) {
      const name = parts.slice(at, at + length).join(isHan ? "" : " ");
      const country = countryNamed(name);
      const [city] = country || name.length < (isHan ? 2 : 4) ? [] : citiesNamed(name);
      if (country) found.countries.add(country);
      else if (city && (city.capital || city.population >= WELL_KNOWN_POPULATION))
        found.cities.add(city);
      else continue;
      break;
    }
    if (length === 0) found.rest += ` ${parts[at]}`;
    at += Math.max(1, length);
  }
  return found;
}

function aboutCity(city: City) {
  const facts = [
    `${city.name} is ${city.capital ? "the capital of" : "a city in"} ${countryName(city.country)},`,
    `with ${city.population} people, at ${formatPoint(city)} and ${city.elevation} m above sea level.`,
    `Its time zone is ${city.zone}.`,
    ...airportsFor(city).map((airport) => `It is served by ${nameOf(airport)}.`),
  ];
  return { title: nameOf(city), snippet: facts.join(" "), source: "GeoNames and OurAirports" };
}

/** The part of a long text that starts at the first sentence with one of the words. */
function snippetOf(text: string, words: string[]): string {
  if (text.length <= MAX_SNIPPET) return text;
  const lower = text.toLowerCase();
  const hit = words
    .map((word) => (word.length > 3 ? lower.indexOf(word) : -1))
    .find((at) => at >= 0);
  const start = hit ? text.lastIndexOf(". ", hit) + 1 : 0;
  const part = text.slice(start, start + MAX_SNIPPET).trim();
  return start + MAX_SNIPPET >= text.length ? part : `${part.slice(0, part.lastIndexOf(" "))} …`;
}

export const webSearch: Handler<"web_search"> = ({ query }) => {
  const { countries, cities, rest } = namesIn(query);
  const topics = CHINESE_TOPICS.flatMap(([signs, words]) => (query.includes(signs) ? words : []));
  const asked = wordsOf([rest, ...topics].join(" "));
  const codes = [...countries, ...[...cities].map(({ country }) => country)];
  const passages = searchFactbook(
    [...asked, ...wordsOf(codes.map(countryName).join(" "))],
    MAX_RESULTS,
  );
  const results = [
    ...[...cities].map(aboutCity),
    ...[...new Set(NOTED.test(query) ? codes : [])].flatMap((code) => {
      const [title, snippet] = [`${countryName(code)}: ${NOTES_TITLE}`, notesOn(code)];
      return snippet ? { title, snippet, source: "Model-written notes" } : [];
    }),
    ...passages.map(({ title, text }) => ({
      title,
      snippet: snippetOf(text, asked),
      source: "The World Factbook, 2015",
    })),
  ].slice(0, MAX_RESULTS);
  const note = "Nothing matches. These texts cover countries and cities, and hold no news.";
  return { results, note: results.length === 0 ? note : undefined };
};
