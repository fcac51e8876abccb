export interface Point {
  lat: number;
  lon: number;
}

export const RADIANS = Math.PI / 180;
const EARTH_RADIUS_KM = 6371.0088;
export const KM_PER_DEGREE = EARTH_RADIUS_KM * RADIANS;

/** The great-circle distance. */
export function kmBetween(a: Point, b: Point): number {
  const north = Math.sin(((b.lat - a.lat) * RADIANS) / 2);
  const east = Math.sin(((b.lon - a.lon) * RADIANS) / 2);
  const half = north ** 2 + Math.cos(a.lat * RADIANS) * Math.cos(b.lat * RADIANS) * east ** 2;
  return 2 * EARTH_RADIUS_KM * Math.asin(Math.min(1, Math.sqrt(half)));
}

export function metresBetween(a: Point, b: Point): number {
  return Math.round(1000 * kmBetween(a, b));
}

/** A longitude, or a difference of two, from -180 up to 180. */
export function wrapLon(lon: number): number {
  return lon - 360 * Math.floor((lon + 180) / 360);
}

/** The point that lies `share` of the way from `a` to `b`, as on a flat map. */
export function between(a: Point, b: Point, share: number): Point {
  const lon = wrapLon(a.lon + wrapLon(b.lon - a.lon) * share);
  return { lat: a.lat + (b.lat - a.lat) * share, lon };
}

/** A point nearby, rounded to about a metre so that it reads back as it was written. */
export function shifted({ lat, lon }: Point, northKm: number, eastKm: number): Point {
  const east = eastKm / (KM_PER_DEGREE * Math.cos(lat * RADIANS));
  return { lat: round(lat + northKm / KM_PER_DEGREE, 5), lon: round(wrapLon(lon + east), 5) };
}

/** How far north and east of `from` a point lies, in km, as on a flat map. */
export function offsetOf(point: Point, from: Point): [north: number, east: number] {
  const east = wrapLon(point.lon - from.lon) * Math.cos(from.lat * RADIANS);
  return [(point.lat - from.lat) * KM_PER_DEGREE, east * KM_PER_DEGREE];
}

/** Each item with the one after it. */
export function pairsOf<T>(items: readonly T[]): [T, T][] {
  const pairs: [T, T][] = [];
  let last: T | undefined;
  for (const item of items) {
    if (last !== undefined) pairs.push([last, item]);
    last = item;
  }
  return pairs;
}

export function lengthOf(line: readonly Point[]): number {
  return pairsOf(line).reduce((km, [a, b]) => km + kmBetween(a, b), 0);
}

const POWERS_OF_TEN = [1, 10, 100, 1_000, 10_000, 100_000];

export function round(value: number, decimals = 0): number {
  const scale = POWERS_OF_TEN[decimals] ?? 10 ** decimals;
  // Adding zero turns -0 into 0.
  return Math.round(value * scale) / scale + 0;
}

export function formatPoint({ lat, lon }: Point): string {
  return `${round(lat, 5)},${round(lon, 5)}`;
}
