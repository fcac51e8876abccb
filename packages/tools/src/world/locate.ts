import { refuse } from "@detour/core";
import { type Airport, airports, airportWithCode } from "./airports.ts";
import { type City, cityAround, cityWithKey } from "./cities.ts";
import { citiesNamed, citiesNearlyNamed } from "./city-names.ts";
import type { Conditions } from "./conditions.ts";
import { countryName, countryNamed, stateName } from "./countries.ts";
import { lazily } from "./data-files.ts";
import { fold } from "./fold.ts";
import { formatPoint, kmBetween, type Point } from "./geo.ts";
import { landmarkNamed } from "./landmarks.ts";
import { type Place, placeNamed, placeWithId } from "./places.ts";
import { zoneAt } from "./zones.ts";

type Coordinates = Point & { type: "point"; name?: string };
/** Anything that a tool's argument can name. */
export type Spot = City | Airport | Place | Coordinates;

/** A city wins over its namesakes when it weighs this many times as much. */
const CLEAR_LEAD = 5;
/** A namesake this close to the user wins, whatever its size. */
const LOCAL_KM = 100;
const LARGE_POPULATION = 200_000;
const MAX_CANDIDATES = 6;
const COORDINATES = /^\(?\s*(-?\d+(?:\.\d+)?)\s*[,，]\s*(-?\d+(?:\.\d+)?)\s*\)?$/;
const HERE = /^(here|me|my (current )?location|current location|这里|我的位置|当前位置)$/i;
const STATION = /\s*(central station|(railway |train )?station|火车站|站)$/i;
/** A city between its province and its district, as in 四川省成都市武侯区. */
const CHINESE_CITY = /^(?:.{2,7}?(?:省|自治区))?(.{2,6}?市)(?:.{1,4}[区县市])?$/;
const AIRPORT = /\s*((international )?airport|(国际)?机场)$/i;

/** The point that `lat,lon` stands for, if the text has that form. */
function coordinatesIn(text: string): Coordinates | undefined {
  const [, north, east] = COORDINATES.exec(text.trim()) ?? [];
  if (north === undefined) return undefined;
  const [lat, lon] = [Number(north), Number(east)];
  if (Math.abs(lat) <= 90 && Math.abs(lon) <= 180) return { type: "point", lat, lon };
  return refuse(`${text} is not on Earth. Write "lat,lon": latitude (-90 to 90) comes first.`);
}

function idOf(spot: Spot): string | undefined {
  if (spot.type === "point") return undefined;
  if (spot.type === "city") return `city:${spot.key}`;
  return spot.type === "airport" ? spot.code : spot.id;
}

export function nameOf(spot: Spot): string {
  if (spot.type === "point") return spot.name ?? formatPoint(spot);
  if (spot.type === "place") return `${spot.name}, ${spot.site.name}`;
  if (spot.type === "airport") return `${spot.name} (${spot.code})`;
  return [spot.name, stateName(spot), countryName(spot.country)].filter(Boolean).join(", ");
}

/** The city that a spot is in or serves. */
export function cityOf(spot: Spot): City | undefined {
  if (spot.type === "point") return cityAround(spot);
  if (spot.type === "place") return cityOf(spot.site);
  return spot.type === "city" ? spot : spot.city;
}

export function zoneOf(spot: Spot): string {
  if (spot.type === "place") return spot.site.zone;
  if (spot.type !== "point") return spot.zone;
  const city = cityAround(spot);
  return city && kmBetween(city, spot) < 15 ? city.zone : zoneAt(spot);
}

const airportNames = lazily(() =>
  [...airports().values()].map((airport) => ({ airport, words: ` ${fold(airport.name)} ` })),
);

function airportsNamed(text: string): Airport[] {
  const bare = text.replace(AIRPORT, "");
  const coded = airportWithCode(bare.toUpperCase());
  if (coded) return [coded];
  const words = fold(bare).split(" ");
  const named = airportNames().filter((known) =>
    words.every((word) => known.words.includes(` ${word} `)),
  );
  const exact = named.filter((known) => known.words === ` ${fold(text)} `);
  return (exact.length > 0 ? exact : named).map(({ airport }) => airport);
}

function liesIn(city: City, area: string): boolean {
  const code = area.trim().toUpperCase();
  if (code === city.country || code === city.state) return true;
  return countryNamed(area) === city.country || fold(stateName(city) ?? "") === fold(area);
}

/** The cities that `Name`, `Name, State` or `Name, Country` may mean. */
function citiesMeant(text: string): City[] {
  const [name = "", ...areas] = text.split(/[,，]/).filter((part) => part.trim() !== "");
  const country = areas.slice(-1).filter((area) => countryNamed(area) !== undefined);
  const named = citiesNamed(name);
  const exact = named.filter((city) => areas.every((area) => liesIn(city, area)));
  // Provinces are not listed outside the United States, so one before a country cannot be checked.
  if (exact.length > 0 || country.length === 0) return exact;
  return named.filter((city) => city.country !== "US" && liesIn(city, country.join()));
}

