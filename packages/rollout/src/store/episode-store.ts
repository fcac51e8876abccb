import { closeSync, existsSync, fsyncSync, openSync } from "node:fs";
import { mkdir, open } from "node:fs/promises";
import { join } from "node:path";
import {
  appendLine,
  type Episode,
  episodeSchema,
  explainFileError,
  formatVersion,
  readJsonl,
  sampledTokensSchema,
  writeJsonl,
} from "@detour/core";
import { z } from "zod";
import { type EpisodeResult, errorResult } from "../engine/episode-job.ts";

const EPISODES = "episodes.jsonl";
const TOKENS = "tokens.jsonl";
/** In characters. An episode of 50 long turns is about a thirtieth of it. */
const MAX_EPISODE_LENGTH = 32_000_000;
/** How most stored lines begin. Those that do can be passed over without being parsed. */
const LEADING_ID = /^\{"format":\d+,"id":"([^"\\]*)"/;

const headSchema = episodeSchema.pick({
  format: true,
  id: true,
  outcome: true,
  error: true,
  retried: true,
});
const tokenRowSchema = z.object({
  format: formatVersion(1),
  id: z.string(),
  turns: z.array(sampledTokensSchema),
});

/** An episode of format 1 has the verdicts of a world's functions only among its checks. */
function upgraded(episode: Episode): Episode {
  const isOfWorld = episode.format === 1 && episode.events[0]?.turn === 0;
  if (!isOfWorld) return episode;
  const own = Object.fromEntries(episode.checks.map(({ name, holds }) => [name, holds]));
  return { ...episode, format: 3, own };
}

/** Streams a folder's episodes, one for each id or for each of `only`. A graded one replaces an error. */
export async function* readEpisodes(
  folder: string,
  only?: ReadonlySet<string>,
): AsyncGenerator<Episode> {
  const path = join(folder, EPISODES);
  const errors = new Map<string, Episode>();
  const skip = (line: string) => {
    const id = only && LEADING_ID.exec(line)?.[1];
    return id !== undefined && !only?.has(id);
  };
  for await (const episode of readJsonl(path, episodeSchema, { own: true, skipTorn: true, skip })) {
    if (only && !only.has(episode.id)) continue;
    errors.delete(episode.id);
    if (episode.outcome === "error") errors.set(episode.id, episode);
    else yield upgraded(episode);
  }
  yield* errors.values();
}

/** The sampled tokens of a folder's episodes, by episode id. */
export async function readTokens(folder: string): Promise<Map<string, EpisodeResult["tokens"]>> {
  const path = join(folder, TOKENS);
  const tokens = new Map<string, EpisodeResult["tokens"]>();
  if (!existsSync(path)) return tokens;
  for await (const { id, turns } of readJsonl(path, tokenRowSchema, { skipTorn: true })) {
    tokens.set(id, turns);
  }
  return tokens;
}

/** A folder's episodes, open for appending. Only whoever has claimed the run may open it. */
export class EpisodeStore {
  readonly #outcomes = new Map<string, Episode["outcome"]>();
  /** All that went wrong so far, for each episode that has no grade yet. */
  readonly #errors = new Map<string, string[]>();
  readonly #files = new Map<string, number>();
  #hasReplaced = false;

  private constructor(readonly folder: string) {}

  static async open(folder: string): Promise<EpisodeStore> {
    const store = new EpisodeStore(folder);
    await mkdir(folder, { recursive: true });
    await dropTornLine(join(folder, EPISODES));
    if (existsSync(join(folder, TOKENS))) await dropTornLine(join(folder, TOKENS));
    const heads = readJsonl(join(folder, EPISODES), headSchema, { own: true });
    for await (const head of heads) store.#note(head);
    return store;
  }

  isGraded(id: string): boolean {
    return (this.#outcomes.get(id) ?? "error") !== "error";
  }

  /** Stores a result and gives it as stored, unless that episode is graded already. */
  add(result: EpisodeResult): EpisodeResult | undefined {
    const { tokens } = result;
    if (this.isGraded(result.episode.id)) return undefined;
    const retried = this.#errors.get(result.episode.id);
    const episode = retried ? { ...result.episode, retried } : result.episode;
    const line = JSON.stringify(episode);
    if (line.length > MAX_EPISODE_LENGTH) {
      const { format, id, taskId, trial, variant } = episode;
      const reason = `Its record is longer than ${MAX_EPISODE_LENGTH} characters.`;
      return this.add(errorResult({ format, id, taskId, trial, variant }, reason));
    }
    // Tokens go first, so that no stored episode lacks them.
    if (tokens.length > 0) {
      this.#append(TOKENS, JSON.stringify({ format: 1, id: episode.id, turns: tokens }));
    }
    const written = this.#append(EPISODES, line);
    this.#note(episode);
    return { tokens, episode: written === line ? episode : JSON.parse(written) };
  }

  /** Flushes to disk, and leaves one row for each episode. */
  async close(): Promise<void> {
    for (const file of this.#files.values()) {
      fsyncSync(file);
      closeSync(file);
    }
    this.#files.clear();
    if (this.#hasReplaced) await writeJsonl(join(this.folder, EPISODES), readEpisodes(this.folder));
    this.#hasReplaced = false;
  }

  #note({ id, outcome, error = "", retried = [] }: z.infer<typeof headSchema>): void {
    if (outcome === "error") this.#errors.set(id, [...retried, error]);
    else this.#errors.delete(id);
    this.#hasReplaced ||= this.#outcomes.has(id);
    this.#outcomes.set(id, outcome);
  }

  #append(name: string, line: string): string {
    const path = join(this.folder, name);
    try {
      const file = this.#files.get(name) ?? openSync(path, "a");
      this.#files.set(name, file);
      return appendLine(path, line, file);
    } catch (error) {
      throw explainFileError(error, path);
    }
  }
}

/** Cuts off a last line that a crash left unfinished. It makes the file if there is none. */
async function dropTornLine(path: string): Promise<void> {
  const file = await open(path, "a+");
  try {
    const block = Buffer.alloc(1 << 16);
    let end = (await file.stat()).size;
    while (end > 0) {
      const start = Math.max(0, end - block.length);
      await file.read(block, 0, end - start, start);
      const newline = block.lastIndexOf("\n", end - start - 1);
      end = start + newline + 1;
      if (newline >= 0) break;
    }
    await file.truncate(end);
  } finally {
    await file.close();
  }
}
