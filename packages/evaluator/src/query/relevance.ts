import {
  createClock,
  isJsonObject,
  type Json,
  type JsonObject,
  type QueryTask,
  type Transcript,
} from "@detour/core";
import {
  kmBetween,
  type Point,
  type Request,
  readRequest,
  type Topic,
  wantedBy,
} from "@detour/tools";
import { z } from "zod";
import { wordsText } from "./names.ts";

/** In km. A result is about a place if it lies this close to it, and a journey may end this far off. */
const NEAR = { place: 40, journey: 80 };

const TOPIC_OF: Record<string, Topic> = {
  weather_current_conditions: "weather",
  weather_forecast_days: "weather",
  travel_search_flights: "flights",
  travel_search_trains: "trains",
  map_compute_routes: "route",
};
/** What a label says of a query in a language that is not read. */
const INTENTS: Record<Topic, RegExp> = {
  weather: /weather/,
  flights: /flight|status|decision|itinerar/,
  trains: /train|status|decision|itinerar/,
  route: /route|traffic|ride|decision|itinerar|spatial/,
};
const AHEAD = /\b(will|gonna|going to|forecast|expect\w*|soon|next|weekly)\b|预报/i;
const SPOT_ARGS = ["location", "origin", "destination", "center", "region"];
/** Too common to show that a search is about a query. */
const COMMON = new Set(
  "the and for what where when how are you can with from near nearby this that there about any".split(
    " ",
  ),
);

const spotSchema = z.object({ name: z.string(), location: z.string() }).optional().catch(undefined);
const resultSchema = z
  .object({
    location: spotSchema,
    origin: spotSchema,
    destination: spotSchema,
    center: spotSchema,
    region: spotSchema,
    days: z
      .array(z.object({ date: z.string() }))
      .optional()
      .catch(undefined),
  })
  .catch({});

/** A call that gave a result. */
export interface Lookup {
  tool: string;
  args: JsonObject;
  result: Json;
  /** The index of its tool message. */
  message: number;
}

interface Asked {
  request: Request;
  /** All that the user said, as `wordsText`. */
  words: string;
  today: string;
  here?: Point;
  intent: string;
  difficulty: number;
}

function lookupsIn({ events, messages }: Transcript): Lookup[] {
  return events.flatMap((event) => {
    if (event.type !== "call" || !event.ok || event.kind === "other") return [];
    const { result = null } = JSON.parse(messages[event.message]?.content ?? "{}");
    return { tool: event.tool, args: event.args, result, message: event.message };
  });
}

function askedIn(task: QueryTask, { events, messages }: Transcript): Asked {
  const answers = events.flatMap((event) =>
    event.type === "call" && event.tool === "ask_user" ? (messages[event.message] ?? []) : [],
  );
  const said = [...messages.filter(({ role }) => role === "user"), ...answers];
  const now = createClock(task.time).format(0);
  return {
    request: readRequest(task.query, { now, here: task.place }),
    words: wordsText(said.map(({ content }) => content).join(" ")),
    today: now.slice(0, 10),
    here: task.place,
    intent: task.intent ?? "",
    difficulty: task.difficulty,
  };
}

/** Whether a search's text has a word of the user's, or two Chinese characters in a row. */
function sharesWords(search: string, { words, request }: Asked): boolean {
  const places = wordsText(request.places.map(({ name }) => name).join(" "));
  return wordsText(search)
    .trim()
    .split(" ")
    .map((word, at, all) =>
      /\p{sc=Han}/u.test(word) ? `${word} ${all[at + 1]}` : word.replace(/s$/, ""),
    )
    .some(
      (word) =>
        word.length > 2 &&
        !COMMON.has(word) &&
        !places.includes(` ${word} `) &&
        words.includes(` ${word}`),
    );
}

function fitsTopic({ tool, args }: Lookup, asked: Asked): boolean {
  const { request, intent } = asked;
  const topic = TOPIC_OF[tool];
  if (topic) {
    // A word such as "ticket" opens the choice only where no word has made it.
    const named = request.topics.some((one) => (one === "weather") === (topic === "weather"));
    const isOpen = !named || asked.difficulty > 2;
    return (
      request.topics.includes(topic) ||
      (isOpen && (request.signs.includes(topic) || INTENTS[topic].test(intent)))
    );
  }
  // A tool of the user's own, of which nothing is known.
  if (typeof args.query !== "string" || !/^(map_|web_search$)/.test(tool)) return true;
  const sort = wantedBy(args.query)?.category;
  if (!sort || tool === "web_search") return sharesWords(args.query, asked);
  if (sharesWords(args.query, asked) || sort === request.wanted?.category) return true;
  return (
    sort.name === wantedBy(intent.replace(/.*\./, ""))?.category.name || /itinerar/.test(intent)
  );
}

