import type { Cache } from "@detour/core";
import { connect } from "./connect.ts";
import { PREFIX } from "./protocol.ts";

const INDEX = `${PREFIX}:cache-index`;
const MAX_VALUE_LENGTH = 65_536;

// The index orders the entries by age, and lasts as long as the last of them.
const SET = `
redis.call("SET", KEYS[1], ARGV[1], "PX", ARGV[2])
local now = redis.call("TIME")
redis.call("ZADD", KEYS[2], now[1] * 1e6 + now[2], KEYS[1])
if redis.call("PTTL", KEYS[2]) < tonumber(ARGV[2]) then redis.call("PEXPIRE", KEYS[2], ARGV[2]) end
if redis.call("ZCARD", KEYS[2]) > tonumber(ARGV[3]) then
  redis.call("UNLINK", redis.call("ZPOPMIN", KEYS[2])[1])
end`;

/** A cache for all processes on a Redis, which drops the oldest of more than `entries`. */
export async function redisCache(url: string, { entries = 10_000 } = {}): Promise<Cache> {
  const redis = await connect(url);
  const keyOf = (key: string) => `${PREFIX}:cache:${key}`;
  // While Redis is away or full, it misses: that is quicker than waiting, and as right.
  return {
    async get(key) {
      if (redis.status !== "ready") return undefined;
      return (await redis.get(keyOf(key)).catch(() => null)) ?? undefined;
    },
    async set(key, value, lifetimeMs) {
      if (redis.status !== "ready" || value.length > MAX_VALUE_LENGTH) return;
      const lifetime = Math.ceil(lifetimeMs);
      await redis.eval(SET, 2, keyOf(key), INDEX, value, lifetime, entries).catch(() => {});
    },
    close: async () => redis.disconnect(),
  };
}
