import { writeJsonl } from "@detour/core";
import type { Conversation } from "../trainer/protocol.ts";
import { exportRow, type RowFormat } from "./export-row.ts";
import { writeVerl } from "./write-verl.ts";

/** The formats of other trainers that episodes can be written in. */
export type ExportFormat = RowFormat | "verl";

/** Streams conversations into another trainer's file, and gives their number. */
export function writeExport(
  path: string,
  format: ExportFormat,
  conversations: AsyncIterable<Conversation>,
): Promise<number> {
  if (format === "verl") return writeVerl(path, conversations);
  async function* rows(shape: RowFormat) {
    for await (const conversation of conversations) yield exportRow(shape, conversation);
  }
  return writeJsonl(path, rows(format));
}
