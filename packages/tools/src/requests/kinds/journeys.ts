import type { Asked, JsonObject, PartOf } from "@detour/core";
import { z } from "zod";
import { leastBy } from "../../world/best.ts";
import { wallMinute } from "../../world/local-time.ts";
import { isAbout, type Kind, type Reading, read } from "./kind.ts";

export const routesSchema = z.object({
  routes: z.array(
    z.object({
      distance_m: z.number().optional(),
      duration_min: z.number().optional(),
      toll: z.number().optional(),
      fare: z.number().optional(),
      legs: z.array(z.object({ duration_min: z.number() })).optional(),
    }),
  ),
});

/** A route's ends may be a city's centre or the user's own position in it, which are this near. */
const SLACK = { share: 0.005, minutes: 1 };

export const ROUTE_FACTS: Asked[] = [
  { key: "km", name: "the route's length in km", type: "number" },
  { key: "minutes", name: "the minutes that it takes, leaving now", type: "number" },
];

export const route: Kind<PartOf<"route">> = {
  facts: () => ROUTE_FACTS,
  *solve({ from, to, via, mode, avoid }, found) {
    const args = {
      origin: from,
      destination: to ?? found.place,
      intermediates: via,
      modes: mode === "driving" ? undefined : [mode],
      preference: avoid,
    };
    const [{ distance_m: metres, duration_min: minutes } = {}] =
      (yield* read("map_compute_routes", args, routesSchema))?.routes ?? [];
    if (metres === undefined) return undefined;
    const km = Math.round(metres / 100) / 10;
    return { facts: { km, minutes }, says: `It is ${km} km, and takes ${minutes} minutes.` };
  },
  check(part, facts, { run, minutes }) {
    const right = minutes.map((now): JsonObject => run(route.solve(part, facts), now)?.facts ?? {});
    const fits = (key: string, slack: number) =>
      right.some((one) =>
        isAbout(facts[key], Number(one[key]), slack + SLACK.share * Number(one[key])),
      );
    return {
      "gives the route's length": fits("km", 0.05),
      "gives the route's time": fits("minutes", SLACK.minutes),
    };
  },
};

const serviceSchema = z.object({
  number: z.string(),
  departure: z.string(),
  arrival: z.string(),
  duration_min: z.number(),
  stops: z.number(),
  /** One that is cancelled has none. */
  price: z.number().optional(),
  seats: z.number(),
});
type Service = z.infer<typeof serviceSchema>;
const timetableSchema = z.object({
  flights: z.array(serviceSchema).default([]),
  trains: z.array(serviceSchema).default([]),
});

type Journey = PartOf<"timetable">;

function* servicesOf({
  of,
  from,
  to,
  date,
}: Pick<Journey, "of" | "from" | "to" | "date">): Reading<Service[]> {
  const found = yield* read(
    `travel_search_${of}`,
    { origin: from, destination: to, date },
    timetableSchema,
  );
  return found?.[of] ?? [];
}

function limitsOf(
  one: Service,
  {
    date,
    party = 1,
    direct,
    maxChanges,
    budget,
    leaveAfter,
    leaveBy,
    arriveBy,
  }: Omit<Journey, "kind">,
) {
  const leaves = one.departure.slice(11);
  return {
    "runs, with seats enough": one.price !== undefined && one.seats >= party,
    "is direct": direct && one.stops === 0,
    "has few enough changes": maxChanges === undefined ? undefined : one.stops <= maxChanges,
    "is within the budget": budget === undefined ? undefined : (one.price ?? 0) <= budget,
    "leaves when asked":
      (leaveAfter ?? leaveBy) === undefined
        ? undefined
        : leaves >= (leaveAfter ?? "") && leaves <= (leaveBy ?? "24:00"),
    "arrives in time": arriveBy === undefined ? undefined : one.arrival <= `${date} ${arriveBy}`,
  };
}

const SCORES = {
  cheapest: ({ price = 0 }: Service) => price,
  earliest: ({ departure }: Service) => wallMinute(departure),
  latest: ({ departure }: Service) => -wallMinute(departure),
  fastest: ({ duration_min }: Service) => duration_min,
};

function bestOf(services: Service[], part: Omit<Journey, "kind">): Service | undefined {
  const allowed = services.filter((one) => !Object.values(limitsOf(one, part)).includes(false));
  return leastBy(allowed, SCORES[part.pick ?? "earliest"]);
}

export const SERVICE_FACTS: Asked[] = [
  {
    key: "service",
    name: "the number of the one flight or train that you recommend, as it is listed",
    type: "id",
  },
  { key: "departure", name: "when it leaves, as 2027-03-04 14:30", type: "time" },
];

export const timetable: Kind<Journey> = {
  facts: () => SERVICE_FACTS,
  *solve(part) {
    const best = bestOf(yield* servicesOf(part), part);
    if (!best) return undefined;
    const { number, departure, price } = best;
    return { facts: { service: number, departure }, says: `Take ${number}, for ${price} euros.` };
  },
  check(part, facts, { run }) {
    const services = run(servicesOf(part));
    const given = services.find(
      ({ number, departure }) =>
        number === String(facts.service).replaceAll(" ", "") &&
        departure === String(facts.departure).replace("T", " "),
    );
    if (!given) return { "names a service of that journey and day": false };
    const [{ pick }, best] = [part, bestOf(services, part)];
    const isBest = pick && {
      [`is the ${pick}`]: SCORES[pick](given) === SCORES[pick](best ?? given),
    };
    return { ...limitsOf(given, part), ...isBest };
  },
};

/** The fare or the minutes of the best service that keeps a journey's limits. */
export function* bestFigure(part: Omit<Journey, "kind">, pick: "cheapest" | "fastest") {
  const best = bestOf(yield* servicesOf(part), { ...part, pick });
  return best && SCORES[pick](best);
}
