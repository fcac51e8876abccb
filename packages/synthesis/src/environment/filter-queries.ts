import type { SeedQuery } from "@detour/core";
import { z } from "zod";
import { numbered, prompt } from "../model/prompts.ts";
import type { Writer } from "../model/writer.ts";
import { Rejection } from "../rejection.ts";

export const QUERIES_PER_FILTER = 25;

const replySchema = z.object({
  verdicts: z.array(z.object({ n: z.number(), stateful: z.boolean(), timeOrPlace: z.boolean() })),
});

/** For each query, why no environment should be built for it, or `undefined` if one should. */
export function filterQueries(
  queries: readonly SeedQuery[],
  writer: Writer,
): Promise<(string | undefined)[]> {
  return writer.write({
    stage: "filter",
    prompt: prompt("filter", { queries: numbered(queries) }),
    schema: replySchema,
    accept: ({ verdicts }) =>
      queries.map((_, at) => {
        const verdict = verdicts.find(({ n }) => n === at + 1);
        if (!verdict) {
          throw new Rejection("filter", "a verdict is missing", `There is none for ${at + 1}.`);
        }
        if (!verdict.stateful) return "it needs no lasting state";
        return verdict.timeOrPlace ? undefined : "it depends on neither time nor place";
      }),
  });
}
