import { find, refuse, type ToolContext } from "@detour/core";
import { z } from "zod";
import { listOf, nextId } from "../kit/records.ts";
import {
  BOOST,
  freeQuota,
  obstacleTo,
  outletsOn,
  pressureAt,
  running,
  turnOf,
} from "./hydraulics.ts";
import { type State, tool } from "./state.ts";

type Context = ToolContext<State>;

const MAX_VOLUME = 5_000;
const line = { sourceId: z.string(), fieldId: z.string() };

function showTurn(farm: string, { state, clock }: Context) {
  const { from, until } = turnOf(state, farm);
  return { from: clock.format(from), until: clock.format(until) };
}

function showWatering(wateringId: string, { state, now, clock }: Context) {
  const { reason, ...watering } = find(state.waterings, wateringId, "watering");
  if (watering.status !== "running")
    return { wateringId, ...watering, reason: reason ?? undefined };
  const { flow } = find(state.fields, watering.fieldId, "field");
  const minutes = Math.ceil((watering.granted - watering.delivered) / flow);
  const pressure = pressureAt(state, watering, outletsOn(state, watering.sourceId));
  const endsAt = clock.format(now + minutes);
  return { wateringId, ...watering, pressure: Math.max(0, pressure), endsAt };
}

function showField(fieldId: string, context: Context) {
  const { wateredUntil: _, ...field } = find(context.state.fields, fieldId, "field");
  const current = listOf(context.state.waterings).find(
    (watering) => watering.fieldId === fieldId && watering.status === "running",
  );
  return { fieldId, ...field, watering: current && showWatering(current.id, context) };
}

function showPipe(pipeId: string, { state }: Context) {
  const { turned: _, ...pipe } = find(state.pipes, pipeId, "pipe");
  return { pipeId, ...pipe };
}

export const tools = {
  list_fields: tool.read({
    description:
      "List the fields on the network, each with the pressures that it works between, its flow " +
      "in m³ a minute, the m³ that it has received today and any watering that is running.",
    input: z.object({}),
    run: (_, context) => Object.keys(context.state.fields).map((id) => showField(id, context)),
  }),

  get_field: tool.read({
    description: "Read one field.",
    input: z.object({ fieldId: z.string() }),
    run: ({ fieldId }, context) => showField(fieldId, context),
  }),

  list_sources: tool.read({
    description:
      "List the farm's sources, each with its site, its pump's head without the booster, and " +
      "the m³ left of its quota.",
    input: z.object({}),
    run: (_, context) =>
      listOf(context.state.sources).map(({ id, ...source }) => ({
        sourceId: id,
        ...source,
        turn: source.kind === "canal" ? showTurn(context.state.farm, context) : undefined,
      })),
  }),

  list_pipes: tool.read({
    description:
      "Read the network: its sites, and the pipes from site to site or field, each with its " +
      "loss of pressure and its valve.",
    input: z.object({}),
    run: (_, context) => ({
      farm: context.state.farm,
      sites: listOf(context.state.sites).map(({ id, open }) => ({ site: id, open })),
      pipes: Object.keys(context.state.pipes).map((id) => showPipe(id, context)),
    }),
  }),

  get_canal_rota: tool.read({
    description: "Read whose turn it is on the shared canal, and who comes next.",
    input: z.object({}),
    run: (_, context) => ({
      turns: context.state.canal.rota.map((farm) => ({ farm, ...showTurn(farm, context) })),
      districtReserve: context.state.canal.districtReserve,
    }),
  }),

  list_waterings: tool.read({
    description: "List today's waterings, with the m³ that each was granted and has delivered.",
    input: z.object({}),
    run: (_, context) =>
      Object.keys(context.state.waterings).map((id) => showWatering(id, context)),
  }),

  check_pressure: tool.read({
    description:
      "Work out the pressure that a field would get if a watering from a source began now, " +
      "with valves, boosters and other outlets as they are.",
    input: z.object(line),
    run(input, { state, now }) {
      const others = running(state).filter(
        ({ sourceId, fieldId }) => sourceId === input.sourceId && fieldId !== input.fieldId,
      );
      const outlets = others.length + 1;
      const { minPressure, maxPressure } = find(state.fields, input.fieldId, "field");
      const pressure = Math.max(0, pressureAt(state, input, outlets));
      const obstacle = obstacleTo(state, input, outlets, now) ?? undefined;
      return { pressure, minPressure, maxPressure, outlets, obstacle };
    },
  }),

  set_valve: tool.write({
    description: "Open or close the valve of a pipe.",
    input: z.object({ pipeId: z.string(), open: z.boolean() }),
    minutes: 3,
    run({ pipeId, open }, context) {
      const pipe = find(context.state.pipes, pipeId, "pipe");
      if (pipe.valveOpen !== open) Object.assign(pipe, { valveOpen: open, turned: true });
      return showPipe(pipeId, context);
    },
  }),

  set_booster: tool.write({
    description: `Switch a source's booster, which adds ${BOOST} kPa for every field that it feeds.`,
    input: z.object({ sourceId: z.string(), on: z.boolean() }),
    minutes: 2,
    run({ sourceId, on }, { state }) {
      find(state.sources, sourceId, "source").booster = on;
      return { sourceId, booster: on };
    },
  }),

  start_watering: tool.write({
    description:
      "Open a field's outlet and pump to it from one source. The volume is granted as far as " +
      "the source's quota goes. The water then runs at the field's flow, drawing on the quota as it goes, and shuts itself off.",
    input: z.object({ ...line, volume: z.number().int().min(1).max(MAX_VOLUME).describe("m³") }),
    minutes: 5,
    run({ volume, ...input }, context) {
      const { state, now } = context;
      const { sourceId, fieldId } = input;
      if (running(state).some((other) => other.fieldId === fieldId)) {
        refuse(`${fieldId} is being watered already.`);
      }
      const obstacle = obstacleTo(state, input, outletsOn(state, sourceId) + 1, now);
      if (obstacle) refuse(obstacle);
      const granted = Math.min(volume, freeQuota(state, sourceId));
      if (granted === 0) refuse(`Running waterings have taken all the quota of ${sourceId}.`);
      const id = nextId(state.waterings, "W");
      state.waterings[id] = { ...input, granted, delivered: 0, status: "running", reason: null };
      return showWatering(id, context);
    },
  }),

  stop_watering: tool.write({
    description: "Stop a running watering. What it has not delivered stays in the quota.",
    input: z.object({ wateringId: z.string() }),
    run({ wateringId }, context) {
      const watering = find(context.state.waterings, wateringId, "watering");
      if (watering.status !== "running") refuse(`${wateringId} is not running.`);
      Object.assign(watering, { status: "stopped", reason: "Stopped on request." });
      return showWatering(wateringId, context);
    },
  }),
};
