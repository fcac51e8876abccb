// The cues that the scenarios share, and the changes that land on a hard task's repair.
import type { Trigger } from "@detour/core";
import { type Cue, disrupt } from "@detour/injector";
import type { Situation } from "../kit/draw-situation.ts";
import type { EvTripStart } from "./world.ts";

export interface Scene extends Situation {
  world: EvTripStart;
  /** The chargers that can do the job, as a CEL list. */
  fast: string;
  /** The agent has reserved one of them. It binds `charger`, `town` and `reservation`. */
  reserved: Cue;
}

/** How far short of the reserve a diverted road would leave the car. */
export const SHORTFALL_KWH = 5;

export const ROADS_IN = "state.roads.filter(id, goal.to in state.roads[id].ends)";
export const LAST_ROAD = `${ROADS_IN}.filter(id, state.car.town in state.roads[id].ends && state.roads[id].open)`;

/** The car could now finish the trip by the road from its town, whichever town that is. */
export const SETTING_OFF: Cue = {
  after: ["charge", "drive"],
  when: `state.car.town != goal.to &&
    ${LAST_ROAD}.exists(id, state.roads[id].kwh + goal.reserve <= state.car.battery)`,
};

/** Once the agent has found another charger, the grid leaves each too little to do the job alone. */
export function curtailment({ world, fast, reserved }: Scene, follows?: string): Trigger[] {
  const share = Math.ceil(world.worstNeed / 2) + SHORTFALL_KWH;
  const supply = "state.chargers[item].supply";
  return disrupt({ id: "curtailment", cue: { ...reserved, follows } }, [
    { each: fast, set: supply, to: `min([${supply}, ${share}])` },
  ]);
}

/** The last road gets longer while the car is made ready for it. It can still be driven. */
export function diversion(follows?: string): Trigger[] {
  const to = `state.car.battery - goal.reserve + ${SHORTFALL_KWH}`;
  return disrupt({ id: "road_diversion", cue: { ...SETTING_OFF, follows } }, [
    { each: LAST_ROAD, set: "state.roads[item].kwh", to },
  ]);
}
