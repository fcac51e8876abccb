import type { SeedQuery } from "@detour/core";
import { Rejection, type Stage, Unfinished } from "../rejection.ts";
import { findingOf, isUnfinished, type Workshop } from "../workshop.ts";
import { chooseGroups } from "./choose-groups.ts";
import { filterQueries, QUERIES_PER_FILTER } from "./filter-queries.ts";
import { type Group, groupQueries, QUERIES_PER_GROUPING } from "./group-queries.ts";

const itemOf = ({ id }: SeedQuery) => `query ${id}`;

function batchesOf<T>(items: readonly T[], size: number): T[][] {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/** Filters the queries and groups the rest. It gives up to `most` groups, unlike each other. */
export async function findGroups(
  queries: readonly SeedQuery[],
  most: number,
  workshop: Workshop,
): Promise<Group[]> {
  const { findings } = workshop;
  const drop = (query: SeedQuery, stage: Stage, reason: string) =>
    findings.push(findingOf(itemOf(query), new Rejection(stage, reason, query.text)));

  const batches = batchesOf(queries, QUERIES_PER_FILTER);
  const verdicts = await workshop.each("filter", [...batches.entries()], ([at, batch]) =>
    workshop.attempt(
      `batch ${at + 1}`,
      (writer) => filterQueries(batch, writer),
      batch.map(itemOf),
    ),
  );
  const kept: SeedQuery[] = [];
  for (const [index, batch] of batches.entries()) {
    for (const [at, query] of verdicts[index] ? batch.entries() : []) {
      const reason = verdicts[index]?.[at];
      if (reason) drop(query, "filter", reason);
      else kept.push(query);
    }
  }

  let groups: Group[] = [];
  const waiting = new Set(kept);
  for (const [at, batch] of batchesOf(kept, QUERIES_PER_GROUPING).entries()) {
    if (findings.some(isUnfinished)) break;
    const { product, findings: found } = await workshop.attempt(
      `batch ${at + 1}`,
      (writer) => groupQueries(batch, groups, writer),
      batch.map(itemOf),
    );
    findings.push(...found);
    if (product) groups = product;
    else for (const query of batch) waiting.delete(query);
  }
  // Groups made of a part of the queries would be paid for, and then be others after a resume.
  if (findings.some(isUnfinished)) {
    const held = new Unfinished("group", "it waits for the other queries");
    for (const query of waiting) findings.push(findingOf(itemOf(query), held));
    return [];
  }

  const chosen = chooseGroups(groups, most);
  const grouped = new Set(groups.flatMap((group) => group.queries));
  const served = new Set(chosen.flatMap((group) => group.queries));
  for (const query of waiting) {
    if (served.has(query)) continue;
    drop(
      query,
      "group",
      grouped.has(query) ? "its group is past --max-domains" : "it fits no group",
    );
  }
  return chosen;
}
