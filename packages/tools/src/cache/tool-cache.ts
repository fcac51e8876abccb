import { type Cache, digest } from "@detour/core";
import { LRUCache } from "lru-cache";

/** How a tool's calls were answered. */
export interface CacheCounts {
  /** From this process's memory. */
  hits: number;
  /** From the shared store. */
  sharedHits: number;
  /** By waiting for an equal call that was under way. */
  joined: number;
  /** By the back end, for want of an entry. */
  misses: number;
  /** By the back end, because the call may not be cached. */
  uncached: number;
}

export interface CacheOptions {
  entries: number;
  seconds: number;
  shared?: Cache;
}

/** What the shared store holds. The expiry travels with it, so no copy outlives the first. */
interface Entry {
  expiresAt: number;
  result: unknown;
}

/** One tool's LRU cache. Refusals and failures are thrown, and so are never kept. */
export class ToolCache {
  readonly counts: CacheCounts = { hits: 0, sharedHits: 0, joined: 0, misses: 0, uncached: 0 };
  readonly #recent: LRUCache<string, Entry>;
  readonly #underWay = new Map<string, Promise<unknown>>();

  constructor(private readonly options: CacheOptions) {
    this.#recent = new LRUCache({ max: options.entries });
  }

  /** The result under a key, which `fetch` gives if it is not known. With no key, it always does. */
  async answer(key: string | undefined, fetch: () => unknown): Promise<unknown> {
    if (key === undefined || this.options.seconds === 0) {
      this.counts.uncached += 1;
      return fetch();
    }
    const known = this.#recent.get(key);
    if (known && known.expiresAt > Date.now()) {
      this.counts.hits += 1;
      return known.result;
    }
    const running = this.#underWay.get(key);
    if (running) {
      this.counts.joined += 1;
      return running;
    }
    const started = this.#load(key, fetch).finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, started);
    return started;
  }

  async #load(key: string, fetch: () => unknown): Promise<unknown> {
    const { shared, seconds } = this.options;
    const sharedKey = shared ? `tool:1:${digest(key)}` : "";
    const stored = shared && (await shared.get(sharedKey));
    if (stored !== undefined) {
      const entry: Entry = JSON.parse(stored);
      this.counts.sharedHits += 1;
      this.#recent.set(key, entry);
      return entry.result;
    }
    this.counts.misses += 1;
    const result = await fetch();
    const entry = { expiresAt: Date.now() + 1_000 * seconds, result };
    this.#recent.set(key, entry);
    if (shared) await shared.set(sharedKey, JSON.stringify(entry), Math.ceil(1_000 * seconds));
    return result;
  }
}
