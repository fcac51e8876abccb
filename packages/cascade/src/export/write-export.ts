import { dataWithoutSecrets, jsonLines, writeOutput } from "@detour/core";
import type { Conversation } from "../trainer/protocol.ts";
import { exportRow, type RowFormat } from "./export-row.ts";
import { verlBytes, verlRow } from "./write-verl.ts";

/** The formats of other trainers that episodes can be written in. */
export type ExportFormat = RowFormat | "verl";

/** Streams conversations into another trainer's file, and gives their number. */
export async function writeExport(
  path: string,
  format: ExportFormat,
  conversations: AsyncIterable<Conversation>,
  warn?: (message: string) => void,
): Promise<number> {
  let count = 0;
  async function* rows() {
    for await (const conversation of conversations) {
      count += 1;
      yield format === "verl"
        ? verlRow(dataWithoutSecrets(conversation))
        : exportRow(format, conversation);
    }
  }
  await writeOutput(path, format === "verl" ? verlBytes(rows()) : jsonLines(rows()), warn);
  return count;
}
