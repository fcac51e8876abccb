import { speakerOf } from "@detour/core";
import { LRUCache } from "lru-cache";
import { type LoggedRow, MAX_CONTEXT_TURNS, type RawRow, type Reading } from "./raw-row.ts";

/** How many conversations may be interleaved before the oldest is forgotten. */
const OPEN_CONVERSATIONS = 20_000;
/** An instruction that this share of the first rows have is the log's, and not the user's. */
const STANDING_SHARE = 0.2;
const FIRST_ROWS = 100;

function standingInstructions(rows: LoggedRow[]): Set<string> {
  const counts = new Map<string, number>();
  for (const { instruction, text } of rows) {
    if (instruction && text) counts.set(instruction, (counts.get(instruction) ?? 0) + 1);
  }
  const least = Math.max(2, STANDING_SHARE * rows.length);
  return new Set([...counts].flatMap(([instruction, count]) => (count < least ? [] : instruction)));
}

/**
 * The user's own words among a log's rows, each with the turns before it. Rows belong together if
 * they share a conversation's id or, where the log has none, follow one system message.
 */
export async function* userRows(
  batches: AsyncIterable<LoggedRow[]>,
  reading: Reading = {},
): AsyncGenerator<RawRow[]> {
  const earlier = new LRUCache<string, string[]>({ max: OPEN_CONVERSATIONS });
  let standing: Set<string> | undefined;

  function fromLog({ role, conversation = "", instruction, ...row }: LoggedRow): RawRow[] {
    const speaker = speakerOf(role) ?? "user";
    if (speaker !== "user") {
      if (speaker === "system" && conversation === "") earlier.set("", []);
      reading.skipped = (reading.skipped ?? 0) + 1;
      return [];
    }
    if (instruction && !(row.text && standing?.has(instruction))) {
      row.text = `${instruction}\n${row.text}`.trim();
    }
    const before = earlier.get(conversation) ?? (conversation === "" ? undefined : []);
    if (!before || row.fault || row.context) return [row];
    earlier.set(conversation, [...before, row.text].slice(-MAX_CONTEXT_TURNS));
    return [before.length > 0 ? { ...row, context: before } : row];
  }

  const isPlain = (row: LoggedRow) => !(row.role || row.conversation || row.instruction);
  let held: LoggedRow[] = [];
  function release(): RawRow[] {
    const rows = held;
    held = [];
    if (rows.length > 0) standing ??= standingInstructions(rows);
    return rows.every(isPlain) ? rows : rows.flatMap(fromLog);
  }
  for await (const batch of batches) {
    held = held.concat(batch);
    if (standing || held.length >= FIRST_ROWS) yield release();
  }
  yield release();
}
