import type { SeedQuery } from "@detour/core";
import { z } from "zod";
import { domainNameSchema } from "../domain/domain-source.ts";
import { numbered, prompt } from "../model/prompts.ts";
import type { Writer } from "../model/writer.ts";
import { Rejection } from "../rejection.ts";

export const QUERIES_PER_GROUPING = 100;

/** Queries that one domain could serve. */
export interface Group {
  name: string;
  about: string;
  queries: SeedQuery[];
}

const replySchema = z.object({
  groups: z.array(
    z.object({ name: domainNameSchema, about: z.string(), requests: z.array(z.number().int()) }),
  ),
});

/** The groups so far, with more queries sorted into them or into new ones. */
export function groupQueries(
  queries: readonly SeedQuery[],
  earlier: readonly Group[],
  writer: Writer,
): Promise<Group[]> {
  const known = earlier.map(({ name, about }) => `- ${name}: ${about}`).join("\n");
  return writer.write({
    stage: "group",
    prompt: prompt("group", { groups: known || "(none)", queries: numbered(queries) }),
    schema: replySchema,
    accept(reply) {
      const groups = new Map(earlier.map((group) => [group.name, group]));
      const left = new Map(queries.map((query, at) => [at + 1, query]));
      const take = (number: number) => {
        const query = left.get(number);
        if (query && left.delete(number)) return query;
        const detail = `Request ${number} does not exist, or is listed twice.`;
        throw new Rejection("group", "a request's number is wrong", detail);
      };
      for (const { name, about, requests } of reply.groups) {
        const group = groups.get(name) ?? { name, about, queries: [] };
        groups.set(name, { ...group, queries: [...group.queries, ...requests.map(take)] });
      }
      return [...groups.values()].filter((group) => group.queries.length > 0);
    },
  });
}
