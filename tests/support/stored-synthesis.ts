// The run whose model replies are stored in synthesis-replies/. The test replays it, and
// scripts/record-synthesis-replies.ts records it again.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { collect, packagePath, readJsonl, writeJsonl } from "@detour/core";
import { synthesize } from "@detour/workflows";
import { z } from "zod";

const CORPUS = packagePath("..", "shared", "data", "queries");
export const hasCorpus = existsSync(CORPUS);
export const REPLIES = packagePath("tests", "synthesis", "replies");

/** Three themes that no built-in domain has, and two that the filters should drop. */
const PICKS = [
  { file: "hwu64", label: "takeaway/order", count: 6 },
  { file: "snips", label: "SearchScreeningEvent", count: 6 },
  { file: "clinc150", label: "work/schedule_meeting", count: 6 },
  { file: "clinc150", label: "small_talk/tell_joke", count: 3 },
  { file: "hwu64", label: "qa/definition", count: 3 },
];
const MIN_WORDS = 8;

const rowSchema = z.object({ id: z.string(), text: z.string(), label: z.string() });

/** The first utterances of each label that have enough words. */
export async function seedRows(): Promise<{ id: string; text: string }[]> {
  const seeds = [];
  for (const file of new Set(PICKS.map((pick) => pick.file))) {
    const rows = await collect(readJsonl(join(CORPUS, `${file}.jsonl.gz`), rowSchema));
    for (const { label, count } of PICKS.filter((pick) => pick.file === file)) {
      const fit = rows.filter(
        (row) => row.label === label && row.text.split(/\s+/).length >= MIN_WORDS,
      );
      seeds.push(...fit.slice(0, count).map(({ id, text }) => ({ id, text })));
    }
  }
  return seeds;
}

/** Runs it into `folder/made`. With a server's address it records, and without one it replays. */
export async function runStored(folder: string, baseUrl?: string) {
  const queries = join(folder, "queries.jsonl");
  await writeJsonl(queries, await seedRows());
  return synthesize({
    ...{ queries, out: join(folder, "made"), concurrency: 9 },
    ...{ maxDomains: 3, tasks: 3, levels: ["easy", "medium", "impossible"] },
    model: {
      model: "claude",
      baseUrl: baseUrl ?? "http://replay.invalid",
      timeoutSeconds: 3_600,
      recordings: { folder: REPLIES, mode: baseUrl ? "record" : "replay" },
    },
  });
}
