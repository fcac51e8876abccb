import { kindIn, namesIn, type Scalar, scalarsIn, type ToolUse } from "./names.ts";
import type { Outcome } from "./outcome.ts";
import { recordsIn, type Sighting, type View } from "./records-in.ts";

/** What one of the agent's writes said and was told, and how far that leads among the records. */
export interface Footprint extends ToolUse {
  /** When it was made, counted in the agent's calls. */
  at: number;
  /** The known records that its arguments name. */
  named: ReadonlySet<string>;
  /** Those, and the records in its result. */
  subjects: ReadonlySet<string>;
  /** Those, and the ones that any of them refers to: a booking's flight. */
  near: ReadonlySet<string>;
  /** All that its arguments name, and all that near records refer to: that flight's airports. */
  reach: ReadonlySet<string>;
  /** The scalars in its arguments and its result. */
  values: ReadonlySet<Scalar>;
  /** The numbers in the records that it names: an order's quantities. */
  amounts: ReadonlySet<Scalar>;
  /** The records in its result. */
  shown: Sighting[];
}

export function footprintOf(use: ToolUse, at: number, views: View[], outcome?: Outcome): Footprint {
  const data = outcome?.kind === "answered" ? outcome.data : undefined;
  const shown = [...recordsIn(data, use.tool).values()];
  const records = views.flatMap((view) => [...view.values()]);
  const known = new Set(records.flatMap(({ ids }) => ids));
  const among = (names: ReadonlySet<string>) =>
    records.filter(({ ids, within }) => hasAny(names, ids) || hasAny(names, within));
  const referredBy = (some: Sighting[]) =>
    some.flatMap(({ ids, mentions }) => [...ids, ...mentions.filter((name) => known.has(name))]);

  const names = [...namesIn(use), ...ofAnyKind(use, known)];
  const named = new Set(names.filter((name) => known.has(name)));
  const given = among(named);
  const near = new Set(referredBy([...given, ...shown]));
  const numbers = given.flatMap(({ fields }) => [...fields.values()].flat());
  return {
    ...use,
    at,
    named,
    subjects: new Set([
      ...named,
      ...shown.flatMap(({ ids, within }) => (within.length ? [] : ids)),
    ]),
    near,
    reach: new Set([...names, ...near, ...referredBy(among(near))]),
    values: new Set(scalarsIn([use.args, data]).map(([, value]) => value)),
    amounts: new Set(numbers.filter((value) => typeof value === "number")),
    shown,
  };
}

/** In `sell {id: 2}` the tool's name gives no kind that is known, so it may mean any record 2. */
function ofAnyKind({ tool, args }: ToolUse, known: ReadonlySet<string>): string[] {
  const id = scalarsIn(args).find(([field]) => field === "id")?.[1];
  const kind = kindIn(tool) ?? tool;
  if (id === undefined || known.has(`${kind} ${id}`)) return [];
  const all = [...known];
  return all.some((it) => it.startsWith(`${kind} `))
    ? []
    : all.filter((it) => it.endsWith(` ${id}`));
}

export const hasAny = (names: ReadonlySet<string>, some: readonly string[]) =>
  some.some((name) => names.has(name));
