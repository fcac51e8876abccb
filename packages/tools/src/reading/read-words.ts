import { type Wanted, wantedBy } from "../world/categories.ts";
import type { Point } from "../world/geo.ts";
import { daysNamed, type When } from "./days-named.ts";
import { type Limits, limitsIn } from "./limits.ts";
import { countryIn, type Mention, placesNamed } from "./places-named.ts";
import { THING, unreadIn } from "./unread-words.ts";
import { CUES, type Cue, MARK } from "./vocabulary.ts";

/** What a query's words say, found in the embedded world. */
export interface Words {
  text: string;
  cues: Set<Cue>;
  limits: Limits;
  /** The sorts of place that it names, as a tool takes them. */
  sorts: string[];
  places: Mention[];
  country?: string;
  when?: When;
  /** With any, the query may mean more than is held here. */
  unread: string[];
}

/** Where the user is, and the time there, as `2027-03-04 14:30`. */
export interface Standpoint {
  now: string;
  here?: Point;
}

/** In characters. The rest of a longer text counts as not understood. */
const MAX_READ = 600;
const FACT_CUES = /currenc|money|capital|language|speak|货币|钱|首都|语言/i;

const isCue = (name: string): name is Cue => name in CUES;
const patternOf = (word: string) =>
  new RegExp(/^[a-z]/.test(word) ? `\\b${word}(e?s)?\\b` : word, "gi");

/** Reads a query in English or Chinese, by its words. */
export function readWords(text: string, { now, here }: Standpoint): Words {
  const start = text
    .slice(0, MAX_READ)
    .normalize("NFKC")
    .replaceAll("’", "'")
    .replace(/\b(one|1)[ -]?way\b/gi, "")
    .replace(/\bopen (?:right )?now\b/gi, "still open")
    .replace(/现在还?(?=营业|开[着门])/g, "正在")
    .replace(/ (?:[-–→>]|->) (?=\p{L})/gu, " to ")
    .replace(/\b(?:stay|keep)(?:ing)? off\b/gi, "avoid")
    .replace(/\bcharge (?:an?|my|the|our) (?:EV|(?:electric )?car)\b|\bEV charg\w+/gi, "charger")
    .replace(/\b(?:somewhere|a place) to sleep\b/gi, "a hotel");
  const { limits, rest: unlimited } = limitsIn(start, MARK);
  const { when, rest: undated } = daysNamed(unlimited, now);
  const country = FACT_CUES.test(text) ? countryIn(undated) : undefined;
  const { places, rest: unplaced } = placesNamed(
    country ? undated.replace(country, MARK) : undated,
    here,
  );
  let rest = unplaced;
  const take = (words: RegExp, mark = MARK) => {
    const before = rest;
    rest = rest.replace(words, mark);
    return rest !== before;
  };

  const wanted: Wanted[] = [];
  for (let one = wantedBy(rest); one && take(patternOf(one.word), THING); one = wantedBy(rest))
    wanted.push(one);
  // "A sushi restaurant" is one sort.
  const isCovered = ({ category, kind }: Wanted) =>
    !kind && wanted.some((other) => other.kind && other.category === category);
  const sorts = wanted
    .filter((one) => !isCovered(one))
    .map(({ category, kind }) => kind?.keywords[0] ?? category.name);
  const cues = new Set(
    Object.keys(CUES)
      .filter(isCue)
      .filter((name) => take(CUES[name], name === "flights" || name === "trains" ? THING : MARK)),
  );

  const unread = unreadIn(rest, places.length > 0 || country !== undefined);
  if (text.length > MAX_READ) unread.push("…");
  return { text, cues, limits, sorts: [...new Set(sorts)], places, country, when, unread };
}

/** The places that a query names, each once. */
export const distinct = (places: readonly Mention[]) =>
  places.filter((one, at) => places.findIndex(({ spot }) => spot === one.spot) === at);

/** Where a journey starts and ends. It gives nothing if the places cannot be told apart. */
export function endsOf({
  places,
}: Pick<Words, "places">): { from?: Mention; to?: Mention } | undefined {
  const [first, second, third] = distinct(places).filter(({ role }) => role !== "via");
  if (!first) return {};
  if (!second) return first.role === "from" ? { from: first } : { to: first };
  if (third || (first.role === second.role && (first.role === "from" || first.role === "to")))
    return undefined;
  const isReversed = first.role === "to" || second.role === "from";
  return isReversed ? { from: second, to: first } : { from: first, to: second };
}
