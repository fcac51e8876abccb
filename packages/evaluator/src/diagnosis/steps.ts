import { type CallEvent, isJsonObject, type Json, type Transcript } from "@detour/core";

/** One call, with what the world did around it. */
export interface Step extends CallEvent {
  /** The refusal, if there was one. */
  error?: string;
  /** A trigger fired during the call or the time that it took. */
  fired: boolean;
  /** Its result was the first to show some change. */
  showed: boolean;
  /** Its result came with an announcement. */
  noticed: boolean;
  /** The ids of the records that triggers changed during it. */
  changed: string[];
}

function errorIn(content: string | null | undefined): string {
  try {
    const observation: unknown = JSON.parse(content ?? "");
    return isJsonObject(observation) ? String(observation.error) : String(content);
  } catch {
    // An imported episode's results are plain text.
    return content ?? "";
  }
}

/** An episode's event log as a list of calls. */
export function stepsOf({ events, messages }: Transcript): Step[] {
  const steps: Step[] = [];
  for (const event of events) {
    const step = steps.at(-1);
    if (event.type === "call") {
      const error = event.ok ? undefined : errorIn(messages[event.message]?.content);
      steps.push({ ...event, error, fired: false, showed: false, noticed: false, changed: [] });
    } else if (step && event.type === "fired") {
      step.fired = true;
      step.noticed ||= Boolean(event.notice);
    } else if (step && event.type === "seen") {
      step.showed = true;
    } else if (step && event.type === "change" && event.cause === "trigger") {
      // A path is a collection, then ids, then a field.
      const keys = event.patches.flatMap(({ path }) => path.slice(1, Math.max(2, path.length - 1)));
      step.changed.push(...keys.filter((key) => typeof key === "string"));
    }
  }
  return steps;
}

/** A call that timed out was not refused, and may have been made. */
export const failureOf = ({ error = "" }: Step) =>
  /timed out/i.test(error) ? "got no reply" : "was refused";

/** Whether any argument, however deep, is one of the ids. */
export function mentions(value: Json | undefined, ids: ReadonlySet<string>): boolean {
  if (typeof value === "string") return ids.has(value);
  if (typeof value !== "object" || value === null) return false;
  return Object.values(value).some((child) => mentions(child, ids));
}

/** In a passed episode, the calls after a change first showed, up to the last write that worked. */
export function callsToRecover(steps: readonly Step[]): number | undefined {
  const shown = steps.findIndex((step) => step.showed);
  const mended = steps.findLastIndex((step) => step.kind === "write" && step.ok);
  return shown >= 0 && mended > shown ? mended - shown : undefined;
}
