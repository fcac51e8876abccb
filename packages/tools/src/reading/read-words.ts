import { type Wanted, wantedBy } from "../world/categories.ts";
import type { Point } from "../world/geo.ts";
import { daysNamed, type When } from "./days-named.ts";
import { type Limits, limitsIn } from "./limits.ts";
import { countryIn, type Mention, placesNamed } from "./places-named.ts";
import { type Subject, unreadIn } from "./unread-words.ts";
import {
  CUES,
  type Cue,
  MARK,
  PLANS,
  REWORDINGS,
  SEEKS,
  SERVICES,
  SPOT,
  THING,
  TOPICS,
  WAYS,
  WEATHER,
} from "./vocabulary.ts";

/** What a query's words say, found in the embedded world. */
export interface Words {
  /** In the words of the vocabulary. */
  text: string;
  cues: Set<Cue>;
  limits: Limits;
  /** The words that gave each limit. */
  phrases: Partial<Record<keyof Limits, string>>;
  /** It tells of a journey only to set the scene. */
  isUnderWay: boolean;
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
const OF_COUNTRIES = TOPICS.filter((topic) => !/time|population/.test(topic));
const NARRATES =
  /^\W*(?:(?:i|we)(?:'m|'re|'ll|'ve| am| are| will| have| fly| land)|my|our|(?:fly|driv|head|go|tak|think|plann|land|travell?|hav|stay|visit|hop|arriv)ing)\b|^我|打算|准备|计划|要[去坐飞开]/i;
const ASKS_WHICH = /availab|options?|which (?:one|should|is)|what time|哪[一几]?[班趟]/i;

const isCue = (name: string): name is Cue => name in CUES;
const CUE_NAMES = Object.keys(CUES).filter(isCue);
const patternOf = (word: string) =>
  new RegExp(/^[a-z]/.test(word) ? `\\b${word}(e?s)?\\b` : word, "gi");

export const says = (text: string, ...cues: Cue[]) =>
  cues.some((cue) => text.search(CUES[cue]) >= 0);
export const clausesOf = (text: string) =>
  text.split(/[?!;。—]|[.,](?!\d)|\b(?=(?:and|plus|then|also|but|so) )|(?=顺便|另外)/i);

/**
 * "I'm flying to Rome, will it rain?" asks for no flight. This takes out the cues and the sorts of
 * place that only such a clause has, and tells whether a journey was among them.
 */
function dropScene(text: string, cues: Set<Cue>, wanted: Wanted[]): boolean {
  const clauses = clausesOf(text);
  const asking = clauses.filter((one) => !NARRATES.test(one) || SEEKS.test(one));
  if (asking.length === clauses.length) return false;
  const asked = asking.join();
  const sort = wantedBy(asked);
  const isWhole = [...cues].some((cue) =>
    ["along", "itinerary", "meet", "meeting", "route"].includes(cue),
  );
  if (
    isWhole ||
    PLANS.test(text) ||
    (sort && /\bdays?\b|天(?!气)/.test(text.replace(/[今明后]天/g, "")) && !cues.has("top")) ||
    !(sort || says(asked, ...WEATHER, ...TOPICS, ...SERVICES))
  )
    return false;
  // "I'm vegetarian" narrows the restaurant that is asked for.
  const kept = wanted.filter(
    ({ word, category }) => category === sort?.category || patternOf(word).test(asked),
  );
  wanted.splice(0, wanted.length, ...kept);
  if (!says(asked, "weather")) cues.delete("weather");
  const isEnRoute =
    sort && cues.has("driving") && !/\bthere\b(?! an?)|arriv|\bin \p{Lu}|那|到了/u.test(asked);
  if (isEnRoute || ASKS_WHICH.test(asked)) return false;
  return [...SERVICES, ...WAYS].filter((cue) => !says(asked, cue) && cues.delete(cue)).length > 0;
}

function subjectsOf(text: string, cues: Set<Cue>, sorts: string[], { days }: Limits): Subject[] {
  const has = (...some: Cue[]) => some.some((cue) => cues.has(cue));
  const isPlan = has("itinerary") || (!has(...WEATHER, ...WAYS) && (days || PLANS.test(text)));
  const isPlace = sorts.length > 0 || has("meeting", "meet", "top");
  const subjects = [
    isPlan && "plan",
    isPlace && "place",
    has(...SERVICES, ...WAYS) && "journey",
  ] as const;
  return subjects.flatMap((one) => one || []);
}

const reworded = (written: string) =>
  REWORDINGS.reduce(
    (left, [free, plain]) => left.replace(free, plain),
    written.slice(0, MAX_READ).normalize("NFKC").replaceAll("’", "'"),
  ).replace(/ {2,}/g, " ");

/** Only the days of a query, which are quicker to read than the whole. */
export const whenIn = (written: string, now: string) =>
  daysNamed(limitsIn(reworded(written), MARK).rest, now).when;

/** Reads a query in English or Chinese, by its words. */
export function readWords(written: string, { now, here }: Standpoint): Words {
  const text = reworded(written);
  const { limits, phrases, rest: unlimited } = limitsIn(text, MARK);
  const { when, rest: undated } = daysNamed(unlimited, now);
  const country = says(text, ...OF_COUNTRIES) ? countryIn(undated) : undefined;
  const { places, rest: unplaced } = placesNamed(
    country ? undated.replace(country, SPOT) : undated,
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
  const cues = new Set(
    CUE_NAMES.filter((name) =>
      take(CUES[name], name === "flights" || name === "trains" ? THING : MARK),
    ),
  );
  const isUnderWay = dropScene(text, cues, wanted);
  // "A sushi restaurant" is one sort, and "a two-day stay" or "stay dry" is no hotel.
  const isIdle = ({ category, kind, word }: Wanted) =>
    (!kind && wanted.some((other) => other.kind && other.category === category)) ||
    (word === "stay" && !/(?:where|places?|need an?) (?:\w+ ){0,2}stay/i.test(text));
  const sorts = wanted
    .filter((one) => !isIdle(one))
    .map(({ category, kind }) => kind?.keywords[0] ?? category.name);

  const namesPlace = places.length > 0 || country !== undefined;
  const unread = unreadIn(rest, namesPlace, subjectsOf(text, cues, sorts, limits));
  if (written.length > MAX_READ) unread.push("…");
  return {
    text,
    cues,
    limits,
    phrases,
    isUnderWay,
    sorts: [...new Set(sorts)],
    places,
    country,
    when,
    unread,
  };
}

/** The places that a query names, each once. */
export const distinct = (places: readonly Mention[]) =>
  places.filter((one, at) => places.findIndex(({ spot }) => spot === one.spot) === at);

/** Where a journey starts and ends. It gives nothing if the places cannot be told apart. */
export function endsOf({
  places,
}: Pick<Words, "places">): { from?: Mention; to?: Mention } | undefined {
  const named = distinct(places).filter(({ role }) => role !== "via");
  // A place that is named twice may be given its role only once.
  const withRole = (...roles: Mention["role"][]) =>
    named.filter(({ spot }) => places.some((it) => it.spot === spot && roles.includes(it.role)));
  const [froms, tos] = [withRole("from"), withRole("to")];
  const [first, second, third] = named;
  if (!first) return {};
  if (!second) return withRole("from", "home").length > 0 ? { from: first } : { to: first };
  if (third || froms.length > 1 || tos.length > 1) return undefined;
  if (first.role === "in" && second.role === "in" && froms.length + tos.length === 0)
    return undefined;
  const from =
    froms[0] ?? (tos[0] ? named.find((it) => it !== tos[0]) : (withRole("home")[0] ?? first));
  return { from, to: from === first ? second : first };
}
