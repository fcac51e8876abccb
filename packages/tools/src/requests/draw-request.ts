import type { Part, PartOf, Random } from "@detour/core";
import { PLAIN_WORDS } from "../reading/plain-words.ts";
import { wantedBy } from "../world/categories.ts";
import { type City, cities } from "../world/cities.ts";
import { countryName, countryNamed, isStateName } from "../world/countries.ts";
import { lazily } from "../world/data-files.ts";
import { kmBetween } from "../world/geo.ts";
import { dateOf, dayOf } from "../world/local-time.ts";
import { cityMeant } from "../world/locate.ts";
import type { Language } from "./phrasings.ts";

/** A city, and a name that can only mean it. */
export interface Town {
  city: City;
  name: string;
}

const LEAST_POPULATION = 500_000;
/** A city's simplified and traditional names are both listed. GB 2312 has only the simplified signs. */
const simplified = lazily(() => {
  const pairs = Array.from({ length: 72 * 94 }, (_, at) => [
    176 + Math.floor(at / 94),
    161 + (at % 94),
  ]);
  return new Set(new TextDecoder("gbk").decode(new Uint8Array(pairs.flat())));
});

function townsIn(nameOf: (city: City) => string | undefined): Town[] {
  return cities()
    .filter(({ population }) => population >= LEAST_POPULATION)
    .flatMap((city) => {
      const name = nameOf(city);
      const isClear =
        name &&
        !countryNamed(name) &&
        !isStateName(name) &&
        !PLAIN_WORDS.has(name.toLowerCase()) &&
        !wantedBy(name);
      return isClear && cityMeant(name) === city ? { city, name } : [];
    });
}

export const TOWNS: Record<Language, () => Town[]> = {
  en: lazily(() =>
    townsIn(({ name, country }) =>
      country !== "CN" && /^(?!The )[A-Z][a-z]+( [A-Z][a-z]+)?$/.test(name) ? name : undefined,
    ),
  ),
  zh: lazily(() =>
    townsIn(({ names, country }) =>
      country === "CN"
        ? names
            .split(/[,\t]/)
            .find(
              (it) =>
                /^\p{sc=Han}{2,3}(?<![市县])$/u.test(it) &&
                [...it].every((sign) => simplified().has(sign)),
            )
        : undefined,
    ),
  ),
};

const PRICED = ["hotel", "restaurant", "cafe", "museum", "bar", "sushi", "hotpot", "gym", "cinema"];
const UNPRICED = ["pharmacy", "supermarket", "park", "bank"];
const ROADSIDE = ["fuel station", "charging station", "cafe", "restaurant", "hotel"];
const RANKED = ["attraction", "museum", "restaurant", "cafe", "hotel", "park"];
const VISITS = ["museum", "attraction", "park", "restaurant", "cafe", "mall"];

export interface Scene {
  random: Random;
  language: Language;
  home: Town;
  today: string;
}

/** Another town, so many km from home. Where there is none, the draw has no answer and is dropped. */
function townAt({ random, language, home }: Scene, least: number, most: number): string {
  const near = TOWNS[language]().filter(
    ({ city }) =>
      Math.abs(city.lat - home.city.lat) < most / 100 &&
      kmBetween(city, home.city) > least &&
      kmBetween(city, home.city) < most,
  );
  return (near.length > 0 ? random.pick(near) : home).name;
}

const maybe = <T>({ random }: Scene, chance: number, ...values: T[]) =>
  random.chance(chance) ? random.pick(values) : undefined;
const dayAt = ({ random, today }: Scene, first = 1) =>
  dateOf(dayOf(today) + random.pick([first, 1, 1, 2, 3, 5, 8]));

function wishIn(scene: Scene, sorts: string[]) {
  const sort = scene.random.pick(sorts);
  const usual = wantedBy(sort)?.category.cost?.usual;
  const budget =
    usual && maybe(scene, 0.5, ...[0.7, 0.8, 1].map((share) => Math.round(share * usual)));
  return { sort, budget, minRating: maybe(scene, 0.4, 4, 4.3, 4.5, 4.7) };
}

function place(scene: Scene, city = scene.home.name): PartOf<"place"> {
  const wish = wishIn(scene, scene.random.chance(0.8) ? PRICED : UNPRICED);
  const picks = (["best-rated", "cheapest", "nearest"] as const).filter(
    (pick) =>
      (pick !== "cheapest" || PRICED.includes(wish.sort)) &&
      (pick !== "nearest" || city === "here"),
  );
  const near = city === "here" && {
    withinKm: maybe(scene, 0.3, 1, 2, 3),
    openNow: maybe(scene, 0.3, true as const),
  };
  return { kind: "place", ...wish, in: city, pick: maybe(scene, 0.7, ...picks), ...near };
}

