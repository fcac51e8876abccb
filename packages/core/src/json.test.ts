import fc from "fast-check";
import { expect, it } from "vitest";
import { z } from "zod";
import { jsonSchema } from "./json.ts";

it("takes and refuses what z.json() does, and gives the same copy", () => {
  const anything = fc.anything({
    withDate: true,
    withMap: true,
    withBigInt: true,
    withSparseArray: true,
  });
  const agrees = fc.property(fc.oneof(anything, fc.jsonValue()), (value) => {
    const [own, peer] = [jsonSchema.safeParse(value), z.json().safeParse(value)];
    expect([own.success, own.data]).toEqual([peer.success, peer.data]);
    if (own.success && typeof value === "object" && value) expect(own.data).not.toBe(value);
  });
  fc.assert(agrees, { seed: 1, numRuns: 500, examples: [[JSON.parse('{"__proto__":{"a":1}}')]] });
});
