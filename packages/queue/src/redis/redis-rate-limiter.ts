import { setTimeout as sleep } from "node:timers/promises";
import type { RateLimiter } from "@detour/core";
import { connect } from "./connect.ts";
import { PREFIX } from "./protocol.ts";

// A line is shut for as long as its key lives, so only Redis's clock counts.
const TAKE = `
local wait = redis.call("PTTL", KEYS[1])
if wait >= 0 then return wait + 1 end
if tonumber(ARGV[1]) > 0 then redis.call("SET", KEYS[1], "", "PX", ARGV[1]) end
return 0`;
const PAUSE = `
if redis.call("PTTL", KEYS[1]) < tonumber(ARGV[1]) then redis.call("SET", KEYS[1], "", "PX", ARGV[1]) end`;

/** A rate limiter for all processes on a Redis. Turns are in order within each process. */
export async function redisRateLimiter(url: string): Promise<RateLimiter> {
  const redis = await connect(url);
  const lines = new Map<string, Promise<void>>();
  const call = async (script: string, key: string, ms: number) =>
    Number(await redis.eval(script, 1, `${PREFIX}:rate:${key}`, Math.ceil(ms)));
  return {
    take(key, intervalMs) {
      const ask = async () => {
        for (let wait = 1; wait > 0; ) {
          wait = await call(TAKE, key, intervalMs);
          if (wait > 0) await sleep(wait);
        }
      };
      const turn = (lines.get(key) ?? Promise.resolve()).then(ask, ask);
      lines.set(key, turn);
      return turn;
    },
    async pause(key, ms) {
      if (ms > 0) await call(PAUSE, key, ms);
    },
    close: async () => redis.disconnect(),
  };
}
