import { canonicalJson, isJoint, type Json, keeps, type Limit } from "@detour/core";
import type { Field } from "@detour/guard";
import type { Move } from "@detour/injector";
import { changesIn, isAmong, type Shown, sayFields } from "./read-records.ts";
import type { Recall } from "./recall.ts";

export interface News {
  says: string;
  /** What its own calls and results had led it to expect in that place. */
  expected?: Field;
}

/**
 * What a result shows of each record that its rehearsal did not: of the work first, and what breaks a limit.
 * The rehearsal knows more than the teacher has read, so only what it can tell for itself is news.
 */
export function newsIn(
  { call, about, result: rehearsed }: Move,
  result: Json | undefined,
  recall: Recall,
  limits: readonly Limit[],
): News[] {
  const changes = changesIn(call, rehearsed.ok ? rehearsed.value : null, result);
  const news = changes.flatMap(({ record, ...change }): (News & { rank: number; id: string })[] => {
    const [own, known] = [Number(isAmong(about, record)), recall.earlier.get(record.id)];
    if (change.kind === "gone") {
      const says = known ? `${known.label} is no longer listed` : `${record.name} is not listed`;
      return known || recall.hasWritten(record.name)
        ? [{ id: record.id, says, rank: 3 * own }]
        : [];
    }
    if (change.kind !== "field")
      return [{ id: record.id, says: `${record.label} is listed too`, rank: 0 }];
    const { field, was, is } = change;
    const breaks = limits.some((it) => it.field === field && !keeps(it, [is]));
    const isRead = known !== undefined && field in known.fields;
    const isExpected =
      canonicalJson(known?.fields[field]) === canonicalJson(was) || recall.hasWritten(was);
    // A number that it meets at the start could always have been so.
    const isNumber = [is].flat().every((it) => typeof it === "number");
    if (isNumber && !isRead && !breaks && recall.writes.length === 0) return [];
    const says = sayFields(record, [field], isRead ? known : undefined);
    return [
      {
        id: record.id,
        says,
        expected: isExpected && !String(was).includes("\n") ? was : undefined,
        rank: 1 + 2 * own + Number(breaks),
      },
    ];
  });
  const ranked = news.sort((a, b) => b.rank - a.rank);
  return ranked.filter(({ id }, at) => ranked.findIndex((it) => it.id === id) === at);
}

/** A value under a limit that has changed since it was read, and first one that breaks its own. */
export function changeUnder(limits: readonly Limit[], own: readonly Shown[], recall: Recall) {
  const changes = own.flatMap((record) => {
    const known = recall.earlier.get(record.id);
    return limits.flatMap((limit) => {
      const [was, is] = [known?.fields[limit.field], record.fields[limit.field]];
      if (was === undefined || canonicalJson(was) === canonicalJson(is)) return [];
      const breaks = !isJoint(limit) && !keeps(limit, [is]);
      return { says: sayFields(record, [limit.field], known), breaks };
    });
  });
  return (changes.find(({ breaks }) => breaks) ?? changes[0])?.says;
}
