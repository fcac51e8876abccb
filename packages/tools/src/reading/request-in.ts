import type { Part, Request } from "@detour/core";
import { wantedBy } from "../world/categories.ts";
import { meansIn, UNSAID } from "./read-journeys.ts";
import { along, fact, itinerary, lookUps, meeting, weatherIn } from "./read-parts.ts";
import { distinct, readWords, type Standpoint, says, type Words } from "./read-words.ts";
import { Reader } from "./reader.ts";
import {
  ACTIONS,
  CUES,
  type Cue,
  NO_ORDER,
  PLANS,
  REWORDINGS,
  SERVICES,
  TOPICS,
  WAYS,
  WEATHER,
} from "./vocabulary.ts";

/** A query that leans on an earlier turn, or on what only its user knows, has no one reading. */
const LEANS_ON_CONTEXT =
  /^\W*(?:(?:ok(?:ay)?,? )?and|but|then|also|actually|again|yes|no(?! (?:idea|toll))|sure|(?:fine|great|good)(?=[,.!]))\b|(?<!each |the |two |an)\bother\b|\bagain\b(?!\?)|\bthat (?:flight|train|area|city|town|place|hotel|restaurant)\b|\b(?:this|the) (?:hotel|restaurant)\b(?! (?:should|must|under|with))|\b(?:from|to|near|at|is|of) my (?:flight|train|hotel|car|work|ticket)\b|\bmy bank\b|其[他它]/i;

