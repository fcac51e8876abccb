import { DetourError, type ToolContext } from "@detour/core";
import { z } from "zod";
import type { Conditions, Storm } from "./world/conditions.ts";
import { wallMinute, worldClock } from "./world/local-time.ts";
import { spotsNamed } from "./world/locate.ts";

const STORM_RADIUS_KM = 60;

const stormSchema = z.strictObject({
  /** Its centre, as a tool's argument would name it. Of namesakes, it is the largest. */
  place: z.string(),
  radiusKm: z.number().positive().optional(),
  /** Minutes since the task began. A storm fills every hour that it touches. */
  from: z.number(),
  until: z.number(),
});

const marks = z.record(z.string(), z.boolean()).default({});

/** The world itself is not in the state: only which world it is, and what has disturbed it. */
export const stateSchema = z.strictObject({
  seed: z.number().int().default(0),
  /** Where the user is. */
  here: z
    .strictObject({ lat: z.number().min(-90).max(90), lon: z.number().min(-180).max(180) })
    .optional(),
  storms: z.record(z.string(), stormSchema).default({}),
  /** By IATA code. */
  closedAirports: marks,
  /** By id. */
  closedPlaces: marks,
  /** By flight or train number. A number, a space and a date cancel one day's service. */
  cancelled: marks,
});
export type State = z.infer<typeof stateSchema>;

const NONE: ReadonlySet<string> = new Set();

function marked(record: Record<string, boolean>): ReadonlySet<string> {
  const keys = Object.keys(record).filter((key) => record[key]);
  return keys.length > 0 ? new Set(keys) : NONE;
}

export function conditionsOf({ state, now, clock }: ToolContext<State>): Conditions {
  const start = wallMinute(clock.format(0, "UTC"));
  const storms = Object.values(state.storms).map((storm): Storm => {
    const { place, radiusKm = STORM_RADIUS_KM, from, until } = storm;
    const [centre] = spotsNamed(place, state);
    if (!centre) throw new DetourError(`In this task, ${strayStorms(state).join(" and ")}.`);
    return { lat: centre.lat, lon: centre.lon, radiusKm, from: start + from, until: start + until };
  });
  return {
    seed: state.seed,
    now: start + now,
    clock: worldClock(),
    here: state.here,
    storms,
    closedAirports: marked(state.closedAirports),
    closedPlaces: marked(state.closedPlaces),
    cancelled: marked(state.cancelled),
  };
}

/** A sentence for each storm whose place is unknown. With no storms, it loads nothing. */
export function strayStorms(state: State): string[] {
  const strays = Object.values(state.storms).filter(
    ({ place }) => spotsNamed(place, state).length === 0,
  );
  return strays.map(({ place }) => `there is a storm over ${place}, which is not on the map`);
}

export function isDisturbed({ storms, closedAirports, closedPlaces, cancelled }: Conditions) {
  return storms.length + closedAirports.size + closedPlaces.size + cancelled.size > 0;
}
