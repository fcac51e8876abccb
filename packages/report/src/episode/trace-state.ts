import {
  applyPatches,
  type CallEvent,
  type Clock,
  type Effect,
  type Episode,
  type EpisodeEvent,
  Evaluator,
  ExpressionError,
  fillTemplates,
  type JsonObject,
  observationOf,
  type Setting,
  type Trigger,
} from "@detour/core";
import type { CallText, Happening, Story } from "../view-data.ts";
import { editsBetween, type StateEdit } from "./edits.ts";
import { sayEdit, sayValue } from "./say-edit.ts";

const CAUSES = { trigger: "others", call: "the agent", time: "time" };

/** A trigger's firing or its undoing. */
export interface Traced extends Happening {
  trigger?: Trigger;
  edits: StateEdit[];
}

function saySwitch(effect: Effect): string[] {
  if ("disable" in effect) return [`The tool ${effect.disable} is out: ${effect.reason}`];
  return "enable" in effect ? [`The tool ${effect.enable} works again`] : [];
}

function titleOf({ fault, rival }: Partial<Trigger>, tool = "a call"): string {
  if (fault === "lost_reply") return `The reply to ${tool} was lost`;
  if (fault === "outage") return `An outage kept ${tool} from being made`;
  return rival ? "Someone else called" : "The world changed";
}

/** The log does not hold a rival's arguments. One that cannot be worked out again is left out. */
function rivalCalls({ rival, bind = {} }: Trigger, seen: JsonObject): CallText[] | undefined {
  return rival?.map(({ tool, args }, at) => {
    // The state is known only as the first call found it.
    const { state: _, ...rest } = seen;
    try {
      const scope = new Evaluator(at === 0 ? seen : rest);
      return { tool, args: JSON.stringify(fillTemplates(args, scope.with(scope.bind(bind)))) };
    } catch (error) {
      if (error instanceof ExpressionError) return { tool, args: "" };
      throw error;
    }
  });
}

/** What a trigger's expressions see of the call that set it off. */
function cueOf(episode: Episode, call: CallEvent | undefined): JsonObject {
  if (!call) return {};
  const { tool, args, ok } = call;
  return { call: { tool, args, ok }, result: observationOf(episode, call).result ?? null };
}

/** A query task may leave out the maps that a change adds to. */
function withMaps(state: JsonObject, { events }: Episode): JsonObject {
  const maps = events
    .flatMap((event) => (event.type === "change" && event.turn > 0 ? event.patches : []))
    .flatMap(({ path }) => (path.length > 1 ? [[path[0], {}]] : []));
  return events.some(({ turn }) => turn === 0) ? state : { ...Object.fromEntries(maps), ...state };
}

/** Replays an episode's patches: what each firing or undoing did, and the state as a whole. */
export function traceState(task: Setting, episode: Episode, clock?: Clock) {
  const byEvent = new Map<EpisodeEvent, Traced>();
  const touches: { path: string; by: string }[] = [];
  let state = withMaps(task.state, episode);
  let initial = state;
  let [latest, call]: [Traced | undefined, CallEvent | undefined] = [undefined, undefined];
  for (const event of episode.events) {
    if (event.type === "call") call = event;
    if (event.type === "fired" || event.type === "undone") {
      const trigger = task.triggers.find(({ id }) => id === event.trigger);
      const hasFired = event.type === "fired";
      const seen = { state, initial, goal: task.goal, now: event.minute, ...cueOf(episode, call) };
      latest = {
        trigger,
        title: hasFired ? titleOf(trigger ?? {}, call?.tool) : "The change ended",
        calls: trigger && hasFired ? rivalCalls(trigger, seen) : undefined,
        says: ((hasFired ? trigger?.effects : trigger?.undo) ?? []).flatMap(saySwitch),
        edits: [],
      };
      byEvent.set(event, latest);
    }
    if (event.type !== "change") continue;
    const before = state;
    state = applyPatches(state, event.patches);
    // A world's set-up comes before the first turn.
    if (event.turn === 0) initial = state;
    for (const edit of event.turn > 0 ? editsBetween(before, state) : []) {
      touches.push({ path: `${edit.path.join(".")}.`, by: CAUSES[event.cause] });
      if (event.cause !== "trigger") continue;
      latest?.edits.push(edit);
      latest?.says.push(sayEdit(edit, clock));
    }
  }
  const edits = editsBetween(initial, state).map(({ path, before, after }) => {
    const own = `${path.join(".")}.`;
    const near = touches.filter((it) => it.path.startsWith(own) || own.startsWith(it.path));
    return {
      path: path.join("."),
      was: sayValue(before, path.at(-1), clock),
      is: sayValue(after, path.at(-1), clock),
      by: [...new Set(near.map(({ by }) => by))],
    };
  });
  const whole: Story["state"] = { start: JSON.stringify(initial), edits };
  const changed = [...byEvent.values()].flatMap((it) => it.edits.flatMap(({ path }) => path));
  return { byEvent, whole, changed: new Set(changed), end: state };
}