function pointOf({ location }: { location: string }): Point {
  const [lat = 0, lon = 0] = location.split(",").map(Number);
  return { lat, lon };
}

/** Whether an unknown word stands as a place's name would: after "in", or with a capital. */
function mayBePlace(word: string, text: string): boolean {
  const before = text.slice(0, text.indexOf(word));
  return /\b(in|near) $/i.test(before) || (/^\p{Lu}/u.test(word) && /[a-z] $/.test(before));
}

/** Whether a call is about a place that the user named, and about none that they did not. */
function fitsPlaces({ tool, args, result }: Lookup, { request, words, here }: Asked): boolean {
  const found = resultSchema.parse(result);
  const spots = [
    found.location,
    found.origin,
    found.destination,
    found.center,
    found.region,
  ].flatMap((it) => it ?? []);
  const written = SPOT_ARGS.flatMap((name) => (typeof args[name] === "string" ? args[name] : []));
  const isSaid = (text: string) =>
    /\p{L}{2}/u.test(text) &&
    text !== "here" &&
    words.includes(wordsText(text.split(",")[0] ?? ""));
  if (spots.length === 0)
    return written.length === 0 || written.some(isSaid) || request.places.length === 0;
  const km = found.origin ? NEAR.journey : NEAR.place;
  const isAt = (spot: { location: string }, point?: Point) =>
    point !== undefined && kmBetween(pointOf(spot), point) <= km;
  const isNamed = (spot: (typeof spots)[number]) => {
    const arg =
      spot === found.origin
        ? args.origin
        : spot === found.destination
          ? args.destination
          : written[0];
    return (
      request.places.some((place) => isAt(spot, place.spot)) ||
      request.strangers.some((name) => wordsText(spot.name).includes(wordsText(name))) ||
      (typeof arg === "string" && isSaid(arg))
    );
  };
  const isElsewhere =
    TOPIC_OF[tool] === "weather" && request.unread.some((word) => mayBePlace(word, request.text));
  const namesNone = request.places.length + request.strangers.length === 0 && !isElsewhere;
  const isOwn = (spot: (typeof spots)[number]) =>
    here ? isAt(spot, here) : namesNone || spot === found.origin;
  const isKnown = (spot: (typeof spots)[number]) => isNamed(spot) || isOwn(spot);
  const isSearchedFor =
    tool.startsWith("map_search") &&
    request.strangers.some((name) => wordsText(String(args.query)).includes(wordsText(name)));
  const start = request.places.find(({ role }) => role === "from");
  const isBackwards =
    start &&
    found.origin &&
    found.destination &&
    !isAt(found.origin, start.spot) &&
    isAt(found.destination, start.spot);
  return (
    spots.every(isKnown) && !isBackwards && (namesNone || isSearchedFor || spots.some(isNamed))
  );
}

function fitsDay({ tool, args, result }: Lookup, { request, today }: Asked): boolean {
  const dates = request.when?.dates;
  if (tool === "weather_current_conditions") {
    if (request.when?.hasTimeOfDay) return false;
    return dates ? dates.length === 1 && dates[0] === today : !AHEAD.test(request.text);
  }
  if (typeof args.date !== "string") return true;
  const listed = resultSchema.parse(result).days?.length ?? 1 + Number(args.days ?? 0);
  const covers = (date: string) => {
    const days = (Date.parse(date) - Date.parse(String(args.date))) / 864e5;
    return days >= 0 && days < listed;
  };
  if (dates) return dates.some(covers);
  const tomorrow = new Date(Date.parse(today) + 864e5).toISOString().slice(0, 10);
  return TOPIC_OF[tool] !== "weather" || covers(today) || covers(tomorrow);
}

/** A result without the days and departures of other dates than these. */
function onDates(result: Json, dates?: string[]): Json {
  if (!dates || !isJsonObject(result)) return result;
  const fits = (item: Json) => {
    const day = isJsonObject(item) && (item.date ?? item.departure);
    return typeof day !== "string" || dates.includes(day.slice(0, 10));
  };
  const lists = ["days", "flights", "trains"].flatMap((key) => {
    const list = result[key];
    return Array.isArray(list) ? [[key, list.filter(fits)]] : [];
  });
  return { ...result, ...Object.fromEntries(lists) };
}

/** The calls that concern the query's subject, places and day, with their results for that day. */
export function relevantLookups(task: QueryTask, transcript: Transcript): Lookup[] {
  const lookups = lookupsIn(transcript);
  if (lookups.length === 0) return [];
  const asked = askedIn(task, transcript);
  return lookups
    .filter((one) => fitsTopic(one, asked) && fitsPlaces(one, asked) && fitsDay(one, asked))
    .map((one) => ({ ...one, result: onDates(one.result, asked.request.when?.dates) }));
}
