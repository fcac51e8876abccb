import {
  ConversationReader,
  InputError,
  type LoggedMessage,
  type PlacedConversation,
} from "@detour/core";
import { faultyRow, type LoggedRow, MAX_CONTEXT_TURNS, type Reading } from "./raw-row.ts";

/** In characters. A trace's spans lie close together, so the oldest trace of so many has ended. */
const HELD_LENGTH = 50_000_000;

/** A row for each turn of the user's but the `earlier` ones, each with those before it. */
export function turnRows(
  messages: LoggedMessage[],
  { row, id, time, place, role, conversation }: Omit<LoggedRow, "text">,
  earlier = 0,
): LoggedRow[] {
  const texts = messages.flatMap((it) => (it.role === "user" && it.content ? it.content : []));
  const isAlone = texts.length - earlier === 1;
  return texts.slice(earlier).map((text, index) => {
    const at = earlier + index;
    const context = at > 0 ? texts.slice(Math.max(0, at - MAX_CONTEXT_TURNS), at) : undefined;
    if (isAlone) return { row, text, context, id, time, place, role, conversation };
    // A record with several turns is a whole conversation, whatever id it shares with others.
    return { row, text, context, id: id && `${id}-t${at}`, time, place };
  });
}

/** Puts the users' turns in the place of each record of a trace or a harness. */
export async function* conversationRows(
  batches: AsyncIterable<LoggedRow[]>,
  reading: Reading = {},
): AsyncGenerator<LoggedRow[]> {
  const reader = new ConversationReader({ hold: HELD_LENGTH });
  const rowsOf = (found: PlacedConversation, own?: LoggedRow) => {
    const { row, id, time, session: conversation } = found;
    // A trace names itself. A harness's record is one row, with columns as any other.
    const source =
      id === undefined && own ? { id: own.id, time: own.time, place: own.place } : { id, time };
    return turnRows(found.messages, { row, conversation, ...source }, found.earlier);
  };
  function read(row: LoggedRow): LoggedRow[] {
    if (row.record === undefined) return [row];
    try {
      return reader.add(row.record, row.row).flatMap((found) => rowsOf(found, row));
    } catch (error) {
      if (error instanceof InputError) return [faultyRow(row.row, error.message)];
      throw error;
    }
  }
  for await (const batch of batches)
    yield batch.some(({ record }) => record !== undefined) ? batch.flatMap(read) : batch;
  yield [...reader.end()].flatMap((found) => rowsOf(found));
  if (reader.format) reading.format = reader.format;
  if (reader.notes.size > 0) reading.notes = Object.fromEntries(reader.notes);
}
