import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import {
  digest,
  InputError,
  type Progress,
  readJsonl,
  type SeedQuery,
  scratchFolder,
} from "@detour/core";
import { curate } from "@detour/curation";
import { z } from "zod";

const rowSchema = z.object({
  id: z.string(),
  text: z.string(),
  source: z.object({ file: z.string(), row: z.number() }),
});

interface Options {
  limit: number;
  seed: string;
  textField?: string;
  progress: Progress;
}

/**
 * A seeded sample of a query file or a pool. It goes through the first two stages of curation, so
 * any file that `curate` reads will do, and no model is sent a duplicate or a phone number.
 */
export async function readSeeds(path: string, options: Options): Promise<SeedQuery[]> {
  const { limit, seed, textField, progress } = options;
  const files = [existsSync(join(path, "pool.jsonl")) ? join(path, "pool.jsonl") : path];
  const out = await scratchFolder();
  const lowest = (rows: { rank: string; query: SeedQuery }[]) =>
    rows.sort((a, b) => (a.rank < b.rank ? -1 : 1)).slice(0, limit);
  let sample: ReturnType<typeof lowest> = [];
  try {
    const { pool } = await curate({ files, textField, out, size: 1, until: "lexical", progress });
    for await (const { id, text, source } of readJsonl(pool, rowSchema)) {
      const query = { id, text, file: basename(source.file), row: source.row };
      if (sample.push({ rank: digest([seed, text]), query }) > 2 * limit) sample = lowest(sample);
    }
  } finally {
    await rm(out, { recursive: true, force: true });
  }
  if (sample.length === 0) throw new InputError(`${path}: holds no usable query.`);
  return lowest(sample).map(({ query }) => query);
}
