import { expect, test } from "vitest";
import { isRegression } from "../comparison/compare-rows.ts";
import { deviation, passAtK, passHatK, weighLevels } from "./estimates.ts";
import { pairedDifference, rateInterval, studentT } from "./intervals.ts";

test("pass@k and pass^k equal a count over every choice of k trials", () => {
  const graded = 6;
  for (let passed = 0; passed <= graded; passed++) {
    for (let k = 1; k <= graded; k++) {
      const choices = Array.from({ length: 2 ** graded }, (_, bits) => bits).filter(
        (bits) => bits.toString(2).replaceAll("0", "").length === k,
      );
      const passes = 2 ** passed - 1;
      const share = (holds: (bits: number) => boolean) =>
        choices.filter(holds).length / choices.length;
      expect(passAtK({ passed, graded }, k)).toBeCloseTo(share((bits) => (bits & passes) > 0));
      expect(passHatK({ passed, graded }, k)).toBeCloseTo(share((bits) => (bits & ~passes) === 0));
    }
  }
});

test("the levels' weights give the overall score that the STT-Arena paper prints", () => {
  const levels = [
    { passAt1: 41.78, tasks: 71 },
    { passAt1: 31.34, tasks: 67 },
    { passAt1: 23.73, tasks: 59 },
    { passAt1: 52.22, tasks: 30 },
  ];
  expect(weighLevels(levels)?.toFixed(2)).toBe("35.39");
});

test("the deviation is the sample's, and one run has none", () => {
  expect(deviation([1, 2, 3])).toBe(1);
  expect(deviation([1])).toBeNull();
});

test("Student's t and Wilson's bound equal SciPy's", () => {
  const quantiles = [1, 2, 3, 10, 226].map(studentT);
  const expected = [12.7062, 4.3027, 3.1824, 2.2281, 1.9705];
  expect(quantiles).toEqual(expected.map((value) => expect.closeTo(value, 2)));
  const tasks = Array.from({ length: 30 }, (_, at) => [{ passed: Number(at < 9), graded: 1 }]);
  expect(rateInterval(tasks)?.[1]).toBeCloseTo(0.478758, 5);
});

test("repeating trials that always agree does not narrow the interval", () => {
  const tasks = (graded: number) =>
    Array.from({ length: 40 }, (_, at) => [{ passed: at < 10 ? graded : 0, graded }]);
  expect(rateInterval(tasks(8))).toEqual(rateInterval(tasks(1))?.map((end) => expect.closeTo(end)));
});

test("the gate needs a drop that is both over the allowance and beyond chance", () => {
  const flags = (broken: number, tasks: number, maxDrop: number) => {
    const paired = pairedDifference(
      Array.from({ length: tasks }, (_, at) => [-Number(at < broken)]),
    );
    return paired !== null && isRegression(paired, maxDrop);
  };
  expect(flags(20, 200, 0.05)).toBe(true);
  expect(flags(20, 200, 0.1)).toBe(false);
  expect(flags(2, 2, 0)).toBe(false);
});
