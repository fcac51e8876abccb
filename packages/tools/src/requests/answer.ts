import type { Asked, JsonObject, Part, PartOf, Request } from "@detour/core";
import { comparison } from "./kinds/comparison.ts";
import { fact } from "./kinds/fact.ts";
import { itinerary } from "./kinds/itinerary.ts";
import { ROUTE_FACTS, route, SERVICE_FACTS, timetable } from "./kinds/journeys.ts";
import type { Answer, Kind, Reading, Truth } from "./kinds/kind.ts";
import { PLACE } from "./kinds/listed-places.ts";
import { meeting } from "./kinds/meeting.ts";
import { along, place, top } from "./kinds/places.ts";
import { weather } from "./kinds/weather.ts";

/** Its report is that of a look-up, so that the tools do not give away what to do. */
const decline: Kind<PartOf<"decline">> = {
  facts: ({ like }) => ({ place: [PLACE], route: ROUTE_FACTS, timetable: SERVICE_FACTS })[like],
  *solve() {
    yield* [];
    return undefined;
  },
  check: () => ({ "declines what no tool can do": false }),
};

const KINDS: { [Name in Part["kind"]]: Kind<PartOf<Name>> } = {
  place,
  along,
  meeting,
  top,
  route,
  timetable,
  comparison,
  weather,
  fact,
  itinerary,
  decline,
};
const kindOf = <Name extends Part["kind"]>({ kind }: { kind: Name }): Kind<PartOf<Name>> =>
  KINDS[kind];

export const isDecline = ({ parts }: Request) => parts.some(({ kind }) => kind === "decline");

export const factsAskedBy = ({ parts }: Request): Asked[] =>
  parts.flatMap((part) => kindOf(part).facts(part));

/** Finds an answer with the tools alone. It gives nothing where none is left. */
export function* solve({ parts }: Request): Reading<Answer | undefined> {
  const answer: Answer = { facts: {}, says: "" };
  for (const part of parts) {
    const next = yield* kindOf(part).solve(part, answer.facts);
    if (!next) return undefined;
    Object.assign(answer.facts, next.facts);
    answer.says = `${answer.says} ${next.says}`.trim();
  }
  return answer;
}

/** Each limit of a request, and whether some facts keep it. */
export function check(
  { parts }: Request,
  facts: JsonObject,
  truth: Truth,
): { name: string; holds: boolean }[] {
  return parts.flatMap((part) =>
    Object.entries(kindOf(part).check(part, facts, truth)).flatMap(([name, holds]) =>
      holds === undefined ? [] : { name: parts.length > 1 ? `${part.kind}: ${name}` : name, holds },
    ),
  );
}

/** The slots that narrow a part's answer, as against those that say what it is about. */
export const LIMIT_SLOTS = [
  "budget",
  "minRating",
  "pick",
  "withinKm",
  "withinMinutes",
  "near",
  "halfway",
  "openNow",
  "openAt",
  "by",
  "via",
  "avoid",
  "direct",
  "maxChanges",
  "party",
  "leaveAfter",
  "leaveBy",
  "arriveBy",
  "hotel",
];

/** From 1 to 5: by the tools that it takes, the answers that feed others, and its limits. */
export function difficultyOf(request: Request): number {
  if (isDecline(request)) return -1;
  const { parts, confirm, unsaid } = request;
  const tools = parts.reduce(
    (total, part) =>
      total +
      (part.kind === "itinerary" ? 2 + Number(part.days > 1) : part.kind === "comparison" ? 2 : 1),
    0,
  );
  const depth = parts.filter(
    (part) => part.kind === "itinerary" || (part.kind === "route" && !part.to),
  ).length;
  const limits = parts
    .flatMap(Object.entries)
    .filter(([slot, value]) => LIMIT_SLOTS.includes(slot) && value !== undefined);
  return Math.min(
    5,
    tools + depth + Math.ceil(limits.length / 2) + Number(Boolean(confirm ?? unsaid)),
  );
}
