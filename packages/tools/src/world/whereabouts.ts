import { cycle, keyOf } from "./chance.ts";
import { cities } from "./cities.ts";
import { spotsNamed, zoneOf } from "./locate.ts";

const LARGE_CITIES = 300;

/** Where a user is: at the place that `text` names, or else in a large city that `key` picks. */
export function whereabouts(text: string | undefined, key: string) {
  const [named] = text ? spotsNamed(text, { seed: 0 }) : [];
  const spot = named ?? cycle(cities(), keyOf(key) % LARGE_CITIES);
  return { lat: spot.lat, lon: spot.lon, zone: zoneOf(spot) };
}
