// The parts of a request that go from one place to another.
import type { Part, PartOf } from "@detour/core";
import type { Limits } from "./limits.ts";
import { distinct, endsOf } from "./read-words.ts";
import type { Reader } from "./reader.ts";
import { SERVICES } from "./vocabulary.ts";

export const HERE = "here";
/** Of a journey whose end the user has yet to give. */
export const UNSAID = "?";
const PARTS_OF_DAY: [RegExp, Limits][] = [
  [/morning|早上|上午|[明今一]早|早晨/i, { leaveBy: "12:00" }],
  [/afternoon|下午/i, { leaveAfter: "12:00", leaveBy: "18:00" }],
  [/evening|tonight|(?:day|tomorrow|at) night|晚上|[今明傍]晚/i, { leaveAfter: "17:00" }],
];
const ARRIVES_IN_PART =
  /\b(?:arriv|land|get\w* (?:in|there)|be (?:in|there))[^,.?]*(?:morning|afternoon|evening|night)|[午晚早]上?(?:能|要)?(?:到达|抵达|到(?=[,。的]|$))/i;
const MEANS = { trains: "train", flights: "flight", driving: "car", bus: "bus" } as const;

export const meansIn = (read: Reader) =>
  (["trains", "flights", "driving", "bus"] as const).filter((cue) => read.has(cue));

export function routeTo(
  read: Reader,
  ends: Pick<PartOf<"route">, "from" | "to">,
  via: string[] = [],
): Part {
  read.drop("route", "driving", "fastest", "top");
  read.limit("party");
  const [tolls, highways] = [read.drop("tolls"), read.drop("highways")];
  const avoid = highways
    ? tolls
      ? "avoid_highways+avoid_tolls"
      : "avoid_highways"
    : tolls
      ? "avoid_tolls"
      : undefined;
  const mode = read.one("walking", "bicycling", "transit", "bus") ?? "driving";
  const stops = via.length > 0 ? via : undefined;
  return { kind: "route", ...ends, via: stops, mode: mode === "bus" ? "transit" : mode, avoid };
}

export function route(read: Reader): Part | undefined {
  const { places, text, when, limits } = read.words;
  // With both ends given, "pick up my brother in Cologne" is a stop.
  const hasEnds = ["from", "to"].every((role) => places.some((it) => it.role === role));
  const stops = distinct(places).filter(({ role }) => role === "via" || (hasEnds && role === "in"));
  const { from, to } = endsOf({ places: places.filter((it) => !stops.includes(it)) }) ?? {};
  // "How far am I from Rome" names the other end.
  const [start, end] = !to && /\bam i from\b/i.test(text) ? [undefined, from] : [from, to];
  // "A day in Venice on foot" asks for no way there.
  const isApart =
    (places.length > 1 || limits.days !== undefined) &&
    places.every(({ role }) => role === "home" || role === "in");
  if (!end || isApart || when?.hasClock) return undefined;
  if (stops.length > 0) read.drop("along");
  return routeTo(
    read,
    { from: start?.name ?? HERE, to: end.name },
    stops.map(({ name }) => name),
  );
}

/** The hours in which a service must leave or arrive. */
function hoursOf(read: Reader): Limits | undefined {
  const { text, phrases, when } = read.words;
  const rest = Object.values(phrases).reduce((left, phrase) => left.replace(phrase, ""), text);
  const [leaveAfter, leaveBy, arriveBy] = [
    read.limit("leaveAfter"),
    read.limit("leaveBy"),
    read.limit("arriveBy"),
  ];
  const [, window] = PARTS_OF_DAY.find(([words]) => words.test(rest)) ?? [];
  // Beside a limit, "dinner is at 8" is only its reason.
  if (when?.hasClock && !(leaveAfter ?? arriveBy)) return undefined;
  if (ARRIVES_IN_PART.test(rest)) {
    const by = arriveBy ?? (window?.leaveAfter ? undefined : window?.leaveBy);
    return by ? { leaveAfter, leaveBy, arriveBy: by } : undefined;
  }
  const closes =
    arriveBy || (leaveAfter ?? "") >= (window?.leaveBy ?? "") ? undefined : window?.leaveBy;
  return { leaveAfter: leaveAfter ?? window?.leaveAfter, leaveBy: leaveBy ?? closes, arriveBy };
}

function measureOf(read: Reader): PartOf<"comparison">["by"] {
  const { text } = read.words;
  const [isCheaper, isFaster] = [
    read.drop("cheaper", "cheapest"),
    read.drop("faster", "fastest", "route"),
  ];
  // "Cheaper? I don't care about time" names both, and asks for one.
  const others =
    isCheaper || isFaster
      ? (text.match(/(?:\band|和)[^,.?]*|[^,.?]*(?:\band\b|和)/i)?.[0] ?? "")
      : text;
  const byPrice =
    isCheaper ||
    /\b(?:price|cost|fare|budget|money|broke|how much(?! time))|价|钱|费/i.test(others);
  const byTime = isFaster || /\b(?:time|speed|fast|quick|hurry)|时间/i.test(others);
  return byPrice === byTime ? "both" : byPrice ? "price" : "time";
}

/** A flight or a train, or a comparison of two ways to go. */
export function service(read: Reader): Part | undefined {
  const { when, places, text } = read.words;
  const [ends, means, hours] = [endsOf(read.words), meansIn(read), hoursOf(read)];
  const isUnplaced = ends?.to && !ends.from && ends.to.role !== "to";
  const isOffLine = places.some(({ role, spot }) => role === "via" || spot.type === "point");
  if (!ends || !hours || isUnplaced || isOffLine || (when && !when.isSure)) return undefined;
  read.drop("top", "station", ...means);
  const journey = {
    from: ends.from?.name ?? HERE,
    to: ends.to?.name ?? UNSAID,
    date: when?.dates[0] ?? read.today,
    direct: read.drop("direct") || undefined,
    maxChanges: read.limit("maxChanges"),
    budget: read.budget("journey"),
    party: read.limit("party"),
    ...hours,
  };
  if (means.length > 1) {
    const isUsual = means.join() === "trains,flights";
    const between = isUsual ? undefined : means.map((cue) => MEANS[cue]);
    const weighs =
      read.has("cheaper", "faster") ||
      /\b(?:or|vs|versus|than|compar\w+|over|beats?)\b|还是|比|哪[个种]/i.test(text);
    // "The cheapest flight or train" asks for one service.
    const isChoice =
      /(?:cheapest|fastest|earliest|an?) (?:flight|train) or (?:an? )?(?:flight|train) from/i.test(
        text,
      ) && !read.has("cheaper", "faster");
    return weighs && !isChoice
      ? { kind: "comparison", ...journey, by: measureOf(read), between }
      : undefined;
  }
  const pick = read.oneOfJourney("cheapest", "earliest", "latest", "fastest");
  const of = SERVICES.find((cue) => read.has(cue));
  // No report has a field for a fare, but the cheapest service settles it.
  if (/\bhow much\b|多少钱/i.test(text) && pick !== "cheapest") return undefined;
  if (pick === "fastest") read.drop("route");
  return of && { kind: "timetable", of, ...journey, pick };
}
