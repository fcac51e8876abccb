import { airportWithCode } from "../world/airports.ts";
import type { City } from "../world/cities.ts";
import { countryName, countryNamed, isStateName } from "../world/countries.ts";
import { fold } from "../world/fold.ts";
import { kmBetween, type Point } from "../world/geo.ts";
import { cityMeant, type Spot, spotsNamed } from "../world/locate.ts";
import { MARK, PLAIN_WORDS } from "./vocabulary.ts";

/** A city or an airport that a request names. */
export interface Mention {
  /** As a tool takes it. */
  name: string;
  spot: Spot;
  role?: "from" | "to" | "via" | "in";
}

export interface Named {
  places: Mention[];
  rest: string;
}

const MAX_NAME_WORDS = 5;
/** Thousands of small towns are called by a common word or a first name, or once were. */
const POPULATION = { lowerCase: 100_000, otherName: 500_000 };
const SAME_TRIP_KM = 800;
const WORD = /[\p{L}\d][\p{L}\p{M}\d'’-]*/gu;
const ROLES: [RegExp, Mention["role"]][] = [
  [/(?:\b(?:from|between|out of|leaving|departing) |从)$/i, "from"],
  [/(?:\b(?:via|through|stop(?:ping)? in) |途经|经过?|路过)$/i, "via"],
  [/(?:\b(?:to|into|reach) |[到去飞至往])$/i, "to"],
  [/(?:\b(?:in|at|for|near|around|of|visit|visiting|and|is) |[在离])$/i, "in"],
];

const roleAfter = (before: string) => ROLES.find(([ending]) => ending.test(before))?.[1];

function isMeant(city: City, written: string, isPlaced: boolean): boolean {
  const [name = "", area] = written.split(", ");
  const isOwn = fold(city.name).replace(/ city$/, "") === fold(name).replace(/ city$/, "");
  if (area !== undefined) return isOwn || city.population >= POPULATION.otherName;
  if (countryNamed(name)) return fold(city.name) === fold(name) && city.capital;
  if (!isOwn || isStateName(name)) {
    // Geneva and Seville are not their cities' own names.
    const isExonym = isPlaced && /^\p{Lu}\p{Ll}{4}/u.test(name) && !isStateName(name);
    if (isExonym && city.population >= POPULATION.lowerCase) return true;
    return city.population >= POPULATION.otherName && isPlaced && /^(\p{Lu}|.{5}|nyc$)/u.test(name);
  }
  return (isPlaced && /^\p{Lu}/u.test(name)) || city.population >= POPULATION.lowerCase;
}

function spotCalled(
  written: string,
  isPlaced: boolean,
  here?: Point,
): Omit<Mention, "role"> | undefined {
  const airport = /^[A-Z]{3}$/.test(written) && isPlaced ? airportWithCode(written) : undefined;
  if (airport) return { name: written, spot: airport };
  const words = written.toLowerCase().split(/,? /);
  if (words.every((word) => PLAIN_WORDS.has(word)) && !(isPlaced && written === "Nice"))
    return undefined;
  // "Portland in" is not Portland, Indiana.
  const canEndInArea = !PLAIN_WORDS.has(words.at(-1) ?? "") || /[A-Z]{2}$/.test(written);
  const withArea = written.includes(",") ? written : written.replace(/ (?=\S+$)/, ", ");
  for (const name of new Set([written, withArea])) {
    const city = canEndInArea || !name.includes(",") ? cityMeant(name, here) : undefined;
    if (city && isMeant(city, name, isPlaced)) return { name, spot: city };
  }
  return undefined;
}

/** The longest name that starts at each word, or at each Chinese character. */
function spansOf(text: string): [start: number, ends: number[]][] {
  if (/\p{sc=Han}/u.test(text)) {
    return [...text.matchAll(/\p{sc=Han}/gu)].map(({ index }) => [
      index,
      [5, 4, 3, 2].map((n) => index + n),
    ]);
  }
  const words = [...text.matchAll(WORD)];
  return words.map(({ index }, at) => [
    index,
    words
      .slice(at, at + MAX_NAME_WORDS)
      .map((word) => word.index + word[0].length)
      .reverse(),
  ]);
}

function chineseCity(written: string, here?: Point) {
  const city = /^\p{sc=Han}{2,}$/u.test(written) ? cityMeant(written, here) : undefined;
  const least = written.length > 2 ? POPULATION.lowerCase : POPULATION.otherName;
  const isKnown = city && city.population >= least && !countryNamed(written);
  return isKnown ? { name: written, spot: city } : undefined;
}

/** The places that a text names, and the text without them. A name with no clear owner stays in it. */
export function placesNamed(text: string, here?: Point): Named {
  const named = placesIn(text, (written, isPlaced) => spotCalled(written, isPlaced, here), here);
  const [{ spot: other } = {}] = named.places;
  if (!other) return named;
  // Beside Oxford, Cambridge is the one in England.
  const beside: Finder = (written, isPlaced) => {
    const isName = isPlaced && /^\p{Lu}/u.test(written) && !PLAIN_WORDS.has(written.toLowerCase());
    const spot = (isName ? spotsNamed(written, { seed: 0 }) : []).find(
      (it): it is City =>
        it.type === "city" &&
        it.population >= POPULATION.lowerCase &&
        kmBetween(it, other) < SAME_TRIP_KM,
    );
    return spot && { name: `${spot.name}, ${countryName(spot.country)}`, spot };
  };
  return placesIn(text, (...name) => spotCalled(name[0], name[1], here) ?? beside(...name), here);
}

/** Whether a word, in any case, may be the name of a large town. */
export const isTown = (word: string) =>
  spotsNamed(word, { seed: 0 }).some(
    (spot) =>
      spot.type === "city" &&
      fold(spot.name) === fold(word) &&
      spot.population >= POPULATION.lowerCase,
  );

type Finder = (written: string, isPlaced: boolean) => Omit<Mention, "role"> | undefined;

function placesIn(text: string, find: Finder, here?: Point): Named {
  const places: Mention[] = [];
  let [rest, done] = ["", 0];
  for (const [start, ends] of spansOf(text)) {
    if (start < done) continue;
    const role = roleAfter(text.slice(Math.max(0, start - 14), start));
    for (const end of ends) {
      const written = text.slice(start, end);
      if (/[^\p{L}\p{M} ,.'’-]| ,/u.test(written)) continue;
      const found = /\p{sc=Han}/u.test(written)
        ? chineseCity(written, here)
        : find(written, role !== undefined || (done > 0 && text.slice(done, start) === ", "));
      if (!found) continue;
      places.push({ ...found, role });
      rest += text.slice(done, start) + MARK;
      done = end;
      break;
    }
  }
  return { places, rest: rest + text.slice(done) };
}

/** The first country that a text names, as it is written there. */
export function countryIn(text: string): string | undefined {
  const spans = spansOf(text).flatMap(([start, ends]) =>
    ends.map((end) => text.slice(start, end).replace(/'s$/, "")),
  );
  return spans.find((written) => countryNamed(written) !== undefined);
}
