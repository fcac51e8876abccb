import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { formatVersion, InputError, readJson, writeJson, writeJsonl } from "@detour/core";
import { z } from "zod";
import { faultyRow } from "../input/raw-row.ts";
import { readQueries } from "../input/read-queries.ts";
import type { Part } from "../parts/part.ts";
import type { Runner, RunnerOptions } from "../parts/runner.ts";
import { addRow, type CleanJob, emptyColumns } from "./clean-rows.ts";
import { type FileReading, fileReadingSchema, orderShownBy } from "./file-reading.ts";
import { SeenIds } from "./seen-ids.ts";

/** So few bad rows never stop a run that has good ones too. */
const REJECTS_ALLOWED = 10;
const MAX_REJECTS_LISTED = 100_000;
/** The share of bad rows is judged each time that this many have been read, and at the end. */
const CHECK_EVERY = 50_000;
/** In characters for each row that a part may have, so that long rows make shorter parts. */
const MEAN_ROW_LENGTH = 400;

export const REJECTS_FILE = "rejects.jsonl";

const doneSchema = z.object({
  format: formatVersion(1),
  parts: z.number(),
  digest: z.string(),
  inputs: z.array(fileReadingSchema).default([]),
});

/**
 * Reads and cleans the input. A finished stage is taken up without opening the files again.
 * A stream could not be fingerprinted beforehand, so it is read again and compared.
 */
export async function cleanStage(runner: Runner, streamed: boolean): Promise<Part[]> {
  const step = { stage: "clean", name: "clean" } as const;
  const path = doneMarker(runner);
  const hash = createHash("sha256");
  const inputs: FileReading[] = [];
  async function* jobs() {
    for await (const job of cleanJobs(runner.options, inputs)) {
      if (streamed)
        hash.update(JSON.stringify({ ...job, rows: { ...job.rows, context: undefined } }));
      yield job;
    }
  }
  if (!existsSync(path)) {
    if (streamed) await rm(runner.folderOf("clean"), { recursive: true, force: true });
    const parts = await runner.run(step, jobs());
    await writeJson(path, { format: 1, parts: parts.length, digest: hash.digest("hex"), inputs });
    return parts;
  }
  const done = await readJson(path, doneSchema);
  if (streamed) await finished(Readable.from(jobs()).resume());
  if (hash.digest("hex") !== done.digest) {
    throw new InputError(`${runner.options.out}: was started with other rows. Pass another --out.`);
  }
  return runner.run(
    step,
    Array(done.parts).fill(() => Promise.reject(missingPart(path))),
  );
}

export function doneMarker(runner: Runner): string {
  return join(runner.folderOf("clean"), "done.json");
}

/** How each file was read, once the stage has finished. */
export async function fileReadings(runner: Runner): Promise<FileReading[]> {
  return (await readJson(doneMarker(runner), doneSchema)).inputs;
}

function missingPart(done: string): InputError {
  return new InputError(`${done}: a part that it lists is missing. Delete it and run again.`);
}

/** Counts the rows that cannot be read, and stops the run when they are too many. */
function rejectLog({ out, settings, progress }: RunnerOptions) {
  const path = join(out, REJECTS_FILE);
  const listed: { format: 1; file: string; row: number; fault: string }[] = [];
  let count = 0;
  return {
    add(file: string, row: number, fault: string): void {
      if (++count <= MAX_REJECTS_LISTED) listed.push({ format: 1, file, row, fault });
    },
    async check(read: number, ended: boolean): Promise<void> {
      const [first] = listed;
      const tooMany =
        count === read || count > Math.max(REJECTS_ALLOWED, settings.maxRejectShare * read);
      if (!first || !(tooMany || ended)) return;
      await writeJsonl(path, listed);
      const news = `${count} of ${read} rows cannot be read (${first.file}:${first.row}: ${first.fault}). See ${path}.`;
      if (tooMany) throw new InputError(`${news} Mend them, or raise --max-reject-share.`);
      progress.warn(news);
    },
  };
}

async function* cleanJobs(options: RunnerOptions, inputs: FileReading[]): AsyncGenerator<CleanJob> {
  const { files, settings } = options;
  const rejects = rejectLog(options);
  const ids = new SeenIds();
  let rows = emptyColumns();
  let [read, length] = [0, 0];
  for (const [file, path] of files.entries()) {
    const readBefore = read;
    const reading: FileReading = { file: path };
    inputs.push(reading);
    for await (const batch of readQueries(path, { ...settings, reading })) {
      for (const found of batch) {
        if (found.time) reading.dateOrder ??= orderShownBy(found.time);
        const raw = found.text.includes("\uFFFD")
          ? faultyRow(
              found.row,
              "bytes that are not text in the file's encoding (name it with --encoding)",
            )
          : found;
        if (raw.fault) rejects.add(path, raw.row, raw.fault);
        addRow(rows, file, raw, ids.unique(raw.id ?? `q${read + 1}`, read + 1));
        length += raw.text.length;
        if (++read % CHECK_EVERY === 0) await rejects.check(read, false);
        if (rows.text.length < settings.partRows && length < settings.partRows * MEAN_ROW_LENGTH)
          continue;
        yield { kind: "clean", rows, before: read - rows.text.length };
        [rows, length] = [emptyColumns(), 0];
      }
    }
    if (read === readBefore) options.progress.warn(`${path}: has no rows.`);
  }
  await rejects.check(read, true);
  if (rows.text.length > 0) yield { kind: "clean", rows, before: read - rows.text.length };
}
