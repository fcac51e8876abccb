import type { ChangeKind, Conflict } from "@detour/core";

type Details = Pick<ChangeKind, "when" | "amounts" | "unit" | "helps"> & { name?: string };

/**
 * A maker of the changes that can befall the records of one map. A change gives new values to some
 * fields, as CEL in which `it` is the record. It passes over records that it would leave as they are.
 */
export function changesTo(of: string, noun: string, chosen: string, called?: string) {
  const record = `state.${of}[item]`;
  const about = (source: string) => source.replace(/\bit\b/g, record);
  return (
    conflict: Conflict,
    can: string,
    fields: Record<string, string>,
    details: Details = {},
  ): ChangeKind => {
    const entries = Object.entries(fields);
    const [field, value = ""] = entries[0] ?? [];
    const differs = /\b(it|amount)\b/.test(value) ? [] : [`it.${field} != ${value}`];
    const tests = [details.when ?? [], differs].flat();
    return {
      ...details,
      name: `${of}.*.${details.name ?? field}`,
      conflict,
      of,
      noun,
      called: called && about(called),
      can,
      chosen,
      when: tests.length > 0 ? about(tests.join(" && ")) : undefined,
      effects: entries.map(([name, to]) => ({ set: `${record}.${name}`, to: about(to) })),
    };
  };
}

export const byMinutes = (...amounts: number[]) => ({ amounts, unit: "minutes" });

/** New values for some times of a record, each later or earlier by the change's amount. */
export function shifted(sign: "+" | "-", ...fields: string[]): Record<string, string> {
  return Object.fromEntries(fields.map((field) => [field, `it.${field} ${sign} amount`]));
}
