// The parts of a request, each from the cues, places and limits that it takes of a query.
import type { Part, PartOf } from "@detour/core";
import { wantedBy } from "../world/categories.ts";
import { countryName } from "../world/countries.ts";
import { dateOf, dayOf } from "../world/local-time.ts";
import type { Limits } from "./limits.ts";
import { distinct, endsOf } from "./read-words.ts";
import type { Reader } from "./reader.ts";

const HERE = "here";
export const TOPICS = ["currency", "capital", "language", "time zone", "population"] as const;
const DEFAULT_COUNT = 3;
/** Of a journey whose end the user has yet to give. */
export const UNSAID = "?";
const PARTS_OF_DAY: [RegExp, Limits][] = [
  [/morning|早上|上午|明早|早晨/i, { leaveBy: "12:00" }],
  [/afternoon|下午/i, { leaveAfter: "12:00", leaveBy: "18:00" }],
  [/evening|night|晚上|[今明傍]晚/i, { leaveAfter: "17:00" }],
];
function wishOf(read: Reader, sort: string) {
  read.limit("party");
  const hasPrice = wantedBy(sort)?.category.cost !== undefined;
  return {
    sort,
    budget: hasPrice ? read.limit("budget") : undefined,
    minRating: read.limit("minRating"),
  };
}

/** A fact about the one place that a query names, or about a journey's end. */
export function fact(read: Reader, parts: Part[]): Part | undefined {
  const topic = read.one(...TOPICS);
  const { country, places } = read.words;
  const [first, other] = distinct(places);
  const city = other ? parts.length > 0 && endsOf(read.words)?.to : first;
  const land = city && city.spot.type === "city" && countryName(city.spot.country);
  const isOfCity = topic === "time zone" || topic === "population";
  const of = isOfCity ? !country && city && city.name : (country ?? (topic !== "capital" && land));
  return topic && of ? { kind: "fact", topic, of } : undefined;
}

export function itinerary(read: Reader): Part[] | undefined {
  const { places, sorts, when, text } = read.words;
  const [[city, other], days = 1] = [distinct(places), read.limit("days")];
  read.drop("itinerary", "top");
  if (!city || other || days > 3) return undefined;
  const date = when?.dates[0] ?? dateOf(dayOf(read.today) + 1);
  const isWhole = /total|all in|altogether|overall|tickets|总|门票/i.test(text);
  // With a hotel, one sum for everything would have to cover its nights too.
  if (sorts.includes("hotel") && isWhole) return undefined;
  const hotel = sorts.includes("hotel")
    ? { budget: read.limit("budget"), minRating: read.limit("minRating") }
    : undefined;
  const visits = sorts.filter((sort) => sort !== "hotel");
  return [
    {
      kind: "itinerary",
      in: city.name,
      date,
      days,
      sorts: visits.sort(),
      hotel,
      budget: read.limit("budget"),
    },
  ];
}

export function meeting(read: Reader): Part[] | undefined {
  const { places, sorts, text } = read.words;
  const [origins, [sort, other]] = [distinct(places).map(({ name }) => name), sorts];
  read.drop("meeting", "driving", "top", "route");
  if (origins.length === 1 && /\b(?:me|here)\b/i.test(text)) origins.unshift(HERE);
  return !other && origins.length > 1
    ? [{ kind: "meeting", ...wishOf(read, sort ?? ""), sort, origins }]
    : undefined;
}

export function along(read: Reader): Part[] | undefined {
  const [{ from, to } = {}, [sort, other]] = [endsOf(read.words), read.words.sorts];
  read.drop("along", "driving", "top");
  if (!sort || other || !to || read.words.places.some(({ role }) => role === "via"))
    return undefined;
  const ends = { from: from?.name ?? HERE, to: to.name };
  const part: Part = {
    kind: "along",
    ...wishOf(read, sort),
    ...ends,
    withinKm: read.limit("withinKm"),
  };
  return read.drop("route") ? [part, { kind: "route", ...ends, mode: "driving" }] : [part];
}

function placeIn(read: Reader, city: string): Part | undefined {
  const {
    sorts: [sort, other],
    text,
    limits,
  } = read.words;
  if (!sort || other) return undefined;
  const isList =
    /(?:[^s]s|ies)\b/.test(new RegExp(`${wantedBy(text)?.word}\\w*`, "i").exec(text)?.[0] ?? "") ||
    /things to|哪些|排[行名]/i.test(text);
  const isLimited = (limits.budget ?? limits.minRating) !== undefined;
  if (
    city !== HERE &&
    !isLimited &&
    (limits.count || (isList && read.has("top", "rated", "popular")))
  ) {
    const by = ({ rated: "rating", popular: "reviews" } as const)[
      read.one("rated", "popular") ?? "rated"
    ];
    read.drop("top");
    return {
      kind: "top",
      sort,
      in: city,
      count: read.limit("count") ?? DEFAULT_COUNT,
      by: read.has("rated", "popular") ? by : undefined,
    };
  }
  read.drop("top");
  const chosen = read.one("rated", "nearest", "cheapest");
  // Nearest to what, in a city that the user is not in?
  if (chosen === "nearest" && city !== HERE) return undefined;
  const pick = chosen === "rated" ? "best-rated" : chosen;
  const openNow = read.drop("openNow") || undefined;
  return {
    kind: "place",
    ...wishOf(read, sort),
    in: city,
    pick,
    withinKm: read.limit("withinKm"),
    openNow,
  };
}