const ORDERS_NOTHING =
  /availab|options|\b(?:have|'ve)(?: \w+){1,4} booked\b|\bwhat order\b|\b(?:which|where)\b.*\b(?:i|we) (?:book|buy)\b|买[点些]/i;

/** No report has a field for the day that some weather comes, or for two places' weather. */
const ASKS_FOR_MORE =
  /\bwhen (?:will|is|does)\b.*\b(?:hot|cold|warm|rain|snow|sunny)|(?:hotter|colder|warmer|chillier)\b.*\bthan\b|玩(?:时间|多久)|要门票/i;

/** With no place named, these point at something that an earlier turn has named. */
const POINTS_BACK =
  /(?<!\b(?:is|are|be|will) )\bthere\b(?!'s| (?:is|are|be|will|going)\b)|\b(?:that|this|the|these) (?:flight|train|area|city|town|place|day)s?\b|\b(?:what|how) about\b|\blist\b.*\bshopping|\bthat(?:'s|[.,])|^\W*(?:ok(?:ay)?|well)\b|\b(?:other|either)\b|\bmy (?:flight|train|hotel|car|trip|route|work|ticket)\b|\bremind me to|[那它]|这[个家是]|周边/i;

/** "Make me a coffee" names a thing, and asks for no place that has it. */
const GOODS =
  /^(?:coffee|tea|gas|fuel|shop|dinner|lunch|breakfast|pizza|curry|steak|grill|italian|chinese|drink)$/;
const LOOKS_FOR_PLACE =
  /\b(?:where|near|close|around|local|station|place|spot|restaurant|shops|find|look|search|somewhere)/i;
/** These make a text one on another subject. The world has cinemas, and nothing of what they show. */
const OTHER_SUBJECTS =
  /\b(?:playlists?|songs?|albums?|alarms?|reminders?|calendar|e-?mails?|accounts?|credit|recipes?|(?:shopping|grocery|do) list|(?:movie|film)s?(?! theat)|novel|podcast|translat\w+|(?:you|i|to) say|what do i need (?:when i go|to (?:pick|get|buy)))\b|^(?:please )?(?:play|add|rate|put \w+ on)\b/i;

const FORMS: Cue[] = ["meet", "meeting", "itinerary", "top", "tolls", "highways"];
const OPENINGS = new RegExp(
  [...TOPICS, ...WEATHER, ...SERVICES, ...WAYS, ...FORMS]
    .map((cue) => CUES[cue])
    .concat(
      PLANS,
      /[ -]days?\b|天/,
      ...Object.values(ACTIONS),
      ...REWORDINGS.flatMap(([free, plain]) =>
        wantedBy(plain) || /day|currency|weather|train|flight|route/.test(plain) ? free : [],
      ),
    )
    .map(({ source }) => source)
    .join("|"),
  "i",
);

/** A quick test that most texts on other subjects fail, and no request does. */
export const mayBeRequest = (text: string) =>
  !OTHER_SUBJECTS.test(text) && (OPENINGS.test(text) || wantedBy(text) !== undefined);

function isPlan(read: Reader): boolean {
  const { limits, sorts, text, when, places } = read.words;
  if (read.has("itinerary")) return true;
  const isOnlyBed = sorts.join() === "hotel" && !limits.days;
  if (PLANS.test(text) && (limits.days || when) && places.length > 0 && !isOnlyBed)
    return (
      limits.days !== undefined || !read.has(...SERVICES, ...WAYS, ...WEATHER, "meet", "meeting")
    );
  // "In Rome for two days, which are the best museums?" gives the days only as background.
  const asksOther =
    read.has(...SERVICES, ...WAYS, ...TOPICS, "top", "rated", "popular") ||
    (sorts.length === 0 && read.has(...WEATHER)) ||
    (sorts.length === 1 && /\b(?:find|recommend|where|need|any)\b|找|推荐/i.test(text));
  return (
    (limits.days !== undefined || (when?.isStretch === true && sorts.length > 1)) && !asksOther
  );
}

function mainParts(read: Reader): Part[] | undefined {
  const { places, sorts, text } = read.words;
  if (isPlan(read)) return itinerary(read);
  if (!read.has(...WEATHER)) read.limit("days");
  const count = distinct(places).length;
  const isJourney = places.some(({ role }) => role === "to") && count === 2 && !read.has("meet");
  const gathers =
    read.has("meeting") ||
    (read.has("meet") &&
      count > 1 &&
      !read.has(...SERVICES) &&
      !(read.has("route") && places.some(({ role }) => role === "to"))) ||
    ((count > 2 ||
      (count === 2 &&
        sorts.length > 0 &&
        places.every(({ role }) => role === "home" || role === "in") &&
        /\b(?:we|us)\b/.test(text))) &&
      /\b(?:everyone|all|each|colleagues|friends|team|people|attendees|group|we|us)\b|分别/i.test(
        text,
      ) &&
      places.every(({ role }) => role !== "to" && role !== "via"));
  const passes = places.some(({ role }) => role === "via");
  if (gathers && !isJourney && !passes && !read.has("along") && meansIn(read).length < 2)
    return meeting(read);
  const isEnRoute =
    read.has("along") ||
    (isJourney && /^(?:fuel|charging) station$/.test(sorts.join())) ||
    (isJourney && read.words.cues.size === 0 && /\bstop\b|\b(?:as|while) (?:we|i)\b/i.test(text)) ||
    (count === 2 && (read.has("meeting") || /\bbetween\b|之间/i.test(text))) ||
    (count === 2 && read.has("driving") && !/\b(?:there\b(?! an?)|in\b|arriv)|那|到了/i.test(text));
  return isEnRoute && sorts.length > 0 ? along(read) : lookUps(read);
}

function isUnsure({ unread, places, sorts, text, cues, country }: Words): boolean {
  if (unread.length > 0) return true;
  const isGoods = sorts.length > 0 && cues.size === 0 && GOODS.test(wantedBy(text)?.word ?? "");
  return (
    places.length === 0 &&
    !country &&
    (POINTS_BACK.test(text) || (isGoods && !LOOKS_FOR_PLACE.test(text)))
  );
}

/** The request that a query makes, if all that matters in it is understood. */
export function requestIn(text: string, at: Standpoint): Request | undefined {
  if (!mayBeRequest(text)) return undefined;
  const [like] =
    NO_ORDER.test(text) || says(text, "itinerary")
      ? []
      : (["route", "timetable", "place"] as const).filter((it) => ACTIONS[it].test(text));
  if (like) return { parts: [{ kind: "decline", like }] };
  if (
    LEANS_ON_CONTEXT.test(text) ||
    ASKS_FOR_MORE.test(text) ||
    /\w The (?!Hague)\p{Lu}/u.test(text)
  )
    return undefined;
  const words = readWords(text, at);
  if (isUnsure(words)) return undefined;
  const read = new Reader(words, at.now);
  if (ORDERS_NOTHING.test(text)) read.drop("book");

  const parts = mainParts(read);
  if (!parts) return undefined;
  for (const [cues, partOf] of [
    [TOPICS, fact],
    [WEATHER, weatherIn],
  ] as const) {
    if (!read.has(...cues)) continue;
    const part = partOf(read, parts);
    if (!part) return undefined;
    parts.push(part);
  }
  // Places and roads have no calendar, so a vague day does not matter to them.
  const isVague = words.when && !words.when.isSure && !words.when.isStretch;
  // "Well reviewed" is a limit only in the figure or the ranking that comes with it.
  if (words.limits.minRating || read.has("rated", "top")) read.drop("liked");
  const confirm = read.drop("confirm") || undefined;
  if (parts.length === 0 || !read.isWhole || (isVague && parts.some((part) => "date" in part)))
    return undefined;
  const isOpen = parts.some((part) => "to" in part && part.to === UNSAID);
  return { parts, confirm, unsaid: isOpen ? "destination" : undefined };
}

/** A Wednesday and a Saturday. "Wednesday" and "next Friday" have one reading only on the second. */
const ANY_DAYS = ["2027-03-03 12:00", "2027-03-06 12:00"];

/** The request that a query would make on some day, for a user who is anywhere. */
export function requestOnAnyDay(text: string): Request | undefined {
  const [now = "", other = ""] = ANY_DAYS;
  return (
    requestIn(text, { now }) ??
    (/wednesday|next|周三|星期三/i.test(text) ? requestIn(text, { now: other }) : undefined)
  );
}
