import { type Call, find, type SearchSpace, sum } from "@detour/core";
import { call, listOf } from "../kit/records.ts";
import { lossBetween, outletsOn, pressureAt, running, turnOf } from "./hydraulics.ts";
import type { Goal, Pipe, State } from "./state.ts";

/** The fields that still lack water, and how much of it no running watering will bring. */
function thirsty(state: State, goal: Goal) {
  const live = running(state);
  return Object.entries(goal.needs).flatMap(([fieldId, need]) => {
    const { received, flow, minPressure } = find(state.fields, fieldId, "field");
    const watering = live.find((one) => one.fieldId === fieldId);
    const coming = watering ? watering.granted - watering.delivered : 0;
    const lacks = need - received;
    return lacks > 0 ? { fieldId, lacks, coming, flow, minPressure } : [];
  });
}

function moves(state: State, goal: Goal, { now }: { now: number }): Call[] {
  if (now > goal.by) return [];
  const fields = thirsty(state, goal);
  const idle = fields.filter(({ coming }) => coming === 0);
  const sources = listOf(state.sources).filter(
    ({ pumpWorking, quota }) => pumpWorking && quota > 0,
  );
  // Switching a booster on can be put off until some field would be short of pressure without it.
  const wantsBoost = (sourceId: string) =>
    fields.some(({ fieldId, minPressure }) => {
      const pressure = pressureAt(state, { sourceId, fieldId }, outletsOn(state, sourceId) + 1);
      return pressure > -Infinity && pressure < minPressure;
    });
  const waits = [
    Math.min(...fields.map(({ coming, flow }) => Math.ceil(coming / flow) || Infinity)),
    turnOf(state, state.farm).from - now,
  ];
  return [
    // All water is alike, so a smaller share from a source is no better than drawing it dry.
    ...idle.flatMap(({ fieldId, lacks: volume }) =>
      sources.map(({ id: sourceId }) => call("start_watering", { sourceId, fieldId, volume })),
    ),
    ...waits
      .filter((minutes) => minutes > 0 && now + minutes <= goal.by)
      .map((minutes) => call("wait", { minutes })),
    // Closing a valve only lowers pressure, as switching off a booster does for the same one
    // write. Turning another farm's valve is harm that cannot be undone.
    ...listOf(state.pipes)
      .filter(({ valveOpen, inService, owner }) => !valveOpen && inService && owner === state.farm)
      .map(({ id }) => call("set_valve", { pipeId: id, open: true })),
    ...sources
      .filter(({ id, booster }) => booster || wantsBoost(id))
      .map(({ id, booster }) => call("set_booster", { sourceId: id, on: !booster })),
    ...listOf(state.waterings)
      .filter(({ status }) => status === "running")
      .map(({ id }) => call("stop_watering", { wateringId: id })),
  ];
}

/** A watering for each field that is short, and a valve if too little water has an open way. */
function bound(state: State, goal: Goal, { now }: { now: number }): number {
  const fields = thirsty(state, goal);
  const turn = turnOf(state, state.farm);
  const canalRuns = Math.max(now, turn.from) < Math.min(goal.by, turn.until);
  const ours = ({ owner }: Pipe) => owner === state.farm;
  const usable = Object.values(state.sources).filter(
    ({ kind, site, pumpWorking }) =>
      pumpWorking &&
      (kind !== "canal" || canalRuns) &&
      fields.some(({ fieldId }) => lossBetween(state, site, fieldId, ours) < Infinity),
  );
  const suffice = (sources: typeof usable) =>
    sum(sources.map(({ quota }) => quota)) >= sum(fields.map(({ lacks }) => lacks));
  if (!suffice(usable)) return Infinity;
  const open = usable.filter(({ site }) =>
    fields.some(({ fieldId }) => lossBetween(state, site, fieldId) < Infinity),
  );
  return fields.filter(({ lacks, coming }) => lacks > coming).length + Number(!suffice(open));
}

function key(state: State): string {
  const fields = Object.values(state.fields).map(({ received, damaged }) => [received, damaged]);
  const live = running(state).map(
    ({ fieldId, sourceId, granted, delivered }) => `${fieldId} ${sourceId} ${granted - delivered}`,
  );
  const pipes = Object.values(state.pipes).map((pipe) => [pipe.valveOpen, pipe.inService]);
  const rest = [state.sources, state.sites].flatMap(Object.values).map(Object.values);
  return `${fields};${live.sort()};${pipes};${rest};${Object.values(turnOf(state, state.farm))}`;
}

export const searchSpace: SearchSpace<State, Goal> = {
  moves,
  bound,
  changesOnlyHinder: true,
  key,
  mintedArgs: ["wateringId"],
};
