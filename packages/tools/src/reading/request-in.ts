import type { Request } from "@detour/core";
import {
  along,
  asksWeather,
  fact,
  itinerary,
  lookUps,
  meeting,
  TOPICS,
  UNSAID,
  weatherIn,
} from "./read-parts.ts";
import { distinct, readWords, type Standpoint, type Words } from "./read-words.ts";
import { Reader } from "./reader.ts";
import { ACTIONS, NO_ORDER } from "./vocabulary.ts";

/** A query that leans on an earlier turn, or on what only its user knows, has no one reading. */
const LEANS_ON_CONTEXT =
  /^\W*(?:and|but|then|also|ok(?:ay)?|well|actually|again|yes|no|sure|(?:fine|great|good)(?=[,.!]))\b|\b(?:other|either|again)\b|\b(?:that|this|the) (?:area|city|town|place|day|hotel|restaurant)\b(?! of)|\bmy (?:flight|train|hotel|car|trip|route|work|ticket|bank)\b/i;

/** No report has a field for a fare, for the day that some weather comes, or for two places' weather. */
const ASKS_FOR_MORE =
  /\bhow much\b.*\b(?:ticket|fare|flight|train)|\bwhen\b.*\b(?:hot|cold|warm|rain|snow|sunny)|(?:hotter|colder|warmer|chillier)\b.*\bthan\b/i;

/** With no place named, these point at something that an earlier turn has named. */
const POINTS_BACK =
  /(?<!\b(?:is|are|be|will) )\bthere\b(?!'s| (?:is|are|be|will|going)\b)|\b(?:that|this|the|these) (?:flight|train|movie|film)s?\b|\b(?:what|how) about\b|\blist\b.*\bshopping|\b(?:shopping|grocery) list|\bthat(?:'s|[.,])|那|周边|它/i;

/** The request that a query makes, if all that matters in it is understood. */
export function requestIn(text: string, at: Standpoint, words?: Words): Request | undefined {
  const [like] = NO_ORDER.test(text)
    ? []
    : (["route", "timetable", "place"] as const).filter((it) => ACTIONS[it].test(text));
  if (like) return { parts: [{ kind: "decline", like }] };
  if (LEANS_ON_CONTEXT.test(text) || ASKS_FOR_MORE.test(text)) return undefined;
  const read = new Reader(words ?? readWords(text, at), at.now);
  const { unread, when, limits, sorts, places } = read.words;
  // Places and roads have no calendar, so a vague day does not matter to them.
  const isDated = read.has("flights", "trains", "itinerary") || asksWeather(read) || limits.days;
  if (unread.length > 0 || (when && !when.isSure && isDated)) return undefined;
  if ((places.length === 0 && POINTS_BACK.test(text)) || /\w The \p{Lu}/u.test(text))
    return undefined;
  if (/availab|options/i.test(text)) read.drop("book");

  const isEnRoute =
    read.has("along") ||
    (/\bbetween\b|之间/i.test(text) && distinct(places).length === 2) ||
    (read.has("driving") && distinct(places).length === 2 && !/\b(?:there|in)\b|那/i.test(text));
  const isPlan =
    read.has("itinerary") ||
    (limits.days !== undefined &&
      !read.has("flights", "trains") &&
      (sorts.length > 0 || !asksWeather(read)));
  const partsOf = isPlan
    ? itinerary
    : read.has("meeting") ||
        (distinct(places).length > 2 &&
          /\b(?:everyone|all|each)\b/i.test(text) &&
          !read.has("route", "along"))
      ? meeting
      : isEnRoute && sorts.length > 0
        ? along
        : lookUps;
  const isOnlyFact =
    read.has(...TOPICS) && sorts.length === 0 && !isPlan && !read.has("flights", "trains", "route");
  const parts = isOnlyFact ? [] : partsOf(read);
  if (parts && read.has(...TOPICS)) {
    const asked = fact(read, parts);
    if (!asked) return undefined;
    parts.push(asked);
  }
  if (parts && asksWeather(read)) {
    const weather = weatherIn(read, parts);
    if (!weather) return undefined;
    parts.push(weather);
  }
  const confirm = read.drop("confirm") || undefined;
  if (!parts || !read.isWhole) return undefined;
  const isOpen = parts.some((part) => "to" in part && part.to === UNSAID);
  return { parts, confirm, unsaid: isOpen ? "destination" : undefined };
}
