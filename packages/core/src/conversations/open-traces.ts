import { hash } from "node:crypto";
import { InputError } from "../errors.ts";
import type { LoggedMessage, Span } from "./conversation.ts";

/** In characters. They take about as many bytes of Node's heap, or twice that beyond Latin-1. */
const MAX_HELD_LENGTH = 1_000_000_000;
/** What a span takes besides its text. */
const SPAN_LENGTH = 1500;

interface Trace {
  /** The record in which it first shows. */
  row: number;
  spans: Map<string, Span>;
  /** Each span repeats the tools and the messages before it, which are held once. */
  messages: Map<string, LoggedMessage>;
  tools: Map<string, Span["tools"]>;
  length: number;
}

function merged(old: Span, span: Span): Span {
  const [piece, whole] = span.isPiece ? [span, old] : [old, span];
  const both = <T>(first: T[], second: T[]) => {
    if (span.isPiece) return [...first, ...second];
    return second.length > 0 ? second : first;
  };
  return {
    ...whole,
    // A log record has its span's id, and neither its parent nor its start.
    ...(piece.parent && { parent: piece.parent, start: piece.start, end: piece.end }),
    isModel: old.isModel || span.isModel,
    input: both(old.input, span.input),
    output: both(old.output, span.output),
    fields: { ...old.fields, ...span.fields },
  };
}

/** Spans by trace. They may come in any order, and more than once. */
export class OpenTraces {
  private readonly traces = new Map<string, Trace>();
  private length = 0;
  private nameless = 0;

  add(given: Span, row: number): void {
    const id = given.id || `#${++this.nameless}`;
    const name = given.trace || id;
    const trace = this.traces.get(name) ?? {
      row,
      spans: new Map(),
      messages: new Map(),
      tools: new Map(),
      length: 0,
    };
    this.traces.set(name, trace);
    let length = SPAN_LENGTH + JSON.stringify([given.fields, given.call]).length;
    function once<T>(held: Map<string, T>, value: T): T {
      const text = JSON.stringify(value);
      const key = hash("sha1", text);
      const known = held.get(key);
      if (known) return known;
      held.set(key, value);
      length += text.length;
      return value;
    }
    const shared = (messages: LoggedMessage[]) => messages.map((it) => once(trace.messages, it));
    const [input, output] = [shared(given.input), shared(given.output)];
    const span = { ...given, id, input, output, tools: once(trace.tools, given.tools) };
    const old = trace.spans.get(id);
    trace.spans.set(id, old ? merged(old, span) : span);
    trace.length += length;
    this.length += length;
    if (this.length <= MAX_HELD_LENGTH) return;
    throw new InputError(
      `the traces so far hold more than ${MAX_HELD_LENGTH} characters. Export a shorter time span`,
    );
  }

  /** Gives up the oldest traces, until those left hold `length` characters at most. */
  *closeDownTo(length: number): Generator<{ row: number; spans: Span[] }> {
    for (const [name, trace] of this.traces) {
      if (this.length <= length) return;
      this.traces.delete(name);
      this.length -= trace.length;
      yield { row: trace.row, spans: [...trace.spans.values()] };
    }
  }
}
