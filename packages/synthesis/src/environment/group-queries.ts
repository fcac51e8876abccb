import type { SeedQuery } from "@detour/core";
import { z } from "zod";
import { domainNameSchema } from "../domain/domain-source.ts";
import { numbered, prompt } from "../model/prompts.ts";
import type { Writer } from "../model/writer.ts";
import { Rejection } from "../rejection.ts";
import { type Bag, wordsIn } from "./overlap.ts";
import { relatedGroups } from "./related-groups.ts";

/** Each may found a group, and the reply must have room for them all. */
export const QUERIES_PER_GROUPING = 50;
const MAX_GROUPS_SHOWN = 100;
const MAX_ABOUT_LENGTH = 200;
/** Only a group's first queries give it words, or a large group would seem related to everything. */
const QUERIES_FOR_WORDS = 3;

/** Queries that one domain could serve. */
export interface Group {
  name: string;
  about: string;
  queries: SeedQuery[];
  /** What it is about, for comparing with no model. */
  words: Bag;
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
  const known = relatedGroups(queries, earlier, MAX_GROUPS_SHOWN)
    .map(({ name, about }) => `- ${name}: ${about}`)
    .join("\n");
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
        const group = groups.get(name) ?? { about, queries: [] };
        groups.set(name, groupOf(name, group.about, [...group.queries, ...requests.map(take)]));
      }
      return [...groups.values()].filter((group) => group.queries.length > 0);
    },
  });
}

function groupOf(name: string, about: string, queries: SeedQuery[]): Group {
  const brief = about.slice(0, MAX_ABOUT_LENGTH);
  const texts = queries.slice(0, QUERIES_FOR_WORDS).map(({ text }) => text);
  return { name, about: brief, queries, words: wordsIn([name, brief, ...texts]) };
}
