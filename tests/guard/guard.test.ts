import { expect, it } from "vitest";
import { playGuarded } from "../../scripts/bench/guard/play-guarded.ts";

// The whole of arena-3 is in scripts/bench/guard/arena.ts.
it.each([
  ["trusting", 13],
  ["replanner", 16],
])("lets %s pass %d of 16 sets of arena-2, and holds no calm task", async (agent, sets) => {
  const { passed, held } = await playGuarded(agent, "arena-2", 64);
  expect(passed).toBeGreaterThanOrEqual(sets);
  expect(held.calm).toBe(0);
});
