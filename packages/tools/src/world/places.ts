import { type Airport, airportsWithin, airportWithCode } from "./airports.ts";
import { CATEGORIES, type Category, type Kind } from "./categories.ts";
import { cycle, draw, keyOf, mix } from "./chance.ts";
import { type City, citiesWithin, cityWithKey, MAX_CITY_RADIUS_KM, radiusOf } from "./cities.ts";
import { kmBetween, type Point, round, shifted } from "./geo.ts";
import { cellOf, massOf } from "./land.ts";

/** Something real that made-up places stand around. */
export type Site = City | Airport;

const FIRST_WORDS =
  "Amber Blue Bright Cedar Copper Golden Green Ivory Jade Little Maple Old Quiet Red Royal Silver Willow".split(
    " ",
  );
const SECOND_WORDS =
  "Anchor Bell Bridge Court Crane Crown Fox Gate Heron Hill Lantern Lotus Meadow Mill Moon Orchard Pearl Star Well".split(
    " ",
  );
const AIRPORT_RADIUS_KM = 1.5;
const INLAND = [1, -1, 1 / 8, -1 / 8];
const PLACES_AT_AIRPORT = 4;
// The numbers of a place's draws.
const [ANGLE, REACH, RATING, COST, FAME, OPENS, CLOSES, STREET] = [0, 1, 2, 3, 4, 5, 6, 7];

/** A made-up place. A search makes many and shows few, so its facts are worked out when read. */
export class Place implements Point {
  readonly type = "place";
  readonly lat: number;
  readonly lon: number;
  readonly #key: number;

  constructor(
    readonly site: Site,
    readonly category: Category,
    private readonly listKey: number,
    private readonly index: number,
  ) {
    this.#key = mix(listKey, index);
    const angle = 2 * Math.PI * draw(this.#key, ANGLE);
    const reach = draw(this.#key, REACH);
    const km = reachOf(site) * (0.03 + 0.97 * reach * Math.sqrt(reach));
    // A place that would stand in the sea moves inland, or at last to the site itself.
    let point: Point = site;
    const home = cellOf(site);
    for (const share of INLAND) {
      const tried = shifted(site, share * km * Math.sin(angle), share * km * Math.cos(angle));
      const cell = cellOf(tried);
      if (cell !== home && massOf(cell) !== massOf(home)) continue;
      point = tried;
      break;
    }
    this.lat = point.lat;
    this.lon = point.lon;
  }

  get id(): string {
    const site = this.site.type === "city" ? this.site.key : this.site.code;
    return `place:${site}-${CATEGORIES.indexOf(this.category)}-${this.index}`;
  }

  get kind(): Kind {
    return cycle(this.category.kinds, this.listKey + this.index);
  }

  /** The word lists have coprime lengths, so no two places of a list share a name. */
  get name(): string {
    const at = this.listKey + this.index;
    return `${cycle(FIRST_WORDS, 5 * at)} ${cycle(SECOND_WORDS, 7 * at)} ${this.kind.noun}`;
  }

  get address(): string {
    const key = mix(this.#key, STREET);
    return `${1 + (key % 180)} ${cycle(SECOND_WORDS, key >>> 8)} Street, ${this.site.name}`;
  }

  /** From 3 to 5. */
  get rating(): number {
    return round(3 + 2 * Math.sqrt(draw(this.#key, RATING)), 1);
  }

  get reviews(): number {
    return Math.round(12 * 300 ** draw(this.#key, FAME));
  }

  /** In whole euros. Better places cost more, and so do some countries. */
  get cost(): number | undefined {
    const usual = this.category.cost?.usual;
    if (usual === undefined) return undefined;
    const country = 0.8 + 0.4 * draw(keyOf(this.site.country), 0);
    const own = 0.45 + 0.4 * draw(this.#key, RATING) + 0.9 * draw(this.#key, COST) ** 2;
    return Math.max(1, Math.round(usual * country * own));
  }

  /** Minutes after local midnight; it may close on the next day. With none, it never closes. */
  get hours(): [opens: number, closes: number] | undefined {
    if (!this.category.hours) return undefined;
    const [opens, closes] = this.category.hours;
    const later = (part: number) => 30 * (mix(this.#key, part) % 5);
    return [60 * opens + later(OPENS), 60 * closes + later(CLOSES)];
  }
}

/** How far from a site its places stand, in km. */
export function reachOf(site: Site): number {
  return site.type === "city" ? radiusOf(site) : AIRPORT_RADIUS_KM;
}

function countAt(site: Site, { share, atAirports }: Category): number {
  if (site.type === "airport") return atAirports ? PLACES_AT_AIRPORT : 0;
  return Math.ceil(share * Math.min(80, 6 + Math.sqrt(site.population) / 25));
}

/** All the places of a category at a city or an airport, in the world with this seed. */
export function placesAt(site: Site, category: Category, seed: number): Place[] {
  const listKey = mix(mix(seed, site.key), keyOf(category.name));
  const places: Place[] = [];
  for (let at = 0, count = countAt(site, category); at < count; at++) {
    places.push(new Place(site, category, listKey, at));
  }
  return places;
}

/** The sites that may have a place within `km` of a point. */
export function sitesNear(centre: Point, km: number): Site[] {
  const sites = [
    ...citiesWithin(centre, km + MAX_CITY_RADIUS_KM),
    ...airportsWithin(centre, km + AIRPORT_RADIUS_KM),
  ];
  return sites.filter((site) => kmBetween(centre, site) <= km + reachOf(site) + 0.1);
}

export function placeWithId(id: string, seed: number): Place | undefined {
  const [, name = "", categoryIndex, index] = /^place:(\w+)-(\d+)-(\d+)$/.exec(id) ?? [];
  const site = airportWithCode(name) ?? cityWithKey(Number(name));
  const category = CATEGORIES[Number(categoryIndex)];
  return site && category && placesAt(site, category, seed)[Number(index)];
}

/** The place at a site that has a name, which must be folded. */
export function placeNamed(name: string, site: Site, seed: number): Place | undefined {
  return CATEGORIES.filter(({ kinds }) =>
    kinds.some(({ noun }) => name.endsWith(noun.toLowerCase())),
  )
    .flatMap((category) => placesAt(site, category, seed))
    .find((place) => place.name.toLowerCase() === name);
}

/** The hotels by an airport. */
export function hotelsAt(airport: Airport, seed = 0): Place[] {
  const hotels = CATEGORIES.filter(({ name }) => name === "hotel");
  return hotels.flatMap((category) => placesAt(airport, category, seed));
}

const NAME = new RegExp(`^(${FIRST_WORDS.join("|")}) (${SECOND_WORDS.join("|")}) `, "i");

/** Whether a text starts as the name of a place does. */
export function isPlaceName(text: string): boolean {
  return NAME.test(text);
}
