import { sum } from "@detour/core";
import type { CurationSummary, DropReason } from "@detour/curation";
import { z } from "zod";
import type { Block, Chart, Page } from "../page.ts";

type Step = CurationSummary["funnel"][number];
type Counts = Step["byIntent"];

/** Before the annotate stage, a pool's labels are null. */
export const poolLineSchema = z.object({
  id: z.string(),
  text: z.string(),
  intent: z.string().nullish(),
  difficulty: z.number().nullish(),
  count: z.number().optional(),
});

const REASONS = new Map<string, string>(
  Object.entries({
    unreadable: "The row could not be read. rejects.jsonl says why.",
    empty: "It has no text.",
    junk: "It has no words that ask for anything: a bare link, a placeholder or a held key.",
    "too-long": "It is far longer than a query.",
    "exact-duplicate": "Another query has the same words.",
    "near-duplicate": "Another query has nearly the same words, and asks for the same.",
    chatter: "It asks for nothing, such as thanks or a greeting.",
    "needs-context": "It makes no sense without earlier turns that cannot be joined to it.",
    "off-topic": "It fits no intent of the taxonomy.",
    "semantic-duplicate": "Another query means the same in other words.",
    "test-overlap": "It is too like a query of a test set.",
    outlier: "It is unlike the others of its intent, or its label is unsure.",
    "not-selected": "Nothing is wrong with it. The pool was filled with queries that differ more.",
  } satisfies Record<DropReason, string>),
);

const EXAMPLES_PER_INTENT = 2;
const whole = (count: number) => count.toLocaleString("en");
const byCount = (counts: Counts) => Object.entries(counts).sort(([, a], [, b]) => b - a);

/** How many queries each stage left, and how many went for each reason. */
function funnelCharts({ read, funnel, dropped }: CurationSummary): Chart[] {
  const left = funnel.map(({ stage, kept }): [string, number] => [stage, kept]);
  return [
    { kind: "counts", title: "Queries left after each stage", counts: [["read", read], ...left] },
    { kind: "counts", title: "Why the others were dropped", counts: byCount(dropped) },
  ];
}

/** Each reason in words, with examples. A duplicate comes with the query that it gave way to. */
function reasonSections({ dropped, examples, duplicates }: CurationSummary): Page["sections"] {
  return byCount(dropped).map(([reason, count], at) => {
    const facts = (examples?.[reason] ?? []).filter(Boolean).flatMap((text) => {
      const original = duplicates?.find((it) => it.reason === reason && it.text === text);
      const pair = original ? [{ label: "A duplicate of", text: original.of }] : [];
      return [{ label: "Dropped", text }, ...pair];
    });
    return {
      heading: at === 0 ? "What was dropped" : undefined,
      subheading: `${reason}: ${whole(count)}`,
      parts: [REASONS.get(reason) ?? "", { kind: "facts", facts }],
    };
  });
}

/** Intents added up by their first two levels. */
function byBranch(byIntent: Counts): Counts {
  const branches = new Map<string, number>();
  for (const [intent, count] of Object.entries(byIntent)) {
    const branch = intent.split(".", 2).join(".");
    branches.set(branch, (branches.get(branch) ?? 0) + count);
  }
  return Object.fromEntries(branches);
}

function distributions(first: Step, last: Step, { map = [] }: CurationSummary): (Block | Chart)[] {
  const share = (counts: Counts, name: string) =>
    (counts[name] ?? 0) / (sum(Object.values(counts)) || 1);
  const shares = (title: string, names: string[], before: Counts, after: Counts): Chart => ({
    kind: "shares",
    title,
    series: ["labelled", "pool"],
    shares: names.map((name) => [name, share(before, name), share(after, name)]),
  });
  const [before, after] = [byBranch(first.byIntent), byBranch(last.byIntent)];
  const difficulties = Object.keys({ ...first.byDifficulty, ...last.byDifficulty });
  const intents = byCount(first.byIntent).map(([intent, count]) => {
    const examples = map.filter((point) => point.intent === intent).slice(0, EXAMPLES_PER_INTENT);
    return [
      intent,
      whole(count),
      whole(last.byIntent[intent] ?? 0),
      examples.map(({ text }) => text).join(" · "),
    ];
  });
  return [
    `The ${whole(first.kept)} distinct queries that were labelled as on topic, and the pool.`,
    shares(
      "By intent",
      byCount(before).map(([name]) => name),
      before,
      after,
    ),
    shares(
      "By difficulty (-1: the tools cannot do it; 0: it needs none)",
      difficulties.sort(),
      first.byDifficulty,
      last.byDifficulty,
    ),
    [["intent", "labelled", "pool", map.length > 0 ? "from the pool" : ""], ...intents],
  ];
}

function poolMap({ map = [], kept }: CurationSummary): Chart {
  const shown = map.length < kept ? `A random ${whole(map.length)} of its queries` : "Its queries";
  return {
    kind: "map",
    title: `${shown}, with like ones close together. Point at one to read it.`,
    points: map.map(({ x, y, text, intent }) => {
      const levels = intent.split(".");
      const name = levels.at(-1) === "other" ? "" : (levels.at(-1) ?? "");
      return { x, y, group: levels[0] ?? "", name, note: `${text}\n${intent}` };
    }),
  };
}

/** The overview of `curate`. All that it shows is in `summary.json`. */
export function curationPage(summary: CurationSummary): Page {
  const { read, kept, funnel, annotator, encoder, map } = summary;
  const after = (name: Step["stage"]) => funnel.find(({ stage }) => stage === name);
  const [labelled, last] = [after("annotate"), funnel.at(-1)];
  const used = [labelled && `Labels: ${annotator}.`, after("semantic") && `Vectors: ${encoder}.`];
  const sections: Page["sections"] = [
    { parts: [used.filter(Boolean).join("\n"), ...funnelCharts(summary)] },
    ...reasonSections(summary),
  ];
  if (map?.length) sections.push({ heading: "Map of the pool", parts: [poolMap(summary)] });
  if (labelled?.kept && last) {
    sections.push({ heading: "Before and after", parts: distributions(labelled, last, summary) });
  }
  return { title: `Curation: ${whole(kept)} queries kept of ${whole(read)}`, sections };
}
