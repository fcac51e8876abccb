import { hash } from "node:crypto";
import { InputError } from "../errors.ts";
import type { LoggedMessage, Span } from "./conversation.ts";

/** In characters. Node's heap holds about twice as much. */
const MAX_HELD_LENGTH = 1_000_000_000;
/** What a span takes besides its text. */
const SPAN_LENGTH = 500;

interface Trace {
  /** The record in which it first shows. */
  row: number;
  spans: Map<string, Span>;
  /** Each span repeats the messages before it, which are held once. */
  messages: Map<string, LoggedMessage>;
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
      length: 0,
    };
    this.traces.set(name, trace);
    let length = SPAN_LENGTH + JSON.stringify([given.fields, given.call]).length;
    const shared = (message: LoggedMessage): LoggedMessage => {
      const text = JSON.stringify(message);
      const key = hash("sha1", text);
      if (!trace.messages.has(key)) {
        trace.messages.set(key, message);
        length += text.length;
      }
      return trace.messages.get(key) ?? message;
    };
    const span = { ...given, id, input: given.input.map(shared), output: given.output.map(shared) };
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
