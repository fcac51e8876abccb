import { expect, it } from "vitest";
import { brokenTasks, chanceOfDrop } from "./broken-tasks.ts";

const count = (passed: number, graded = 10) => ({ passed, graded });

it("agrees with counting every way to deal the passes", () => {
  const ones = (bits: number) => bits.toString(2).replaceAll("0", "").length;
  for (let base = 0; base <= 5; base++) {
    for (let head = 0; head <= 4; head++) {
      const deals = [...Array(2 ** 9).keys()].filter((bits) => ones(bits) === base + head);
      const asBad = deals.filter((bits) => ones(bits % 2 ** 4) <= head);
      expect(chanceOfDrop(count(base, 5), count(head, 4))).toBeCloseTo(asBad.length / deals.length);
    }
  }
});

it("finds the tasks that fell, and allows for how many there are", () => {
  const suite = (heads: number[]) =>
    heads.map((passed, at) => ({ id: `t${at}`, base: count(10), head: count(passed) }));
  expect(brokenTasks(suite([6])).ids).toEqual(["t0"]);
  expect(brokenTasks(suite([0, 0, 0, 0, 6, 10, 10, 10, 10, 10]))).toEqual({
    ids: ["t0", "t1", "t2", "t3"],
    canTell: true,
    runsNeeded: 5,
  });
  expect(brokenTasks(suite(Array(100).fill(10))).runsNeeded).toBe(7);
});
