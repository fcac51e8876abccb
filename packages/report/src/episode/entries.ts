import {
  type Clock,
  type Episode,
  type EpisodeEvent,
  isJsonObject,
  type ToolCall,
} from "@detour/core";
import type { Entry, Moment } from "../view-data.ts";
import type { Traced } from "./trace-state.ts";

/** An entry, with the event that it tells of. */
export interface Told {
  entry: Entry;
  event?: EpisodeEvent;
}

const ordinalOf = (at: number) => `${["first", "second", "third"][at] ?? `${at + 1}th`} `;

/** A result without the times and notices around it, which are shown in their own places. */
function resultIn(content: string): string {
  try {
    const observation: unknown = JSON.parse(content);
    if (!isJsonObject(observation)) return content;
    if (typeof observation.error === "string") return observation.error;
    return "result" in observation ? JSON.stringify(observation.result) : content;
  } catch {
    // An imported episode's results are plain text.
    return content;
  }
}

/** An episode's messages, with what the world did in between them. */
export function entriesOf(
  { messages, events }: Episode,
  clock: Clock | undefined,
  happenings: ReadonlyMap<EpisodeEvent, Traced>,
): Told[] {
  const momentOf = ({ turn, minute }: EpisodeEvent): Moment =>
    clock ? { turn, minute, time: clock.format(minute) } : { turn };
  const turns = events.filter(({ type }) => type === "turn");
  const callAt = new Map(
    events.flatMap((event, at) => (event.type === "call" ? [[event.message, at]] : [])),
  );

  const triggers = new Map([...happenings.values()].map(({ trigger }) => [trigger?.id, trigger]));
  const fired: string[] = [];

  function happeningOf(event: EpisodeEvent): Told[] {
    if (!("trigger" in event)) return [];
    const { type: kind, trigger, notice } = event;
    // A fault is no more than the result that shows it.
    if (kind === "seen" && triggers.get(trigger)?.fault) return [];
    if (kind === "fired") fired.push(trigger);
    const which = fired.length > 1 ? ordinalOf(fired.lastIndexOf(trigger)) : "";
    const seen = `That was the first result that the ${which}change affected`;
    const {
      title = kind === "seen" ? seen : "The world changed",
      calls,
      says = [],
    } = happenings.get(event) ?? {};
    return [{ event, entry: { kind, title, calls, says, notice, ...momentOf(event) } }];
  }

  /** The log has a call first, and then all that came with it, even what came just before it. */
  function around(told: Told, at = events.length): Told[] {
    const end = events.findIndex(
      ({ type }, place) => place > at && (type === "call" || type === "turn"),
    );
    const own = events.slice(at + 1, end < 0 ? undefined : end).flatMap(happeningOf);
    const isEarlier = ({ event }: Told) => {
      const trigger = event?.type === "fired" ? triggers.get(event.trigger) : undefined;
      return trigger?.phase === "before" && !trigger.fault;
    };
    return [...own.filter(isEarlier), told, ...own.filter((one) => !isEarlier(one))];
  }

  let turn = 0;
  let asked: ToolCall[] = [];
  return messages.flatMap((message, place): Told[] => {
    if (message.role === "assistant") {
      asked = [...(message.tool_calls ?? [])];
      // A reply with neither text nor calls is a turn that leaves no message.
      turn = events[callAt.get(place + 1) ?? -1]?.turn ?? turn + 1;
      const thought = message.reasoning_content ?? message.reasoning;
      const reasoning = typeof thought === "string" && thought ? thought : undefined;
      const began = turns[turn - 1];
      if (!message.content && !reasoning) return [];
      const moment = began ? momentOf(began) : { turn };
      return [{ entry: { kind: "assistant", text: message.content ?? "", reasoning, ...moment } }];
    }
    const at = callAt.get(place);
    if (message.role !== "tool") {
      return around({ entry: { kind: message.role, text: message.content } }, at);
    }
    const logged = events[at ?? -1];
    const event = logged?.type === "call" ? logged : undefined;
    const written = asked.find(({ id }) => id === message.tool_call_id)?.function;
    const entry: Entry = {
      kind: "call",
      tool: written?.name ?? "",
      args: event?.raw ?? written?.arguments ?? "",
      writes: event?.kind === "write",
      refused: event?.ok === false,
      result: resultIn(message.content),
      ...(event ? momentOf(event) : { turn }),
    };
    return around({ entry, event }, at);
  });
}