function timetable(scene: Scene): PartOf<"timetable"> {
  const of = scene.random.pick(["flights", "trains"] as const);
  return {
    kind: "timetable",
    of,
    from: scene.home.name,
    to: of === "flights" ? townAt(scene, 500, 2_500) : townAt(scene, 80, 600),
    date: dayAt(scene),
    pick: maybe(scene, 0.7, ...(["cheapest", "earliest", "latest", "fastest"] as const)),
    direct: maybe(scene, 0.15, true as const),
    party: maybe(scene, 0.15, 4, 6, 8),
    leaveAfter: maybe(scene, 0.25, "09:00", "11:30", "14:00"),
    arriveBy: maybe(scene, 0.3, "12:00", "16:30", "20:00"),
  };
}

function itinerary(scene: Scene): Part {
  const { random, home } = scene;
  const days = random.int(1, 3);
  const hotel = maybe(scene, 0.5, { budget: random.pick([70, 90, 120]) });
  const budget = hotel ? undefined : maybe(scene, 0.6, 20 * days, 30 * days);
  return {
    kind: "itinerary",
    in: home.name,
    date: dayAt(scene),
    days,
    sorts: random.sample(VISITS, random.int(1, 3)).sort(),
    hotel,
    budget,
  };
}

function fact({ random, home, language }: Scene): Part {
  const topic = random.pick([
    "currency",
    "capital",
    "language",
    "time zone",
    "population",
  ] as const);
  if (topic === "time zone" || topic === "population")
    return { kind: "fact", topic, of: home.name };
  const { country } = random.pick(TOWNS.en()).city;
  const of =
    language === "zh"
      ? new Intl.DisplayNames("zh", { type: "region" }).of(country)
      : countryName(country);
  return { kind: "fact", topic, of: of ?? country };
}

const onwards = (part: PartOf<"timetable">) =>
  ({ kind: "weather", in: part.to, date: part.date }) as const;

/** The ten kinds, and the ways in which they combine. */
export const SHAPES: Record<string, (scene: Scene) => Part[]> = {
  place: (scene) => [place(scene, scene.random.chance(0.3) ? "here" : undefined)],
  along: (scene) => [
    {
      kind: "along",
      ...wishIn(scene, ROADSIDE),
      from: scene.home.name,
      to: townAt(scene, 80, 500),
      withinKm: maybe(scene, 0.5, 1, 2, 3),
    },
  ],
  meeting(scene) {
    const origins = [
      scene.home.name,
      ...Array.from({ length: scene.random.int(1, 2) }, () => townAt(scene, 40, 250)),
    ];
    return [
      {
        kind: "meeting",
        ...wishIn(scene, ["restaurant", "cafe", "bar"]),
        origins: [...new Set(origins)],
      },
    ];
  },
  top: ({ random, home }) => [
    {
      kind: "top",
      sort: random.pick(RANKED),
      in: home.name,
      count: random.pick([3, 4, 5]),
      by: random.pick(["rating", "reviews"] as const),
    },
  ],
  route(scene) {
    const [to, via] = [townAt(scene, 100, 700), maybe(scene, 0.4, [townAt(scene, 40, 300)])];
    const avoid = maybe(scene, 0.5, ...(["avoid_tolls", "avoid_highways"] as const));
    return [
      {
        kind: "route",
        from: scene.home.name,
        to,
        via: via?.includes(to) || via?.includes(scene.home.name) ? undefined : via,
        mode: "driving",
        avoid,
      },
    ];
  },
  timetable: (scene) => [timetable(scene)],
  comparison: (scene) => [
    {
      kind: "comparison",
      from: scene.home.name,
      to: townAt(scene, 300, 900),
      date: dayAt(scene),
      by: scene.random.pick(["price", "time"] as const),
    },
  ],
  weather: (scene) => [
    {
      kind: "weather",
      in: scene.random.chance(0.3) ? "here" : scene.home.name,
      date: maybe(scene, 0.75, dayAt(scene, 0)),
    },
  ],
  fact: (scene) => [fact(scene)],
  itinerary: (scene) => [itinerary(scene)],
  "place+route": (scene) => [
    place(scene, "here"),
    { kind: "route", from: "here", mode: scene.random.pick(["walking", "bicycling"] as const) },
  ],
  "timetable+weather"(scene) {
    const journey = timetable(scene);
    return [journey, onwards(journey)];
  },
  "timetable+place+weather"(scene) {
    const journey = { ...timetable(scene), pick: undefined };
    return [journey, { ...place(scene, journey.to), pick: undefined }, onwards(journey)];
  },
};
