import { InputError, isJsonObject } from "@detour/core";
import { normalise } from "../clean/normalise.ts";
import { redact } from "../clean/redact.ts";
import { messagesIn, userTurns } from "./messages.ts";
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
  const text = find(textField === undefined ? usual : [textField]);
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

function shortText(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (value instanceof Date) return value.toJSON();
  const text = isJsonObject(value)
    ? JSON.stringify(value, (_, inner) => (typeof inner === "bigint" ? String(inner) : inner))
    : String(value);
  return text.trim().slice(0, MAX_VALUE_LENGTH) || undefined;
}

/** The row that `columns` pick out of a record, or one for each user's turn of a conversation. */
export function pickRows(
  row: number,
  columns: Columns,
  read: (column: string) => unknown,
  { reading }: ReadOptions,
): LoggedRow[] {
  if (reading) reading.column ??= [columns.text, columns.input].filter(Boolean).join(" and ");
  const value = read(columns.text) ?? "";
  const optional = (column?: string) =>
    column === undefined ? undefined : shortText(read(column));
  const [id, time, place] = [optional(columns.id), optional(columns.time), optional(columns.place)];
  const [role, conversation] = [optional(columns.role), optional(columns.conversation)];
  const messages = messagesIn(value);
  if (messages) {
    const turns = userTurns(messages);
    // A record with several turns is a whole conversation, whatever id it shares with others.
    if (turns.length === 1)
      return turns.map((it) => ({ row, ...it, id, time, place, role, conversation }));
    return turns.map((turn, at) => ({ row, ...turn, id: id && `${id}-t${at}`, time, place }));
  }
  if (typeof value === "object") return [faultyRow(row, `"${columns.text}" is not text`)];
  if (columns.input === undefined) {
    return [{ row, text: String(value), id, time, place, role, conversation }];
  }
  const input = read(columns.input);
  const text = typeof input === "string" ? input : "";
  return [{ row, text, instruction: String(value), id, time, place, role, conversation }];
}
