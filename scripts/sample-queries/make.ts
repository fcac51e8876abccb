// Writes datasets/sample-queries.jsonl. Run: node_modules/.bin/tsx scripts/sample-queries/make.ts
import { createRandom, packagePath, type Random, readYaml, writeJsonl } from "@detour/core";
import { z } from "zod";

const COPIES = { exact: 350, near: 350, junk: 100 };

const { slots, groups, junk } = await readYaml(
  packagePath("scripts", "sample-queries", "patterns.yaml"),
  z.object({
    slots: z.record(z.string(), z.string()),
    groups: z.record(z.string(), z.object({ rows: z.number(), patterns: z.array(z.string()) })),
    junk: z.array(z.string()),
  }),
);

function fill(pattern: string, random: Random): string {
  const used = new Set<string>();
  return pattern.replace(/\{(\w+)\}/g, (_, slot: string) => {
    const value = random.pick((slots[slot]?.split("|") ?? []).filter((one) => !used.has(one)));
    used.add(value);
    return value;
  });
}

const random = createRandom("sample-queries");
const originals = Object.values(groups).flatMap(({ rows, patterns }) =>
  Array.from({ length: rows }, (_, at) => fill(patterns[at % patterns.length] ?? "", random)),
);
const retypings = [
  (text: string) => text,
  (text: string) => text.toLowerCase(),
  (text: string) => `  ${text.toUpperCase()}!! `,
];
const rewordings = [
  (text: string) => (/\p{sc=Han}/u.test(text) ? `请问${text}` : `${text} please`),
  (text: string) => (/\p{sc=Han}/u.test(text) ? `${text}，谢谢` : `Hi, ${text}`),
  (text: string) => text.replace(/\b([a-z]{2})([a-z])([a-z])([a-z]{2})/, "$1$3$2$4"),
];
const texts = [
  ...originals,
  ...random.sample(originals, COPIES.exact).map((text) => random.pick(retypings)(text)),
  ...random.sample(originals, COPIES.near).map((text) => random.pick(rewordings)(text)),
  ...Array.from({ length: COPIES.junk }, () => random.pick(junk)),
];
await writeJsonl(
  packagePath("datasets", "sample-queries.jsonl"),
  random
    .shuffle(texts)
    .map((text, at) => ({ id: `sample-${at + 1}`, text, origin: "model-written" })),
);
