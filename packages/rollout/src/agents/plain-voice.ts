import { canonicalJson, isJsonObject, type JsonObject, sayList } from "@detour/core";
import { counted } from "@detour/evaluator";
import { isScalar, scalarsIn, wordsIn } from "@detour/guard";
import { type Shown, sayFields, sayValue } from "./read-records.ts";
import type { Recall } from "./recall.ts";
import type { Voice } from "./voice.ts";

const MAX_FIELDS = 4;
const MAX_CHOSEN = 8;
const MAX_CAUSES = 2;

/** Its fields, but for those that name it. */
const detailsOf = ({ fields, label, name }: Shown) =>
  Object.keys(fields).filter(
    (it) => ![name, label.replaceAll('"', "")].includes(String(fields[it])),
  );

const changedSince = (before: Shown, record: Shown) =>
  detailsOf(record).filter(
    (name) => canonicalJson(before.fields[name]) !== canonicalJson(record.fields[name]),
  );

/** With no limits to go by, it tells what has changed, and what the request or its writes speak of. */
export function plainVoice(query: string, recall: Recall): Voice {
  const asked = new Set(wordsIn(query).filter((word) => word.length > 3));

  function tell(record: Shown): string {
    const written = recall.writes.flatMap(({ call }) => scalarsIn(call.args).map(([, it]) => it));
    const isTelling = (name: string) =>
      wordsIn(name).some((word) => asked.has(word)) ||
      [record.fields[name]].flat().some((it) => it !== undefined && written.includes(it));
    const all = detailsOf(record);
    const names = (all.some(isTelling) ? all.filter(isTelling) : all).slice(0, MAX_FIELDS);
    return names.length > 0 ? `${sayFields(record, names)}.` : `${record.label} is listed.`;
  }

  function news(record: Shown): string[] {
    const before = recall.earlier.get(record.id);
    if (!before) return [tell(record)];
    const changed = changedSince(before, record).slice(0, MAX_FIELDS);
    return changed.length > 0 ? [`${sayFields(record, changed, before)}.`] : [];
  }

  function sayArguments(args: JsonObject): string[] {
    return Object.entries(args).flatMap(([field, value = null]) => {
      if (isJsonObject(value)) return sayArguments(value);
      const items = [value].flat();
      const said = items.every(isScalar) ? sayValue(items) : `of ${counted(items.length, "row")}`;
      const label = recall.labelOf(value);
      return `${wordsIn(field).join(" ")} ${said}${label?.startsWith('"') ? `, which is ${label}` : ""}`;
    });
  }

  function sayWrite({ call, error }: Recall["writes"][number]): string {
    const given = sayArguments(call.args).join("; ");
    const outcome = error
      ? `It gave the error ${sayValue(error)}, so I checked`
      : "It went through";
    return `I called ${call.tool}${given && ` (${given})`}. ${outcome}.`;
  }

  return {
    look: (next) =>
      `Things can change, so I look before ${next && next.purpose !== "report" ? next.call.tool : "I answer"}.`,
    found: (own) => own.flatMap(news),
    cause: (all) =>
      all
        .slice(0, MAX_CAUSES)
        .map(({ says, expected }) =>
          expected === undefined ? says : `${says} (I expected ${sayValue(expected)})`,
        )
        .join(", and "),
    broken: (own, cause) => [
      ...own.filter(({ label }) => !cause?.includes(label)).flatMap(news),
      `The plan is broken${cause ? `, as ${cause}` : ""}.`,
    ],
    weighed: (_passed, chosen) => chosen.slice(0, MAX_CHOSEN).map(tell),
    shortfall: () => [],
    step({ call }) {
      const labels = scalarsIn(call.args).flatMap(([, value]) => recall.labelOf(value) ?? []);
      return `Now ${call.tool}${labels.length > 0 ? ` for ${sayList([...new Set(labels)])}` : ""}.`;
    },
    account(own) {
      const made = recall.writes.map(sayWrite);
      const touched = own.filter((record) => {
        const before = recall.untouched.get(record.id);
        return (before ? changedSince(before, record) : detailsOf(record)).length > 0;
      });
      const seen = touched.length > 0 ? [`At my last look: ${touched.map(tell).join(" ")}`] : [];
      return made.length > 0 ? [...made, ...seen] : ["I have changed nothing."];
    },
  };
}
