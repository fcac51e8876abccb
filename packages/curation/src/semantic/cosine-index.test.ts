import { createRandom } from "@detour/core";
import { expect, it } from "vitest";
import { CosineIndex } from "./cosine-index.ts";
import { quantise } from "./vectors.ts";

function trueCosine(a: number[], b: number[]) {
  return a.reduce((sum, value, at) => sum + value * b[at], 0) / Math.hypot(...a) / Math.hypot(...b);
}

it.each([30, 384, 1536])(
  "finds planted neighbours and no others in %i dimensions",
  (dimensions) => {
    const random = createRandom("planted", dimensions);
    const noise = () => Array.from({ length: dimensions }, () => random.float() - 0.5);
    const stored = Array.from({ length: 300 }, noise);
    const index = new CosineIndex(0.92, stored.length, dimensions);
    for (const vector of stored) index.add(quantise(vector));
    const trials = stored.map((vector, at) => {
      const query = noise().map((value, axis) => vector[axis] + value * (0.2 + at / 750));
      return { at, similarity: trueCosine(vector, query), found: index.find(quantise(query)) };
    });
    const near = trials.filter(({ similarity }) => similarity > 0.925);
    const far = trials.filter(({ similarity }) => similarity < 0.915);
    expect(Math.min(near.length, far.length)).toBeGreaterThan(80);
    expect(
      near.filter(({ at, found }) => found?.index === at).length / near.length,
    ).toBeGreaterThan(0.95);
    expect(far.filter(({ found }) => found)).toEqual([]);
  },
);

it("still finds the first and the last vectors of a crowd that has filled their buckets many times", () => {
  const random = createRandom("crowd");
  const noise = (scale: number) => Array.from({ length: 64 }, () => scale * (random.float() - 0.5));
  const near = (vector: number[], scale: number) =>
    noise(scale).map((value, at) => value + vector[at]);
  const centre = noise(1);
  const crowd = Array.from({ length: 5000 }, () => near(centre, 0.4));
  const index = new CosineIndex(0.97, crowd.length, 64);
  for (const vector of crowd) index.add(quantise(vector));
  for (const start of [0, 4900]) {
    const found = crowd
      .slice(start, start + 100)
      .filter((vector, at) => index.find(quantise(near(vector, 0.1)))?.index === start + at);
    expect(found.length).toBeGreaterThan(95);
  }
});
