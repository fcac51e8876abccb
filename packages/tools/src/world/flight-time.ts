import { kmBetween, offsetOf, type Point, RADIANS } from "./geo.ts";

/** Taxiing, climbing and the approach. */
const GROUND_MINUTES = 45;
const CRUISE_KMH = 845;
/** The mean westerly at cruising height, at 45 degrees of latitude. */
const JET_STREAM_KMH = 70;

/** The scheduled time from gate to gate, in steps of five minutes. Eastbound is quicker. */
export function flightMinutes(from: Point, to: Point): number {
  const latitude = (Math.abs(from.lat) + Math.abs(to.lat)) / 2;
  const [north, east] = offsetOf(to, from);
  const eastward = east / (Math.hypot(north, east) || 1);
  const speed = CRUISE_KMH + JET_STREAM_KMH * Math.sin(2 * latitude * RADIANS) ** 2 * eastward;
  return 5 * Math.round((GROUND_MINUTES + (60 * kmBetween(from, to)) / speed) / 5);
}