/** Everything that a text may name, the likeliest first. */
export function spotsNamed(
  written: string,
  { seed, here }: Pick<Conditions, "seed" | "here">,
): Spot[] {
  const text = written.trim();
  const one = (spot: Spot | undefined) => (spot ? [spot] : []);
  const point = coordinatesIn(text) ?? (HERE.test(text) && here && { type: "point", ...here });
  if (point) return [point];
  if (text.startsWith("city:")) return one(cityWithKey(Number(text.slice(5))));
  if (text.startsWith("place:")) return one(placeWithId(text, seed));
  const coded = airportWithCode(/\(([A-Z]{3})\)$/.exec(text)?.[1] ?? text);
  if (coded) return [coded];
  const [name = "", ...rest] = text.split(",");
  const landmark = landmarkNamed(name.replace(/^the /i, ""));
  const cities = citiesMeant(text);
  const isThere = (city: City) => landmark && kmBetween(city, landmark) < LOCAL_KM;
  // A town may bear a landmark's name, as Alhambra in California does.
  if (landmark && (rest.length === 0 || citiesMeant(rest.join()).some(isThere))) return [landmark];
  if (cities.length > 0) return cities;

  const sites = rest.length > 0 ? spotsNamed(rest.join(), { seed }) : one(here && cityAround(here));
  const places = sites.flatMap((site) =>
    site.type === "city" || site.type === "airport" ? one(placeNamed(fold(name), site, seed)) : [],
  );
  if (places.length > 0) return places;
  const withComma = text.includes(",") ? [] : citiesMeant(text.replace(/ (?=\S+$)/, ","));
  if (withComma.length > 0) return withComma;
  const chinese = CHINESE_CITY.exec(text)?.[1];
  if (chinese) return citiesNamed(chinese);
  if (STATION.test(text)) return citiesMeant(text.replace(STATION, ""));
  const named = /\p{L}/u.test(text) ? airportsNamed(text) : [];
  if (named.length > 0 || !AIRPORT.test(text)) return named;
  const [city] = citiesMeant(text.replace(AIRPORT, ""));
  return [...airports().values()].filter(
    (airport) => airport.country === city?.country && airport.city === city,
  );
}

/** The one of several namesakes that anybody would mean, if there is one. */
function clearChoice(spots: Spot[], text: string, here: Point | undefined): Spot | undefined {
  if (spots.length <= 1) return spots[0];
  const own = fold(text.split(",")[0] ?? "");
  const weighed = spots.flatMap((spot) => {
    if (spot.type !== "city") return [];
    const isLocal = here !== undefined && kmBetween(here, spot) < LOCAL_KM;
    const isOwnName = fold(spot.name) === own;
    // The better known a city is, the more languages have a name for it.
    const fame = (isOwnName ? 3 : 1) * Buffer.byteLength(spot.names) * (isLocal ? 1_000 : 1);
    return { spot, weight: spot.population * fame };
  });
  const [first, second] = weighed.sort((a, b) => b.weight - a.weight);
  // Hong Kong was once called Victoria, but a large city that still is has a claim too.
  const claims = weighed.filter(
    ({ spot }) => fold(spot.name) === own && spot.population >= LARGE_POPULATION,
  );
  if (first && claims.length > 0 && !claims.includes(first)) return undefined;
  return first && first.weight >= CLEAR_LEAD * (second?.weight ?? 0) ? first.spot : undefined;
}

/** The city that anybody would mean by `Name` or `Name, Area`, if there is one. */
export function cityMeant(text: string, here?: Point): City | undefined {
  const choice = clearChoice(citiesMeant(text), text, here);
  return choice?.type === "city" ? choice : undefined;
}

function listed(spots: Spot[]): string {
  const line = (spot: Spot) => {
    const size = spot.type === "city" ? `, population ${spot.population}` : "";
    return `${nameOf(spot)} (id ${idOf(spot)}, at ${formatPoint(spot)}${size})`;
  };
  return spots.slice(0, MAX_CANDIDATES).map(line).join("; ");
}

/** The spot that an argument names, or a refusal with the candidates. It never guesses one. */
export function locate(text: string, field: string, conditions: Conditions): Spot {
  const spots = spotsNamed(text, conditions);
  const choice = clearChoice(spots, text, conditions.here);
  if (choice) return choice;
  const quoted = `${field}: ${JSON.stringify(text)}`;
  if (spots.length > 0) refuse(`${quoted} is ambiguous. Give the id of one: ${listed(spots)}.`);
  if (countryNamed(text)) refuse(`${quoted} is a country. Give a city in it.`);
  const near = citiesNearlyNamed(text);
  return refuse(
    `${quoted} is not on the map. Give a city, an airport or its code, an id from a search, or ` +
      `"lat,lon".${near.length > 0 ? ` Similar names: ${listed(near)}.` : ""}`,
  );
}

/** A spot as results show it. */
export function describeSpot(spot: Spot) {
  return { id: idOf(spot), name: nameOf(spot), location: formatPoint(spot) };
}
