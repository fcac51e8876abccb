import { expect, onTestFinished, test, vi } from "vitest";
import { Slots } from "./slots.ts";

/** Two runs of three jobs share one slot. Each asks for its next job 10 ms after its last. */
async function orderOf(priorities: Record<string, number>) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const wait = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
  const slots = new Slots(1);
  let order = "";
  for (const [name, priority] of Object.entries(priorities))
    void (async () => {
      for (let job = 0; job < 3; job += 1) {
        const free = await slots.take(priority, 10_000);
        order += name;
        await wait(100);
        free?.();
        await wait(10);
      }
    })();
  await vi.runAllTimersAsync();
  return order;
}

test("equal runs take turns", async () => {
  expect(await orderOf({ a: 0, b: 0 })).toBe("ababab");
});

test("a higher run keeps the slot between its jobs", async () => {
  expect(await orderOf({ a: 0, b: 1 })).toBe("abbbaa");
});