function routeTo(read: Reader, ends: Pick<PartOf<"route">, "from" | "to">): Part {
  read.drop("route", "driving", "fastest", "top");
  const via = distinct(read.words.places).flatMap(({ name, role }) => (role === "via" ? name : []));
  const [tolls, highways] = [read.drop("tolls"), read.drop("highways")];
  const avoid = highways
    ? tolls
      ? "avoid_highways+avoid_tolls"
      : "avoid_highways"
    : tolls
      ? "avoid_tolls"
      : undefined;
  const mode = read.one("walking", "bicycling", "transit") ?? "driving";
  return { kind: "route", ...ends, via: via.length > 0 ? via : undefined, mode, avoid };
}

function service(read: Reader, ends: { from: string; to: string }): Part | undefined {
  const { when, text, limits } = read.words;
  const journey = { ...ends, date: when?.dates[0] ?? read.today };
  if (read.has("flights") && read.has("trains")) {
    read.drop("flights", "trains");
    const by = read.drop("cheaper", "cheapest")
      ? "price"
      : read.drop("faster", "fastest") && "time";
    return by && !when?.hasTimeOfDay ? { kind: "comparison", ...journey, by } : undefined;
  }
  const isTimed = (limits.leaveAfter ?? limits.leaveBy ?? limits.arriveBy) !== undefined;
  const [, window] = (!isTimed && PARTS_OF_DAY.find(([words]) => words.test(text))) || [];
  if (when?.hasClock) return undefined;
  read.drop("top");
  return {
    kind: "timetable",
    of: read.one("flights", "trains") ?? "trains",
    ...journey,
    pick: read.one("cheapest", "earliest", "latest", "fastest"),
    direct: read.drop("direct") || undefined,
    budget: isPriceOfPlace(text) ? undefined : read.limit("budget"),
    party: read.limit("party"),
    leaveAfter: read.limit("leaveAfter") ?? window?.leaveAfter,
    leaveBy: read.limit("leaveBy") ?? window?.leaveBy,
    arriveBy: read.limit("arriveBy"),
  };
}

/** Whether a sum is said in one breath with the sort of place, and so is not the fare's. */
const isPriceOfPlace = (text: string) =>
  text
    .split(/[.?!。？！]\D|\b(?:plus|and)\b/)
    .some((part) => /€|\beur|欧/i.test(part) && wantedBy(part));

/** A journey, a place, the way to that place and the weather, or any few of them. */
export function lookUps(read: Reader): Part[] | undefined {
  const { sorts, places, text, when } = read.words;
  const { from, to } = endsOf(read.words) ?? {};
  const [city, ...others] = distinct(places);
  const asksWay = read.has("route", "driving", "walking", "bicycling", "transit");
  const parts: (Part | undefined)[] = [];
  let there = city?.name ?? HERE;
  if (read.has("flights", "trains")) {
    const isUnplaced = others.length === 0 && to && to.role !== "to";
    if ((city && !from && !to) || isUnplaced || places.some(({ role }) => role === "via"))
      return undefined;
    there = to?.name ?? UNSAID;
    parts.push(service(read, { from: from?.name ?? HERE, to: there }));
  } else if (asksWay && (sorts.length === 0 || others.length > 0)) {
    // "How far am I from Rome" names the other end.
    const [start, end] = !to && /\bam i from\b/i.test(text) ? [undefined, from] : [from, to];
    if (!end || (when?.hasClock ?? false)) return undefined;
    there = end.name;
    parts.push(routeTo(read, { from: start?.name ?? HERE, to: there }));
  } else if (others.length > 0 || city?.role === "from") return undefined;
  if (sorts.length > 0) {
    // Places have no calendar.
    if (when?.hasClock) return undefined;
    parts.push(placeIn(read, there));
    if (asksWay && parts.length === 1 && parts[0]?.kind === "place")
      parts.push(routeTo(read, { from: HERE }));
  }
  return parts.every((part) => part !== undefined) && parts.length + Number(asksWeather(read)) > 0
    ? parts
    : undefined;
}

export const asksWeather = (read: Reader) => read.has("weather", "wind", "humidity");

export function weatherIn(read: Reader, parts: Part[]): Part | undefined {
  const { when, text, places } = read.words;
  const last = parts.findLast((part) => "to" in part && part.to);
  const there =
    last && "to" in last
      ? last.to
      : distinct(places).length <= 1
        ? (places[0]?.name ?? HERE)
        : undefined;
  if (
    !there ||
    (there === HERE &&
      /\bthere\b(?! (is|be|an?|any|going)\b)|\b(city|town|trip|visit\w*)\b/i.test(text))
  )
    return undefined;
  const isAhead =
    /\b(will|going|gonna|soon|later|expect\w*|forecast|chance|umbrella|raincoat)\b|会/i.test(text);
  const isNow = when
    ? /\bnow\b|现在/i.test(text) && when.dates[0] === read.today
    : !isAhead && parts.length === 0;
  read.drop("weather");
  const also = read.one("wind", "humidity");
  if (also === "humidity" && !isNow) return undefined;
  return {
    kind: "weather",
    in: there,
    date: isNow ? undefined : (when?.dates[0] ?? read.today),
    also,
  };
}
