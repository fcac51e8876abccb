// The parts of a request, each from the cues, places and limits that it takes of a query.
import type { Part } from "@detour/core";
import { wantedBy } from "../world/categories.ts";
import { countryName } from "../world/countries.ts";
import { dateOf, dayOf } from "../world/local-time.ts";
import { HERE, meansIn, route, routeTo, service } from "./read-journeys.ts";
import { distinct, endsOf, says } from "./read-words.ts";
import { IN_ALL, type Reader } from "./reader.ts";
import { SERVICES, TOPICS, WAYS, WEATHER } from "./vocabulary.ts";

const DEFAULT_COUNT = 3;
const DAILY = /\b(?:a|per|each) day|daily|\/day|每天|日均/i;

function wishOf(read: Reader, sort: string) {
  const category = wantedBy(sort)?.category;
  // Places have no calendar and no count of tables or beds.
  read.limit("party");
  if (category?.name === "hotel") read.limit("nights");
  return {
    sort,
    budget: category?.cost && read.budget(category.name),
    minRating: read.limit("minRating"),
  };
}

/** The place that a part is about: the one said with it, or the only one, or a journey's end. */
function placeOf(read: Reader, isPart: (clause: string) => unknown, parts: Part[]) {
  const [only, other] = distinct(read.words.places);
  if (!other) return only;
  const goes = read.words.isUnderWay || parts.some((part) => "from" in part);
  const own = read.placeWith(isPart);
  const others = distinct(read.words.places).filter((one) => one !== own);
  // "The weather in Rome, and in Milan" is about both.
  if (!goes)
    return others.every(({ role }) => role === "home" || role === "from") ? own : undefined;
  return own ?? endsOf(read.words)?.to;
}

export function fact(read: Reader, parts: Part[]): Part | undefined {
  const [topic, also] = [read.one(...TOPICS), read.one(...TOPICS)];
  const { country, places } = read.words;
  if (topic === "time difference" || also === "time difference") {
    const [of, against, third] = distinct(places).map(({ name }) => name);
    return topic && of && !third && !also ? { kind: "fact", topic, of, against } : undefined;
  }
  const city = placeOf(read, (clause) => says(clause, ...TOPICS), parts);
  const land = country ?? (city?.spot.type === "city" ? countryName(city.spot.country) : undefined);
  const ofEach = [topic, also ?? topic].map((one) => {
    if (one === "time zone" || one === "population") return city?.name;
    return one === "capital" ? country : land;
  });
  const [of] = ofEach;
  return topic && of && of === ofEach[1] ? { kind: "fact", topic, also, of } : undefined;
}

export function itinerary(read: Reader): Part[] | undefined {
  const { places, sorts, when, limits } = read.words;
  const journey = read.has(...SERVICES) ? [service(read)] : [];
  const [only, other] = distinct(places);
  const city = journey.length > 0 ? endsOf(read.words)?.to : other ? undefined : only;
  const days = read.limit("days") ?? (when?.dates.length || 1 + (limits.nights ?? 0));
  read.drop("itinerary", "top");
  read.limit("nights");
  if (city?.spot.type !== "city" || days > 3 || when?.hasClock) return undefined;
  if (when?.isStretch && when.dates.length !== days) return undefined;
  const date = when?.dates[0] ?? dateOf(dayOf(read.today) + 1);
  const beds = sorts.filter((sort) => wantedBy(sort)?.category.name === "hotel");
  const isOfRoom = (clause: string) =>
    /night|晚/i.test(clause) || wantedBy(clause)?.category.name === "hotel";
  const hotel =
    beds.length > 0
      ? {
          budget: read.sum(
            (owner, clause) =>
              owner === "hotel" && !IN_ALL.test(clause) && !DAILY.test(clause) && isOfRoom(clause),
          )?.euros,
          minRating: read.limit("minRating"),
        }
      : undefined;
  // A plan's budget is one traveller's, for all tickets and meals: not for one meal, nor for nights.
  const spending = read.sum((_, clause) => {
    if (hotel)
      return hotel.budget !== undefined && (DAILY.test(clause) || /tickets|门票/i.test(clause));
    return (
      IN_ALL.test(clause) || DAILY.test(clause) || /budget|预算/i.test(clause) || !wantedBy(clause)
    );
  });
  if (!spending) read.limit("party");
  const budget = spending && spending.euros * (DAILY.test(spending.clause) ? days : 1);
  const visits = sorts.filter((sort) => !beds.includes(sort)).sort();
  if (beds.some((sort) => sort !== "hotel") || journey.includes(undefined)) return undefined;
  return [
    ...journey.flatMap((it) => it ?? []),
    { kind: "itinerary", in: city.name, date, days, sorts: visits, hotel, budget },
  ];
}

export function meeting(read: Reader): Part[] | undefined {
  const { places, sorts, text } = read.words;
  const [origins, [sort, other]] = [distinct(places).map(({ name }) => name), sorts];
  read.drop("meeting", "meet", "driving", "top", "route", "centre");
  if (origins.length === 1 && /\b(?:me|here)\b/i.test(text)) origins.unshift(HERE);
  return !other && origins.length > 1
    ? [{ kind: "meeting", ...wishOf(read, sort ?? ""), sort, origins }]
    : undefined;
}

const reachOf = (read: Reader) => ({
  withinKm: read.limit("withinKm"),
  withinMinutes: read.limit("withinMinutes"),
});

