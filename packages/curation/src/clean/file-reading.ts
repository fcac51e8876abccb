import { z } from "zod";

/** How one input file was read. */
export const fileReadingSchema = z.object({
  file: z.string(),
  /** Missing for plain text. */
  column: z.string().optional(),
  /** In place of a column, for a file of traces. */
  format: z.string().optional(),
  /** What was left out of those, and how often. */
  notes: z.record(z.string(), z.number()).optional(),
  /** Missing for Parquet and Excel, which name their own. */
  encoding: z.string().optional(),
  /** Rows of other speakers than the user. They do not count as read. */
  skipped: z.number().optional(),
  /** What comes first in a date such as 3/4/2027, where another date of the column shows it. */
  dateOrder: z.enum(["dmy", "mdy"]).optional(),
});
export type FileReading = z.infer<typeof fileReadingSchema>;

const SLASHED = /^(\d\d?)[/-](\d\d?)[/-]\d\d/;

/** The order that a date proves, by a number that can be no month. */
export function orderShownBy(time: string): FileReading["dateOrder"] {
  const [, first, second] = SLASHED.exec(time) ?? [];
  if (Number(first) > 12) return "dmy";
  return Number(second) > 12 ? "mdy" : undefined;
}
