import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { importDomains, verifySuite } from "@detour/workflows";
import { evaluate } from "detour";
import { expect, test } from "vitest";
import { freshFolder } from "../support/run-cli.ts";
import { hasCorpus, REPLIES, runStored, seedRows } from "../support/stored-synthesis.ts";

const wordsOf = (text: string) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

test("a model's stored replies turn real utterances into three domains of certified tasks", async ({
  skip,
}) => {
  skip(!hasCorpus, "the corpus of real utterances is not beside the checkout");
  const summary = await runStored(freshFolder());
  expect(summary.unfinished).toBeUndefined();
  expect(Object.keys(summary.byDomain)).toHaveLength(3);
  const yields = summary.stages.map(({ stage, kept, entered }) => `${stage} ${kept}/${entered}`);
  expect(yields.join(", ")).toMatchInlineSnapshot(
    `"filter 17/23, group 17/17, environment 3/3, validate 3/3, compare 3/3, conflicts 3/3, blueprint 9/9, inject 9/9, plan 9/9, check 9/9, audit 9/9, certify 9/9"`,
  );

  const suite = join(summary.folder, "tasks.jsonl");
  const domains = await importDomains([summary.folder]);
  expect(await verifySuite(suite, { domains })).toMatchObject({ certified: summary.tasks });
  const idle = await evaluate({ suite, domains, agent: "idle", runs: 1 });
  expect(idle).toMatchObject({ failed: summary.tasks, passed: 0, errored: 0 });

  const files = readdirSync(REPLIES).filter((name) => name.endsWith(".json"));
  expect([files.length, summary.calls]).toEqual([56, 56]);
  const stored = wordsOf(files.map((name) => readFileSync(join(REPLIES, name), "utf8")).join(""));
  const quoted = (await seedRows()).filter(({ text }) => stored.includes(wordsOf(text)));
  expect(quoted).toEqual([]);
});
