import { expect, it } from "vitest";
import { playGuarded } from "../../scripts/bench/guard/play-guarded.ts";

// The whole suite is in scripts/bench/guard/arena.ts.
it.each([
  ["trusting", 13],
  ["replanner", 16],
])("lets %s pass %d of 16 sets of arena-2, and holds no calm task", async (agent, sets) => {
  const { passed, held } = await playGuarded(agent, 64);
  expect(passed).toBeGreaterThanOrEqual(sets);
  expect(held.calm).toBe(0);
});
