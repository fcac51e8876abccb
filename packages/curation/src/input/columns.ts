import { formatOf, InputError, isJsonObject, type JsonObject, messagesIn } from "@detour/core";
import { normalise } from "../clean/normalise.ts";
import { redact } from "../clean/redact.ts";
import { turnRows } from "./conversation-rows.ts";
import { faultyRow, type LoggedRow, type ReadOptions } from "./raw-row.ts";

const list = (names: string) => names.split(" ");

/** The names that a column is found by, best first, as `simplify` writes them. */
const NAMES = {
  text: list(
    "text query querytext userquery searchquery utterance question prompt message sentence " +
      "instruction input content queries q 文本 查询 问题 messages conversations chatmessages " +
      "inputmessages genaiinputmessages conversation body",
  ),
  id: list("id queryid traceid uid uuid requestid rowid 编号"),
  time: list("time timestamp datetime createdat date ts 时间 created"),
  place: list("place location city region 地点 城市"),
  role: list("role speaker sender from author 角色"),
  conversation: list("conversationid sessionid threadid dialogueid dialogid chatid session 会话"),
};
/** Beside a row's messages, these hold what the model was told on every row. */
const STANDING = ["prompt", "instruction"];
/** A record of a trace may have these, and is still more than its text. */
const TRACED = [...STANDING, "input", "messages"];
const MAX_NAMES_SHOWN = 8;
/** In characters, for the id, the time and the place. Far more is read than redaction lets stay. */
const MAX_VALUE_LENGTH = 4000;

export interface Columns {
  text: string;
  id?: string;
  time?: string;
  place?: string;
  role?: string;
  conversation?: string;
  /** Alpaca's other half, where `text` is its instruction. */
  input?: string;
  /** Messages that win over `text`, in the rows that have any. */
  messages?: string;
  /** All of the columns, where each row is a record of a trace or a harness. */
  record?: string[];
}

function simplify(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Picks the columns from a header, whatever its case and spacing. Nothing if it has no text. */
export function findColumns(
  header: string[],
  { textField, preferredField, idField }: ReadOptions,
): Columns | undefined {
  const simple = header.map(simplify);
  const find = (names: string[]) =>
    names
      .map((name) => (header.includes(name) ? name : header[simple.indexOf(simplify(name))]))
      .find((name) => name !== undefined);
  const usual = preferredField === undefined ? NAMES.text : [preferredField, ...NAMES.text];
  const found = find(textField === undefined ? usual : [textField]);
  const isGuess = textField === undefined && (found === undefined || found !== preferredField);
  const isOneOf = (names: string[]) =>
    isGuess && (found === undefined || names.includes(simplify(found)));
  const format = formatOf(header) ?? "openai";
  // A span has no text of its own, so one beside `attributes` is a plain row's.
  const isTraced = isOneOf(format === "otel" ? [] : TRACED) && format !== "openai";
  const text = isTraced ? "" : found;
  const id = find(idField === undefined ? NAMES.id : [idField]);
  if (text === undefined || (idField !== undefined && id === undefined)) return undefined;
  const isAlpaca = textField === undefined && simplify(text) === "instruction";
  return {
    text,
    id,
    time: find(NAMES.time),
    place: find(NAMES.place),
    role: find(NAMES.role),
    conversation: find(NAMES.conversation),
    input: isAlpaca ? find(["input"]) : undefined,
    messages: isOneOf(STANDING) ? find(["messages", "conversations"]) : undefined,
    record: isTraced ? header : undefined,
  };
}

/** The error for a header in which `findColumns` found nothing. */
export function missingColumn(place: string, header: string[], options: ReadOptions): InputError {
  const hasText = findColumns(header, { textField: options.textField }) !== undefined;
  const [role, named] = hasText ? ["id", options.idField] : ["text", options.textField];
  // In a file with no header, these are a user's words.
  const found = header
    .slice(0, MAX_NAMES_SHOWN)
    .map((name) => JSON.stringify(redact(normalise(name)).slice(0, 40)));
  return new InputError(
    `${place}: no ${role} column${named ? ` "${named}"` : ""}. Found ${found.join(", ") || "none"}; ` +
      `pass --${role}-field. A file with one query a line and no header must end in .txt.`,
  );
}

/** Parquet has 64-bit integers, and JSON none. */
const jsonOf = (value: unknown) =>
  JSON.stringify(value, (_, inner) => (typeof inner === "bigint" ? String(inner) : inner));

function shortText(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (value instanceof Date) return value.toJSON();
  const text = isJsonObject(value) ? jsonOf(value) : String(value);
  return text.trim().slice(0, MAX_VALUE_LENGTH) || undefined;
}

/**
 * The row that `columns` pick out of a record, or one for each user's turn of a conversation.
 * `source` is the record itself, where it is JSON.
 */
export function pickRows(
  row: number,
  columns: Columns,
  read: (column: string) => unknown,
  { reading }: ReadOptions,
  source?: JsonObject,
): LoggedRow[] {
  const optional = (column?: string) =>
    column === undefined ? undefined : shortText(read(column));
  const [id, time, place] = [optional(columns.id), optional(columns.time), optional(columns.place)];
  if (columns.record) {
    const cells = columns.record.map((column) => [column, read(column)]);
    const record = source ?? JSON.parse(jsonOf(Object.fromEntries(cells)));
    return [{ row, text: "", record, id, time, place }];
  }
  const [role, conversation] = [optional(columns.role), optional(columns.conversation)];
  const value = read(columns.text) ?? "";
  const messagesOf = (cell: unknown) =>
    messagesIn(source || typeof cell !== "object" ? cell : JSON.parse(jsonOf(cell)));
  const winning = columns.messages === undefined ? undefined : messagesOf(read(columns.messages));
  const hasWon = winning?.some((message) => message.role === "user");
  if (reading) {
    reading.column ??= hasWon
      ? columns.messages
      : [columns.text, columns.input].filter(Boolean).join(" and ");
  }
  const messages = hasWon ? winning : messagesOf(value);
  if (messages) return turnRows(messages, { row, id, time, place, role, conversation });
  if (typeof value === "object") return [faultyRow(row, `"${columns.text}" is not text`)];
  if (columns.input === undefined) {
    return [{ row, text: String(value), id, time, place, role, conversation }];
  }
  const input = read(columns.input);
  const text = typeof input === "string" ? input : "";
  return [{ row, text, instruction: String(value), id, time, place, role, conversation }];
}
