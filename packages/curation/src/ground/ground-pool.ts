import type { Grounding } from "@detour/core";
import { difficultyOf, groundQuery, isAmbiguousDate, isDecline } from "@detour/tools";
import type { Annotator } from "../annotate/model-labels.ts";
import type { FileReading } from "../clean/file-reading.ts";
import type { Row } from "../parts/row.ts";
import type { Runner } from "../parts/runner.ts";
import { orderAmong } from "./date-order.ts";
import { modelRestatements } from "./model-restatements.ts";

/** How much of a pool was found in the embedded world. */
export interface GroundingCounts {
  /** Questions with a right answer, and requests to book that were understood whole. */
  questions: number;
  /** Requests for an action that no tool has. Those that a domain can book are among them. */
  declines: number;
  bookings: number;
  /** Rows whose time or place was missing or unreadable. */
  drawnTimes: number;
  drawnPlaces: number;
}

const isGrounded = (one?: Grounding) => one?.request !== undefined;

function warnOfUnread({ options: { files, progress } }: Runner, found: Map<Row, Grounding>): void {
  for (const field of ["time", "place"] as const) {
    const lost = [...found].filter(([row, { drawn }]) => row[field] && drawn.includes(field));
    const [[first] = []] = lost;
    const value = first?.[field];
    if (!first || !value) continue;
    const cause =
      field === "place"
        ? "is not on the map"
        : isAmbiguousDate(value)
          ? "may have its day or its month first. Pass --date-order dmy or mdy"
          : "is no date with a year";
    progress.warn(
      `The ${field} of ${lost.length} of the pool's rows was drawn at random. ` +
        `${files[first.file]}:${first.row}: ${JSON.stringify(value)} ${cause}.`,
    );
  }
}

/** Gives each row of a pool its time and place, and its question or booking if it has one. */
export async function groundPool(
  runner: Runner,
  rows: Row[],
  inputs: FileReading[],
  annotator?: Annotator,
) {
  const { settings, progress, files } = runner.options;
  const orders = files.map(
    (_, file) =>
      settings.dateOrder ??
      inputs[file]?.dateOrder ??
      orderAmong(rows.flatMap((row) => (row.file === file && row.time) || [])),
  );
  const bar = progress.start("ground", rows.length);
  const found = new Map<Row, Grounding>();
  for (const row of rows) {
    found.set(row, groundQuery(row, orders[row.file]));
    bar.advance();
  }
  const count = (holds: (one: Grounding) => unknown) => [...found.values()].filter(holds).length;
  bar.end(`${count(isGrounded)} of ${rows.length} can also be tasks in their own words`);
  const open = rows.filter((row) => (row.difficulty ?? 0) > 0 && !isGrounded(found.get(row)));
  for (const [row, plain] of await modelRestatements(runner, open, annotator)) {
    const restated = groundQuery(row, orders[row.file], plain);
    if (restated.request && !restated.request.unsaid) found.set(row, restated);
  }
  // A measured difficulty stands. Any other follows from what the request takes.
  for (const [row, { request }] of found) {
    if (request && (!settings.probes || isDecline(request))) row.difficulty = difficultyOf(request);
  }
  warnOfUnread(runner, found);
  const counts: GroundingCounts = {
    questions: count(({ request }) => request && !isDecline(request)),
    declines: count(({ request }) => request && isDecline(request)),
    bookings: count(({ booking }) => booking),
    drawnTimes: count(({ drawn }) => drawn.includes("time")),
    drawnPlaces: count(({ drawn }) => drawn.includes("place")),
  };
  return { found, counts };
}
