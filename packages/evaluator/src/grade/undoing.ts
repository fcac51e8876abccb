import {
  applyPatches,
  type CallEvent,
  checkEvaluator,
  DetourError,
  type EpisodeEvent,
  type JsonObject,
  type Patch,
  reaches,
  type Setting,
} from "@detour/core";

export interface Undoing {
  /** The writes that lost a goal, though the agent had seen no reason to. */
  writes: number;
  /** The first of them that came when the whole request was met. */
  needless?: CallEvent;
}

/**
 * Finds where an agent undid sound work. It judges each write by the world as the agent could know
 * it, without the changes that it had not seen: to cancel unread is a guess, even a lucky one.
 */
export function undoingIn(task: Setting, events: readonly EpisodeEvent[]): Undoing {
  const warrants = task.checklist.conduct?.warrants ?? [];
  const undoing: Undoing = { writes: 0 };
  const unseen = new Set<string>();
  let [real, known] = [task.state, task.state];
  let warranted = false;
  let call: CallEvent | undefined;
  const goalsIn = (state: JsonObject, now: number) => {
    const evaluator = checkEvaluator(task, { state, now });
    return task.checklist.goal.map(({ when }) => evaluator.holds(when));
  };

  for (const event of events) {
    if (event.type === "call") call = event;
    if (event.type === "fired") unseen.add(event.trigger);
    if (event.type === "seen" || event.type === "undone") {
      unseen.delete(event.trigger);
      warranted ||= event.type === "seen" && warrants.includes(event.trigger);
      if (unseen.size === 0) known = real;
    }
    if (event.type !== "change") continue;
    const { cause, patches, minute: now } = event;
    const before = known;
    real = applyPatches(real, patches);
    if (unseen.size === 0) known = real;
    else if (cause !== "trigger") known = patched(known, patches) ?? real;
    if (cause !== "call") continue;

    if (warranted) {
      // A warrant lasts until the repair is made.
      warranted = !reaches(task, { state: known, now }) || reaches(task, { state: before, now });
      continue;
    }
    const held = goalsIn(before, now);
    if (!held.includes(true) || goalsIn(known, now).every((holds, at) => holds || !held[at]))
      continue;
    undoing.writes += 1;
    if (reaches(task, { state: before, now })) undoing.needless ??= call;
  }
  return undoing;
}

/** Nothing, where the patches rest on a record that only an unseen change has added. */
function patched(state: JsonObject, patches: Patch[]): JsonObject | undefined {
  try {
    return applyPatches(state, patches);
  } catch (error) {
    if (error instanceof DetourError) return undefined;
    throw error;
  }
}
