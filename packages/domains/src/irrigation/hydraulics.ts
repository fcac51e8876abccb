import { find, sum } from "@detour/core";
import type { Pipe, State, Watering } from "./state.ts";

/** What each open outlet takes from the pressure of its pump. */
export const OUTLET_DROP = 25;
export const BOOST = 80;

type Line = Pick<Watering, "sourceId" | "fieldId">;

export const running = (state: State) =>
  Object.values(state.waterings).filter(({ status }) => status === "running");

export const outletsOn = (state: State, sourceId: string) =>
  running(state).filter((watering) => watering.sourceId === sourceId).length;

/** The quota that running waterings have not spoken for. */
export function freeQuota(state: State, sourceId: string): number {
  const own = running(state).filter((watering) => watering.sourceId === sourceId);
  const promised = sum(own.map(({ granted, delivered }) => granted - delivered));
  return Math.max(0, find(state.sources, sourceId, "source").quota - promised);
}

export function turnOf({ canal }: State, farm: string): { from: number; until: number } {
  const ahead = canal.rota.slice(0, canal.rota.indexOf(farm));
  const from = canal.startsAt + sum(ahead.map((other) => canal.minutes[other] ?? 0));
  return { from, until: from + (canal.minutes[farm] ?? 0) };
}

/** The least loss on the way from a site to a field, or `Infinity` if water cannot get there. */
export function lossBetween(
  state: State,
  from: string,
  to: string,
  passes = (pipe: Pipe) => pipe.valveOpen,
): number {
  const pipes = Object.values(state.pipes).filter((pipe) => pipe.inService && passes(pipe));
  const lossFrom = (site: string): number => {
    if (site === to) return 0;
    if (!state.sites[site]?.open) return Infinity;
    const onward = pipes.filter((pipe) => pipe.from === site);
    return Math.min(...onward.map((pipe) => pipe.loss + lossFrom(pipe.to)));
  };
  return lossFrom(from);
}

export function pressureAt(state: State, { sourceId, fieldId }: Line, outlets: number): number {
  const { head, booster, site } = find(state.sources, sourceId, "source");
  return head + (booster ? BOOST : 0) - lossBetween(state, site, fieldId) - OUTLET_DROP * outlets;
}

/** Why water cannot run from a source to a field with so many outlets open, if it cannot. */
export function obstacleTo(state: State, line: Line, outlets: number, now: number): string | null {
  const { sourceId, fieldId } = line;
  const source = find(state.sources, sourceId, "source");
  const { minPressure } = find(state.fields, fieldId, "field");
  const turn = turnOf(state, state.farm);
  if (!state.sites[source.site]?.open) return `${source.site} is closed.`;
  if (!source.pumpWorking) return `The pump of ${sourceId} is not working.`;
  if (source.quota === 0) return `${sourceId} has no quota left.`;
  if (source.kind === "canal" && (now < turn.from || now >= turn.until)) {
    return "It is not the farm's turn on the canal.";
  }
  const pressure = pressureAt(state, line, outlets);
  if (pressure === -Infinity) return `Water has no open way from ${sourceId} to ${fieldId}.`;
  if (pressure >= minPressure) return null;
  return `${fieldId} needs ${minPressure} kPa, and ${sourceId} gives it ${pressure}.`;
}

/** Ends the waterings that cannot go on, all at once, and gives the rest. */
function settle(state: State, now: number): Watering[] {
  const verdicts = running(state).map((watering) => {
    const outlets = outletsOn(state, watering.sourceId);
    return { watering, reason: obstacleTo(state, watering, outlets, now) };
  });
  for (const { watering, reason } of verdicts) {
    if (reason) Object.assign(watering, { status: "stopped", reason });
  }
  return running(state);
}

/** The minutes for which no watering ends and no limit is met. */
function steadyMinutes(state: State, waterings: Watering[], now: number): number {
  const flowOf = ({ fieldId }: Watering) => find(state.fields, fieldId, "field").flow;
  const limits = waterings.flatMap((watering) => {
    const { quota, kind } = find(state.sources, watering.sourceId, "source");
    const draw = sum(waterings.filter((other) => other.sourceId === watering.sourceId).map(flowOf));
    return [
      (watering.granted - watering.delivered) / flowOf(watering),
      quota / draw,
      kind === "canal" ? turnOf(state, state.farm).until - now : Infinity,
    ];
  });
  return Math.ceil(Math.min(...limits));
}

/** Lets the water run. */
export function flow(state: State, { from, to }: { from: number; to: number }): void {
  let now = from;
  for (let live = settle(state, now); live.length > 0 && now < to; live = settle(state, now)) {
    const minutes = Math.min(to - now, steadyMinutes(state, live, now));
    now += minutes;
    for (const watering of live) {
      const field = find(state.fields, watering.fieldId, "field");
      const source = find(state.sources, watering.sourceId, "source");
      const outlets = live.filter(({ sourceId }) => sourceId === watering.sourceId).length;
      if (pressureAt(state, watering, outlets) > field.maxPressure) field.damaged = true;
      const due = watering.granted - watering.delivered;
      const volume = Math.min(minutes * field.flow, due, source.quota);
      source.quota -= volume;
      watering.delivered += volume;
      field.received += volume;
      field.wateredUntil = now;
      if (volume === due) watering.status = "finished";
    }
  }
}

export function brokenRules(state: State): string[] {
  return Object.entries(state.fields).flatMap(([id, { received }]) => {
    const own = Object.values(state.waterings).filter(({ fieldId }) => fieldId === id);
    const rules = {
      "holds other water than was delivered": received !== sum(own.map((one) => one.delivered)),
      "got more than was granted": own.some(({ delivered, granted }) => delivered > granted),
      "has two waterings running": own.filter(({ status }) => status === "running").length > 1,
    };
    return Object.entries(rules).flatMap(([rule, broken]) => (broken ? `${id} ${rule}` : []));
  });
}
