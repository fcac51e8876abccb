import { isSame } from "./changes.ts";
import { type Footprint, hasAny } from "./footprint.ts";
import { ID_FIELD, scalarsIn } from "./names.ts";
import type { News, Reading } from "./reading.ts";
import type { View } from "./records-in.ts";

/** The agent's writes so far, and the final step that is next, unless its last words are. */
export interface Work {
  writes: readonly Footprint[];
  step: Footprint | undefined;
}

/** The news of one reading that is worth a hold. */
export function whatMatters(reading: Reading, all: readonly Reading[], work: Work): News[] {
  const { writes, step } = work;
  const steps = step ? [...writes, step] : writes;
  const isReached = (name: string) => steps.some(({ reach }) => reach.has(name));
  // A final step may rest on any row. So may words, unless the writes show which rows they are about.
  const restsOnAll = step !== undefined || !writes.some(({ named }) => named.size > 0);
  const news = [...reading.news.values()];
  const finished = news.filter((change) => isFinishedWork(change, reading, writes));
  const finishedIn = new Set(finished.flatMap(({ record }) => record.ids));
  return news.filter((change) => {
    const { ids, within, mentions } = change.record;
    if (finished.includes(change) || (change.kind === "gone" && hasAny(finishedIn, within)))
      return false;
    const isLinked = [ids, mentions].some((names) => names.some(isReached));
    const isWanted =
      restsOnAll ||
      ids.length === 0 ||
      change.kind === "new" ||
      ids.some((id) => reading.names.includes(id));
    return (isLinked || (isWanted && !change.isUnsure)) && !isKnown(change, reading, all);
  });
}

/**
 * A write may take its time, as a transfer does. A number that it set going is its doing if it has
 * now moved, in all, by just what the writes to that record asked for.
 */
function isFinishedWork(change: News, { seen, seenAt }: Reading, writes: Work["writes"]): boolean {
  if (change.kind !== "field" || typeof change.is !== "number") return false;
  const { ids } = change.record;
  const first = twinsIn(seen, ids)[0]?.fields.get(change.field);
  if (typeof first !== "number" || first === change.was) return false;
  const asked = writes
    .filter(({ at, named }) => at > seenAt && hasAny(named, ids))
    .flatMap(({ args }) => scalarsIn(args))
    .reduce(
      (sum, [field, it]) => sum + (typeof it === "number" && !ID_FIELD.test(field) ? it : 0),
      0,
    );
  return (
    asked > 0 &&
    Math.abs(change.is - first) === asked &&
    Math.abs(Number(change.was) - first) < asked
  );
}

const twinsIn = (view: View, ids: string[]) =>
  [...view.values()].filter((it) => isSame(it.ids, ids));

/** Whether the agent has since seen the same for itself, through another read. */
function isKnown(change: News, reading: Reading, all: readonly Reading[]): boolean {
  const { ids, fields } = change.record;
  if (ids.length === 0) return false;
  const others = all.filter((other) => other !== reading);
  if (change.kind !== "field") {
    // A row that has moved to another page is neither new nor gone.
    const pages = others.filter(({ use }) => use.tool === reading.use.tool && change.isUnsure);
    return pages.some(
      (page) => twinsIn(change.kind === "new" ? page.seen : page.view, ids).length > 0,
    );
  }
  const { field } = change;
  return others
    .filter(({ seenAt }) => seenAt > reading.seenAt)
    .flatMap(({ seen }) => twinsIn(seen, ids))
    .some((twin) => twin.fields.has(field) && isSame(twin.fields.get(field), fields.get(field)));
}
