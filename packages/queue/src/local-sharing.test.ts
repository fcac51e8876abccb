import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { localCache } from "./local-cache.ts";
import { localRateLimiter } from "./local-rate-limiter.ts";

test("the cache drops entries that are too old, and the least recently used", async () => {
  const cache = localCache({ entries: 2 });
  await cache.set("a", "1", 60_000);
  await cache.set("b", "2", 60_000);
  await cache.get("a");
  await cache.set("brief", "3", 1);
  await sleep(10);
  const found = await Promise.all(["a", "b", "brief"].map((key) => cache.get(key)));
  expect(found).toEqual(["1", undefined, undefined]);
});

test("turns under one key are spaced out, and a pause holds them back", async () => {
  const limiter = localRateLimiter();
  const start = performance.now();
  const turn = (key: string) => limiter.take(key, 20).then(() => performance.now() - start);
  await limiter.pause("paused", 50);
  const [, second, third, paused] = await Promise.all(["a", "a", "a", "paused"].map(turn));
  expect(second).toBeGreaterThanOrEqual(20);
  expect(third).toBeGreaterThanOrEqual(40);
  expect(paused).toBeGreaterThanOrEqual(50);
});
