import { afterEach, expect, it, vi } from "vitest";
import { ToolCache } from "./tool-cache.ts";

afterEach(() => void vi.useRealTimers());

function counter() {
  let calls = 0;
  return async () => ++calls;
}

it("drops the entry that was used longest ago", async () => {
  const [cache, fetch] = [new ToolCache({ entries: 2, seconds: 60 }), counter()];
  const answers = [];
  for (const key of "abacab") answers.push(await cache.answer(key, fetch));
  expect(answers).toEqual([1, 2, 1, 3, 1, 4]);
  expect(cache.counts).toMatchObject({ hits: 2, misses: 4 });
});

it("fetches once for equal calls that come together", async () => {
  const [cache, fetch] = [new ToolCache({ entries: 9, seconds: 60 }), counter()];
  expect(await Promise.all([..."aaab"].map((key) => cache.answer(key, fetch)))).toEqual([
    1, 1, 1, 2,
  ]);
  expect(cache.counts).toMatchObject({ joined: 2, misses: 2 });
});

it("keeps no failure", async () => {
  const cache = new ToolCache({ entries: 9, seconds: 60 });
  await expect(cache.answer("a", () => Promise.reject(new Error("down")))).rejects.toThrow("down");
  expect(await cache.answer("a", counter())).toBe(1);
});

it("shares results, and a copy ends when its original does", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const store = new Map<string, string>();
  const shared = {
    get: async (key) => store.get(key),
    set: async (key, value) => void store.set(key, value),
  };
  const options = { entries: 9, seconds: 60, shared };
  const [first, second, fetch] = [new ToolCache(options), new ToolCache(options), counter()];
  await first.answer("a", fetch);
  vi.advanceTimersByTime(50_000);
  expect(await second.answer("a", fetch)).toBe(1);
  expect(second.counts.sharedHits).toBe(1);
  vi.advanceTimersByTime(11_000);
  store.clear();
  expect(await second.answer("a", fetch)).toBe(2);
});
