import { isJoint, type Json, keeps, type Limit, sayList, sum } from "@detour/core";
import type { Shown } from "./read-records.ts";
import type { Voice } from "./voice.ts";

/** Of a longer list, only what is chosen is weighed aloud. */
const MAX_WEIGHED = 8;

const verdictOf = (holds: boolean) => (holds ? "fine" : "fails");

/** Each value beside its limit. The value comes first, as in the result, which a small model finds far easier. */
function weigh({ id, fields }: Shown, limits: readonly Limit[], isChosen?: boolean): string {
  const clauses = limits
    .filter((limit) => !isJoint(limit) && limit.field in fields)
    .map((limit) => {
      const { field, is, value } = limit;
      return `${field} ${fields[field]}, ${is} ${value}, ${verdictOf(keeps(limit, [fields[field]]))}`;
    });
  // A record that keeps every limit of its own may still be left out.
  if (isChosen !== undefined && clauses.every((clause) => clause.endsWith(verdictOf(true)))) {
    const use = isChosen ? "needed" : "passed over";
    for (const { field } of limits.filter((limit) => isJoint(limit) && limit.field in fields))
      clauses.push(`${field} ${[fields[field]].flat().join(" to ")}, ${use}`);
  }
  return clauses.length > 0 ? `${id}: ${clauses.join("; ")}.` : "";
}

/** Each limit on some records together, beside their values. */
function weighJointly(records: readonly Shown[], limits: readonly Limit[]): string[] {
  return limits.filter(isJoint).flatMap((limit) => {
    const values = records.flatMap(({ fields }) =>
      limit.field in fields ? [fields[limit.field]] : [],
    );
    const say = (value: Json | undefined) =>
      [value].flat().join(limit.is === "must lead" ? " to " : " and ");
    const total = typeof limit.value === "number" ? ` makes ${sum(values.map(Number))}` : "";
    const found = `${values.map(say).join(" and ")}${total}`;
    return values.length > 0
      ? `Together: ${limit.field} ${found}, ${limit.is} ${say(limit.value)}, ${verdictOf(keeps(limit, values))}.`
      : [];
  });
}

/** Sets each value beside its limit. Its words are few, so that a tiny policy can learn them. */
export function limitsVoice(limits: readonly Limit[]): Voice {
  const found = (own: readonly Shown[]) => [
    ...own.map((it) => weigh(it, limits)),
    ...weighJointly(own, limits),
  ];
  return {
    look: () => "Things can change, so I look.",
    found,
    cause: ([first]) => first?.says,
    broken: (own) => [...found(own), "The plan is broken."],
    weighed: (passed, chosen) =>
      (passed.length <= MAX_WEIGHED ? passed : chosen).map((it) =>
        weigh(it, limits, chosen.includes(it)),
      ),
    shortfall(all) {
      const own = limits.filter((limit) => !isJoint(limit));
      const left = all.filter(({ fields }) => own.every((it) => keeps(it, [fields[it.field]])));
      const names = sayList(left.map(({ id }) => id));
      return left.length > 0 ? [`That leaves only ${names}, which cannot do the whole job.`] : [];
    },
    step: ({ purpose, about }) =>
      about.length > 0
        ? `Now for ${sayList(about)}.`
        : `Now the ${purpose === "commit" ? "final" : "next"} step.`,
    account: found,
  };
}
