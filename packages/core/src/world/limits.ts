import { z } from "zod";
import type { Json } from "../json.ts";
import { sum } from "../sum.ts";

const ofField = <Is extends string, Value extends z.ZodType>(is: Is, value: Value) =>
  z.strictObject({ field: z.string(), is: z.literal(is), value });

export const limitSchema = z.discriminatedUnion("is", [
  ofField("at most", z.number()),
  ofField("at least", z.number()),
  ofField("must be", z.string()),
  ofField("in total at least", z.number()),
  /** Some record has each of these values. */
  ofField("must cover", z.array(z.string())),
  /** Each record has a start and an end, and together they join these two. */
  ofField("must lead", z.array(z.string()).length(2)),
]);

/** What a request asks of a field of the records that are chosen for it, as tools show that field. */
export type Limit = z.infer<typeof limitSchema>;

/** Whether it is a limit on all the chosen records together, and not on each. */
export const isJoint = ({ is }: Limit) => !["at most", "at least", "must be"].includes(is);

/** Whether the values that some records have keep a limit. */
export function keeps(limit: Limit, values: readonly (Json | undefined)[]): boolean {
  switch (limit.is) {
    case "at most":
      return values.every((value) => Number(value) <= limit.value);
    case "at least":
      return values.every((value) => Number(value) >= limit.value);
    case "must be":
      return values.every((value) => value === limit.value);
    case "in total at least":
      return sum(values.map(Number)) >= limit.value;
    case "must cover":
      return limit.value.every((value) => values.includes(value));
    case "must lead": {
      const ends = new Map(values.filter(Array.isArray).map(([from, to]) => [from, to]));
      return values.reduce((at) => ends.get(at), limit.value[0]) === limit.value[1];
    }
  }
}
