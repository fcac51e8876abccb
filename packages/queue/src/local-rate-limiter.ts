import { setTimeout as sleep } from "node:timers/promises";
import type { RateLimiter } from "@detour/core";

/** A rate limiter for this process alone. */
export function localRateLimiter(): RateLimiter {
  const lines = new Map<string, { last: Promise<void>; opensAt: number }>();
  const lineOf = (key: string) => {
    const line = lines.get(key) ?? { last: Promise.resolve(), opensAt: 0 };
    lines.set(key, line);
    return line;
  };
  return {
    take(key, intervalMs) {
      const line = lineOf(key);
      // Each turn is timed from when the last one was given, so a busy process makes no burst.
      line.last = line.last.then(async () => {
        while (performance.now() < line.opensAt) await sleep(line.opensAt - performance.now());
        line.opensAt = performance.now() + intervalMs;
      });
      return line.last;
    },
    async pause(key, ms) {
      const line = lineOf(key);
      line.opensAt = Math.max(line.opensAt, performance.now() + ms);
    },
    close: async () => lines.clear(),
  };
}
