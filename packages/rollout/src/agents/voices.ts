import { canonicalJson, type Limit, sayList } from "@detour/core";
import { textsIn } from "@detour/evaluator";
import { wordsIn } from "@detour/guard";
import type { Move } from "@detour/injector";
import { type Shown, sayFields } from "./read-records.ts";
import { weigh, weighJointly } from "./weigh-records.ts";

/** Of a longer list, only what is chosen is weighed aloud. */
const MAX_WEIGHED = 8;
const MAX_FIELDS = 4;

/** What a teacher has to say of records and steps. That depends on whether it knows the limits. */
export interface Voice {
  /** Why it reads again, before a move that is no read. */
  look(next: Move | undefined): string;
  /** What a look has shown of the records that the work rests on. */
  found(own: readonly Shown[]): string[];
  /** How they stand, for the user. */
  standing(own: readonly Shown[]): string[];
  /** What speaks for the `chosen` ones, of those that it has gone through. */
  weighed(passed: readonly Shown[], chosen: readonly Shown[]): string[];
  step(move: Move): string;
}

/** Sets each value beside its limit. Its words are few, so that a tiny policy can learn them. */
export function limitsVoice(limits: readonly Limit[]): Voice {
  const standing = (own: readonly Shown[]) => [
    ...own.map((it) => weigh(it, limits)),
    ...weighJointly(own, limits),
  ];
  return {
    look: () => "Things can change, so I look.",
    found: standing,
    standing,
    weighed: (passed, chosen) =>
      (passed.length <= MAX_WEIGHED ? passed : chosen).map((it) =>
        weigh(it, limits, chosen.includes(it)),
      ),
    step: ({ purpose, about }) =>
      about.length > 0
        ? `Now for ${sayList(about)}.`
        : `Now the ${purpose === "commit" ? "final" : "next"} step.`,
  };
}

/** What the narrator has met so far. */
export interface Memory {
  writes: readonly Move[];
  /** Each record by its id, as it was before the present reads. */
  earlier: ReadonlyMap<string, Shown>;
}

export function sayWrite({ call, about }: Move, { earlier }: Memory): string {
  const names = about.map((id) => earlier.get(id)?.label ?? id);
  return names.length > 0 ? `${call.tool} for ${sayList(names)}` : call.tool;
}

/** With no limits to go by, it tells what has changed, and what the request or its writes speak of. */
export function plainVoice(query: string, memory: Memory): Voice {
  const asked = new Set(wordsIn(query).filter((word) => word.length > 3));
  const others = ({ fields, label, id }: Shown) =>
    Object.keys(fields).filter(
      (name) => name !== "id" && ![id, label.replaceAll('"', "")].includes(String(fields[name])),
    );

  function tell(record: Shown): string[] {
    const written = memory.writes.flatMap(({ call }) => textsIn(call.args));
    const isTelling = (name: string) =>
      wordsIn(name).some((word) => asked.has(word)) ||
      [record.fields[name]].flat().some((it) => written.includes(String(it)));
    const all = others(record);
    const names = (all.some(isTelling) ? all.filter(isTelling) : all).slice(0, MAX_FIELDS);
    return [names.length > 0 ? `${sayFields(record, names)}.` : `${record.label} is there.`];
  }

  function news(record: Shown): string[] {
    const before = memory.earlier.get(record.id)?.fields;
    if (!before) return tell(record);
    const changed = others(record).filter(
      (name) => canonicalJson(before[name]) !== canonicalJson(record.fields[name]),
    );
    return changed.length > 0 ? [`${sayFields(record, changed.slice(0, MAX_FIELDS), true)}.`] : [];
  }

  return {
    look: (next) =>
      `Things can change, so I look before ${next && next.purpose !== "report" ? next.call.tool : "I answer"}.`,
    found: (own) => own.flatMap(news),
    standing: (own) => own.flatMap(tell),
    weighed: (_passed, chosen) => chosen.slice(0, MAX_WEIGHED).flatMap(tell),
    step: (move) => `Now ${sayWrite(move, memory)}.`,
  };
}
