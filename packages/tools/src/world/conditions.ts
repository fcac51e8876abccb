import type { Clock } from "@detour/core";
import type { Point } from "./geo.ts";

export interface Storm extends Point {
  radiusKm: number;
  from: number;
  until: number;
}

/** All that a call depends on, beside its arguments. Times are minutes from 1970. */
export interface Conditions {
  seed: number;
  now: number;
  clock: Clock;
  /** Where the user is. */
  here?: Point;
  /** What has disturbed the world. */
  storms: readonly Storm[];
  closedAirports: ReadonlySet<string>;
  closedPlaces: ReadonlySet<string>;
  /** Flight and train numbers, alone or followed by a space and a date. */
  cancelled: ReadonlySet<string>;
}
