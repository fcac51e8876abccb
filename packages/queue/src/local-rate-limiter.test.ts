import { expect, test } from "vitest";
import { localRateLimiter } from "./local-rate-limiter.ts";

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
