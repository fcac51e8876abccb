import KDBush from "kdbush";
import { cycle } from "./chance.ts";
import { KM_PER_DEGREE, kmBetween, type Point, RADIANS } from "./geo.ts";

/** Gives the items within `km` of a point, in the order in which they were listed. */
export type Within<T> = (centre: Point, km: number) => T[];

export function indexPoints<T extends Point>(items: readonly T[]): Within<T> {
  const tree = new KDBush(items.length, 16);
  for (const { lon, lat } of items) tree.add(lon, lat);
  tree.finish();
  return (centre, km) => {
    const { lat, lon } = centre;
    const high = km / KM_PER_DEGREE;
    const wide = Math.min(180, high / Math.cos(Math.min(89.9, Math.abs(lat) + high) * RADIANS));
    const box = (mid: number) => tree.range(mid - wide, lat - high, mid + wide, lat + high);
    const crossesDateLine = Math.abs(lon) + wide > 180;
    const ids = crossesDateLine
      ? [...new Set([...box(lon), ...box(lon - 360 * Math.sign(lon))])]
      : box(lon);
    const inside: number[] = [];
    for (const id of ids) {
      const item = items[id];
      if (item && kmBetween(centre, item) <= km) inside.push(id);
    }
    return inside.sort((a, b) => a - b).map((id) => cycle(items, id));
  };
}
