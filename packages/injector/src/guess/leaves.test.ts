import { expect, it } from "vitest";
import { leavesOf, leavesOnlyIn } from "./leaves.ts";

it.each([
  ["buy milk", "first, buy milk today", true],
  ["milk", "eggs\nmilk\n", true],
  ["open", "not open", false],
  ["open", "opened", false],
  [1, "1 of 2", false],
])("%j in %j is kept: %s", (was, now, isKept) => {
  expect(leavesOnlyIn(leavesOf({ text: was }), { text: now })).toHaveLength(isKept ? 0 : 1);
});
