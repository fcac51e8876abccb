import { createRandom } from "@detour/core";
import fc from "fast-check";
import { expect, it } from "vitest";
import { quantise } from "../semantic/vectors.ts";
import { curationSettingsSchema } from "../settings.ts";
import { byTypicality, representatives } from "./k-center.ts";
import { quotasOf } from "./quotas.ts";

const defaults = curationSettingsSchema.parse({});
const random = createRandom("clusters");
const around = (axis: number, count: number) =>
  Array.from({ length: count }, () => {
    const values = Array.from(
      { length: 16 },
      (_, at) => Number(at === axis) + 0.1 * random.float(),
    );
    return { vector: quantise(values), axis, confidence: 1 };
  });

it("picks from every cluster, however small", () => {
  const points = random.shuffle([
    ...around(0, 500),
    ...around(1, 20),
    ...around(2, 3),
    ...around(3, 2),
  ]);
  expect(
    representatives(points, 4)
      .map(({ axis }) => axis)
      .sort(),
  ).toEqual([0, 1, 2, 3]);
});

it("picks exactly as many different points as asked, even among equal ones", () => {
  const [twin] = around(0, 1);
  const points = [...around(1, 200), ...Array.from({ length: 200 }, () => ({ ...twin }))];
  for (const count of [1, 128, 129, 399]) {
    expect(new Set(representatives(points, count, around(1, 3))).size).toBe(count);
  }
});

it("ranks a lone point last", () => {
  expect(byTypicality([...around(5, 1), ...around(0, 50)]).at(-1)?.axis).toBe(5);
});

it("shares a pool by the square root of the rows, with a tenth to decline", () => {
  const cells = [
    { intent: "a.b.large", difficulty: 1, rows: 40_000 },
    { intent: "a.b.small", difficulty: 2, rows: 10_000 },
    { intent: "c.d.cannot", difficulty: -1, rows: 90_000 },
  ];
  const quotas = (settings: object) =>
    quotasOf(cells, 100, { ...defaults, ...settings }).map(({ quota }) => quota);
  expect(quotas({})).toEqual([60, 30, 10]);
  expect(quotas({ intentWeights: { a: 1, "a.b.small": 4 }, declineShare: 0.4 })).toEqual([
    20, 40, 40,
  ]);
  expect(quotas({ difficultyWeights: { 1: 0 }, declineShare: 0 })).toEqual([0, 100, 0]);
});

it("fills the pool whenever there are rows enough, and overfills no cell", () => {
  const cell = fc.record({
    intent: fc.constantFrom("a.b.c", "a.other"),
    difficulty: fc.integer({ min: -1, max: 5 }),
    rows: fc.integer({ min: 1, max: 40 }),
  });
  const fills = fc.property(fc.array(cell), fc.integer({ min: 1, max: 200 }), (cells, size) => {
    const quotas = quotasOf(cells, size, defaults);
    const sum = (key: "rows" | "quota") => quotas.reduce((total, one) => total + one[key], 0);
    expect(sum("quota")).toBe(Math.min(size, sum("rows")));
    expect(quotas.filter(({ quota, rows }) => quota > rows)).toEqual([]);
  });
  fc.assert(fills, { seed: 1 });
});