export function along(read: Reader): Part[] | undefined {
  const [{ from, to } = {}, [sort, other]] = [endsOf(read.words), read.words.sorts];
  read.drop("along", "driving", "top", "road");
  if (!sort || other || !to || read.words.places.some(({ role }) => role === "via"))
    return undefined;
  const ends = { from: from?.name ?? HERE, to: to.name };
  const halfway = read.drop("meeting") || undefined;
  const part: Part = { kind: "along", ...wishOf(read, sort), ...ends, ...reachOf(read), halfway };
  return read.drop("route") ? [part, { kind: "route", ...ends, mode: "driving" }] : [part];
}

function placeIn(read: Reader, parts: Part[]): Part | undefined {
  const { sorts, text, limits, places, when } = read.words;
  // "What shouldn't I miss?" asks for sights.
  const [sort = "attraction", other] = sorts;
  const there = placeOf(read, wantedBy, parts);
  const isLeft =
    there?.role === "from" &&
    there.spot.type === "city" &&
    parts.length === 0 &&
    !/\b(?:km|walk|centre|center|station)\b/i.test(text);
  if (other || (places.length > 0 && !there) || isLeft || when?.hasClock) return undefined;
  const isList =
    sorts.length === 0 ||
    /(?:[^s]s|ies)\b/.test(
      new RegExp(`${wantedBy(text)?.word}\\w*( (?:restaurant|place|spot|bar)s)?`, "i").exec(
        text,
      )?.[0] ?? "",
    ) ||
    /things to|places to|哪些|哪?几[个家]|排[行名]|榜|必[去看玩]/i.test(text);
  const isCity = there?.spot.type === "city";
  // The map has a city's main station at its centre.
  const near =
    read.drop("station", "centre") ||
    (there && !isCity && !/^[A-Z]{3}$/.test(there.written)) ||
    undefined;
  if (isCity && !near && (limits.count || (isList && read.has("top", "rated", "popular")))) {
    const ranked = read.one("rated", "popular");
    read.drop("top");
    const [count, by] = [
      read.limit("count") ?? DEFAULT_COUNT,
      ranked && (ranked === "rated" ? "rating" : "reviews"),
    ] as const;
    return { kind: "top", ...wishOf(read, sort), in: there.name, count, by };
  }
  const isBest = read.drop("top") && !/\bbest (?:way|place|spot|option)/i.test(text);
  const chosen = read.one("rated", "nearest", "cheapest") ?? (isBest ? "rated" : undefined);
  // Nearest to what, in a city that the user is not in?
  if ((chosen === "nearest" && there && !near) || (near && !there && says(text, "station")))
    return undefined;
  // No report has a field for a price.
  if (/\bhow much\b|多少钱|是多少/i.test(text) && chosen !== "cheapest") return undefined;
  const reach = reachOf(read);
  return {
    kind: "place",
    ...wishOf(read, sort),
    in: there?.name ?? HERE,
    pick: chosen === "rated" ? "best-rated" : chosen,
    ...reach,
    near: there && !(reach.withinKm ?? reach.withinMinutes) ? near : undefined,
    openNow: read.drop("openNow") || undefined,
    openAt: read.limit("openAt"),
  };
}

/** A journey, a place and the way to that place, or any few of them. */
export function lookUps(read: Reader): Part[] | undefined {
  const { sorts, places, text } = read.words;
  const asksWay = read.has(...WAYS, "tolls", "highways");
  const asksPlace =
    sorts.length > 0 || (read.has("top") && /miss|must|不.错过|必[去看玩]/i.test(text));
  const parts: Part[] = [];
  const add = (part: Part | undefined) => part && parts.push(part);
  // "A client meeting" is only the reason.
  read.drop("meet");
  if (read.has(...SERVICES) || meansIn(read).length > 1) {
    if (!add(service(read))) return undefined;
  } else if (asksWay && (!asksPlace || distinct(places).length > 1)) {
    // "A bus to Leeds" asks for a timetable, which no tool has.
    if ((read.has("bus") && !read.has("route")) || !add(route(read))) return undefined;
  }
  if (!asksPlace) return parts;
  if (!add(placeIn(read, parts))) return undefined;
  const [{ kind } = {}, { spot } = {}] = [parts[0], places[0]];
  const asksHowFar = read.has("route") || /(?:walk|drive|cycle|route) (?:there|to)/i.test(text);
  if (asksHowFar && kind === "place")
    add(routeTo(read, { from: spot?.type === "point" ? (places[0]?.name ?? HERE) : HERE }));
  return parts;
}

export function weatherIn(read: Reader, parts: Part[]): Part | undefined {
  const { when, text, places } = read.words;
  const [end] = parts.flatMap((part) => ("from" in part && part.to) || []);
  const named = placeOf(read, (clause) => says(clause, ...WEATHER), parts);
  const there = places.length > 1 ? named?.name : (end ?? named?.name ?? HERE);
  if (
    !there ||
    (there === HERE &&
      /\bthere\b(?! (is|be|an?|any|going)\b)|\b(city|town|trip|visit\w*)\b/i.test(text))
  )
    return undefined;
  const isAhead =
    /\b(will|going|gonna|soon|later|expect\w*|forecast|chance|umbrella|raincoat)\b|会/i.test(text);
  const isNow = when
    ? /\bnow\b|现在/i.test(text) && when.dates[0] === read.today && when.isSure
    : !isAhead && parts.length === 0 && !read.words.limits.days;
  read.drop("weather");
  const also = read.one("wind", "humidity");
  if (also === "humidity" && !isNow) return undefined;
  const trip = parts.find((part) => part.kind === "itinerary");
  const days = trip?.days ?? read.limit("days") ?? when?.dates.length ?? 1;
  const date = trip?.date ?? when?.dates[0] ?? read.today;
  return {
    kind: "weather",
    in: there,
    date: isNow ? undefined : date,
    days: days > 1 ? days : undefined,
    also,
  };
}
