import {
  callsIn,
  type LoggedCall,
  type LoggedMessage,
  type Span,
  signatureOf,
  wordsOf,
} from "./conversation.ts";

/** A message, and the first span that holds it. */
export interface Step {
  message: LoggedMessage;
  span: Span;
  /** It was there before its thread's first model call. */
  isPast?: boolean;
}

type KeysOf = (message: LoggedMessage) => string[];

const lastSpeakerOf = ({ input }: Span) => input.findLast(({ role }) => role !== "system")?.role;

/** How many of the user's turns had been answered before this span. */
export const answeredBefore = (span: Span) =>
  wordsOf(span.input, "user").length - Number(lastSpeakerOf(span) === "user");

/**
 * Model calls that go on from one another. Each repeats the conversation so far, but that may be
 * trimmed, and a reply may be spelt otherwise as history. So a thread keeps all that any of them held.
 */
export class Thread {
  readonly spans: Span[] = [];
  readonly steps: Step[] = [];
  /** What it holds under each key, oldest first. Words are held as nothing. */
  private readonly held = new Map<string, (LoggedCall | undefined)[]>();
  /** The keys of its own replies. Threads may share a past, such as worked examples. */
  private readonly own = new Set<string>();
  private readonly calls = new Map<string | undefined, LoggedCall>();
  private lastKeys: string[] = [];

  constructor(
    readonly first: Span,
    private readonly keysOf: KeysOf,
  ) {}

  get messages(): LoggedMessage[] {
    return this.steps.map(({ message }) => message);
  }

  /** How much of a span it holds, or 0 if the span does not go on from it. */
  fit(span: Span, keys: string[], results: LoggedMessage[]): number {
    const isLonger = keys.length > this.lastKeys.length;
    const goesOn =
      keys.some((key) => this.own.has(key)) ||
      results.some(({ answers }) => this.calls.has(answers?.id)) ||
      (isLonger && this.lastKeys.every((key, at) => key === keys[at]));
    if (!goesOn) return 0;
    // A judge or a writer of titles is shown the conversation too, with a request of its own.
    const last = this.spans.at(-1) ?? this.first;
    const isToolless = last.tools.length > 0 && span.tools.length === 0;
    const isRetold = wordsOf(span.input, "system").join() !== wordsOf(last.input, "system").join();
    if (isToolless && isRetold && lastSpeakerOf(span) === "user") return 0;
    return 1 + keys.filter((key) => this.held.has(key)).length;
  }

  extend(span: Span, keys: string[]): void {
    const isPast = this.spans.push(span) === 1;
    this.lastKeys = keys;
    const counts = new Map<string, number>();
    for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
    // Of messages that are alike, trimming has left the latest.
    const known = new Map(
      [...counts].map(([key, count]) => [key, this.held.get(key)?.slice(-count)]),
    );
    for (const message of span.input) {
      if ((message.role === "system" && !isPast) || this.answer(message)) continue;
      const isNew = this.keysOf(message).map((key, at) => {
        if (!known.get(key)?.length) return true;
        const old = known.get(key)?.shift();
        if (old && old.result === undefined) Object.assign(old, message.calls[at]);
        return false;
      });
      const calls = message.calls.filter((_, at) => isNew[at]);
      if (isNew.includes(true)) this.add({ message: { ...message, calls }, span, isPast });
    }
    for (const message of span.output) this.add({ message, span });
  }

  /** Gives a result that came without its call to that call, if it is here. */
  private answer({ answers, content: result }: LoggedMessage): boolean {
    const call = answers && this.calls.get(answers.id);
    if (call && call.result === undefined) Object.assign(call, { result, failed: answers.failed });
    return call !== undefined;
  }

  private add({ message, ...step }: Step): void {
    // Spans share their messages, and a thread fills in results.
    const calls = message.calls.map((call) => ({ ...call }));
    this.steps.push({ message: { ...message, calls }, ...step });
    for (const call of calls) this.calls.set(call.id, call);
    this.keysOf(message).forEach((key, at) => {
      if (!this.held.get(key)?.push(calls[at])) this.held.set(key, [calls[at]]);
      if (message.role === "assistant" && !step.isPast) this.own.add(key);
    });
  }
}

/** Sorts a trace's model calls, oldest first, into threads. A sub-agent has one of its own. */
export function threadsOf(spans: Span[]): Thread[] {
  const haveIds = spans.every((it) => callsIn([...it.input, ...it.output]).every(({ id }) => id));
  const keyOf = (call: LoggedCall) => (haveIds ? `${call.name} ${call.id}` : signatureOf(call));
  const keysOf: KeysOf = ({ role, content, calls }) =>
    calls.length > 0 ? calls.map(keyOf) : [`${role}: ${content.trim()}`];
  const threads: Thread[] = [];
  for (const span of spans) {
    const keys = span.input.filter(({ role }) => role !== "system").flatMap(keysOf);
    const results = span.input.filter(({ answers }) => answers);
    const isOpening = span.input.every(({ role }) => role === "system" || role === "user");
    let [best, most]: [Thread | undefined, number] = [undefined, 1];
    for (const thread of isOpening ? [] : threads) {
      const fit = thread.fit(span, keys, results);
      if (fit >= most) [best, most] = [thread, fit];
    }
    if (!best) {
      best = new Thread(span, keysOf);
      threads.push(best);
    }
    best.extend(span, keys);
  }
  return threads;
}
