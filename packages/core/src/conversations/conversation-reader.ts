import { InputError } from "../errors.ts";
import { isJsonObject, type Json, type JsonObject } from "../json.ts";
import type { LoggedConversation, Note } from "./conversation.ts";
import { FORMATS, type FormatName, formatOf } from "./formats.ts";
import { joinSpans } from "./join-spans.ts";
import { LIST_KEYS } from "./json-records.ts";
import { isRecordTooDeep, listIn, MAX_RECORD_DEPTH, pick, word } from "./loose-json.ts";
import { OpenTraces } from "./open-traces.ts";
import { itemsIn, messagesIn, roleOf, speakerOf, unwrapped } from "./read-messages.ts";

/** A conversation, and the record in which it begins. */
export type PlacedConversation = LoggedConversation & { row: number; format: string };

interface ReaderOptions {
  /** For records that would fit several formats. */
  format?: FormatName;
  /** In characters. Past it the oldest traces count as ended; by default none does before the file. */
  hold?: number;
}

/** Whose messages they are, by the types of their parts or their own. One reader takes them all. */
const DIALECTS = Object.entries({
  langchain: /^(human|ai)$/,
  anthropic: /^(tool_use|tool_result|thinking)$/,
  "ai-sdk": /^(tool-.+|dynamic-tool|step-start)$/,
});

function dialectOf(record: JsonObject): string {
  const types = itemsIn(record)
    .map(unwrapped)
    .flatMap((it) => [it, ...listIn(it.parts ?? it.content)].filter(isJsonObject))
    .map(({ type }) => String(type));
  return DIALECTS.find(([, is]) => types.some((type) => is.test(type)))?.[0] ?? "openai";
}

const isMessage = (value: Json) => speakerOf(roleOf(unwrapped(value))) !== undefined;

/** The key under which a record holds other records, as a page of an API or a whole log does. */
export function wrapperKeyOf(record: JsonObject): string | undefined {
  const lists = [...LIST_KEYS, "traces"].filter((key) => Array.isArray(record[key]));
  return lists[0] ?? ["trace", "data"].find((key) => isJsonObject(record[key]));
}

/** Turns the records of one file into conversations, whatever their format. */
export class ConversationReader {
  /** What was left out, and how often. */
  readonly notes = new Map<string, number>();
  private readonly formats = new Set<string>();
  private readonly traces = new OpenTraces();
  /** Records that are one message each, by their conversation's id. */
  private readonly loose = new Map<string | undefined, { row: number; messages: Json[] }>();

  constructor(private readonly options: ReaderOptions = {}) {}

  readonly note: Note = (what, count = 1) => {
    if (count > 0) this.notes.set(what, (this.notes.get(what) ?? 0) + count);
  };

  /** The formats met so far. Plain messages and plain spans are part of any of their dialects. */
  get format(): string {
    const others = [...this.formats].filter((name) => name !== "openai" && name !== "otel");
    return (others.length > 0 ? others : [...this.formats]).sort().join(" and ");
  }

  /** The conversations that a record ends. An `InputError` from here names no place. */
  add(record: Json, row: number): PlacedConversation[] {
    if (isRecordTooDeep(record))
      throw new InputError(`nested more than ${MAX_RECORD_DEPTH} levels deep`);
    return [...this.read(record, row), ...this.close(this.options.hold ?? Infinity)];
  }

  *end(): Generator<PlacedConversation> {
    for (const [id, { row, messages }] of this.loose) yield* this.read({ id, messages }, row);
    yield* this.close(-1);
  }

  private read(record: Json, row: number): PlacedConversation[] {
    if (Array.isArray(record)) {
      if (record.some(isMessage)) return this.read({ messages: record }, row);
      return record.flatMap((one) => this.read(one, row));
    }
    if (!isJsonObject(record)) throw new InputError("not an object, so it holds no conversation");
    const keys = Object.keys(record);
    const known = formatOf(keys, this.options.format);
    const isLoose =
      isMessage(record) || (this.loose.size > 0 && /call|reasoning/.test(String(record.type)));
    if (!known && isLoose) {
      const id = word(record, "conversation_id", "session_id", "thread_id");
      if (!this.loose.get(id)?.messages.push(record))
        this.loose.set(id, { row, messages: [record] });
      return [];
    }
    const isChat = () =>
      messagesIn(record) ||
      (pick(record, "prompt", "input") && pick(record, "completion", "output"));
    const name = known ?? (isChat() ? "openai" : undefined);
    if (!name) {
      const key = wrapperKeyOf(record);
      if (key) return listIn(record[key]).flatMap((one) => this.read(one, row));
      const found = keys.slice(0, 8).map((it) => JSON.stringify(it.slice(0, 40)));
      throw new InputError(
        `holds no conversation. Found ${found.join(", ") || "no field"}, where a row needs ` +
          `"messages", or the fields of one of these: ${Object.keys(FORMATS).join(", ")}`,
      );
    }
    const reader = FORMATS[name];
    if ("spans" in reader) {
      for (const span of reader.spans(record)) {
        this.formats.add(span.format);
        this.traces.add(span, row);
      }
      return [];
    }
    const format = name === "openai" ? dialectOf(record) : name;
    this.formats.add(format);
    return reader.read(record, this.note).map((one) => ({ ...one, row, format }));
  }

  private *close(hold: number): Generator<PlacedConversation> {
    for (const { row, spans } of this.traces.closeDownTo(hold)) {
      const format = spans[0]?.format ?? "otel";
      for (const one of joinSpans(spans, this.note)) yield { ...one, row, format };
    }
  }
}
