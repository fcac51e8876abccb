import { canonicalJson } from "../json.ts";
import type { LoggedCall, LoggedMessage, Span } from "./conversation.ts";

/** A message, and when the first span that holds it began. */
export interface Step {
  message: LoggedMessage;
  at: number;
}

/** Model calls that go on from one another. A trace may have several, as with a sub-agent. */
export interface Thread {
  spans: [Span, ...Span[]];
  steps: Step[];
  /** What it holds under each key, oldest first. Words are held as nothing. */
  held: Map<string, (LoggedCall | undefined)[]>;
}

export const callsIn = (messages: LoggedMessage[]) => messages.flatMap(({ calls }) => calls);
export const signatureOf = ({ name, args }: LoggedCall) => `${name} ${canonicalJson(args ?? {})}`;

/**
 * Each model call repeats the conversation so far, but it may be trimmed or summed up, and what was
 * a reply may be spelt otherwise as history. So a thread keeps all that any of its spans held.
 */
export function threadsOf(spans: Span[]): Thread[] {
  const haveIds = spans.every((it) => callsIn([...it.input, ...it.output]).every(({ id }) => id));
  const keyOf = (call: LoggedCall) => (haveIds ? `${call.name} ${call.id}` : signatureOf(call));
  const keysOf = ({ role, content, calls }: LoggedMessage) =>
    calls.length > 0 ? calls.map(keyOf) : [`${role}: ${content.trim()}`];
  const openCall = ({ steps }: Thread, { answers }: LoggedMessage) =>
    callsIn(steps.map(({ message }) => message)).findLast(
      (call) => call.id === answers?.id && call.result === undefined,
    );

  function add(thread: Thread, message: LoggedMessage, at: number): void {
    // Spans share their messages, and a thread fills in results.
    const calls = message.calls.map((call) => ({ ...call }));
    thread.steps.push({ message: { ...message, calls }, at });
    keysOf(message).forEach((key, index) => {
      if (!thread.held.get(key)?.push(calls[index])) thread.held.set(key, [calls[index]]);
    });
  }

  function extend(thread: Thread, { input, output, start }: Span): void {
    const left = new Map<string, number>();
    for (const key of input.flatMap(keysOf)) left.set(key, (left.get(key) ?? 0) + 1);
    const known = new Map(
      [...left].map(([key, count]) => [key, thread.held.get(key)?.slice(-count)]),
    );
    for (const message of input) {
      if (message.role === "system" && thread.spans.length > 1) continue;
      const asked = message.answers && openCall(thread, message);
      if (asked) {
        Object.assign(asked, { result: message.content, failed: message.answers?.failed });
        continue;
      }
      const isNew = keysOf(message).map((key, index) => {
        if (!known.get(key)?.length) return true;
        const [old, call] = [known.get(key)?.shift(), message.calls[index]];
        if (old && old.result === undefined) Object.assign(old, call);
        return false;
      });
      const calls = message.calls.filter((_, index) => isNew[index]);
      if (isNew.includes(true)) add(thread, { ...message, calls }, start);
    }
    for (const message of output) add(thread, message, start);
  }

  const threads: Thread[] = [];
  for (const span of spans) {
    const replies = span.input.filter(({ role }) => role === "assistant").flatMap(keysOf);
    const keys = span.input.filter(({ role }) => role !== "system").flatMap(keysOf);
    const results = span.input.filter(({ answers }) => answers);
    const goesOn = (thread: Thread) =>
      replies.some((key) => thread.held.has(key)) || results.some((it) => openCall(thread, it));
    const shared = (thread: Thread) => keys.filter((key) => thread.held.has(key)).length;
    const fitting = replies.length + results.length > 0 ? threads.filter(goesOn) : [];
    const old = fitting.sort((a, b) => shared(a) - shared(b)).at(-1);
    const thread: Thread = old ?? { spans: [span], steps: [], held: new Map() };
    if (old) old.spans.push(span);
    else threads.push(thread);
    extend(thread, span);
  }
  return threads;
}
