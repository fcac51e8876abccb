import { expect, test } from "vitest";
import { DevicePool } from "./device-pool.ts";

test("runs get sets of devices that do not overlap, and keep theirs to the last process", () => {
  const pool = new DevicePool([4, 5, 6, 7]);
  const [server, trainer] = [pool.lease("a", [0, 2, 9]), pool.lease("a", [0, 2, 9])];
  expect(server?.translate([9])).toEqual([6]);
  expect(trainer?.translate([0, 2])).toEqual([4, 5]);
  expect(pool.lease("b", [0])?.translate(undefined)).toEqual([7]);
  trainer?.release();
  expect(pool.lease("c", [0])).toBeUndefined();
  server?.release();
  expect(pool.lease("c", [0, 1, 2])?.translate(undefined)).toEqual([4, 5, 6]);
});

test("a host with no list of devices serves one run at a time", () => {
  const pool = new DevicePool();
  const lease = pool.lease("a", [3]);
  expect(lease?.translate([3])).toEqual([3]);
  expect(pool.lease("b", [0])).toBeUndefined();
  lease?.release();
  expect(pool.lease("b", [0])).toBeDefined();
});
