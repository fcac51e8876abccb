import type { Cache } from "@detour/core";
import { LRUCache } from "lru-cache";

/** A cache in this process, which drops the least recently used of more than `entries`. */
export function localCache({ entries = 10_000 } = {}): Cache {
  const store = new LRUCache<string, string>({ max: entries });
  return {
    get: async (key) => store.get(key),
    set: async (key, value, lifetimeMs) => void store.set(key, value, { ttl: lifetimeMs }),
    close: async () => store.clear(),
  };
}
