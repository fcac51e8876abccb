import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Model } from "detour/models";
import { expect, test } from "vitest";
import { environment, kilnReply, type Script } from "../support/kiln-model.ts";
import { freshFolder } from "../support/run-cli.ts";
import { run } from "../support/synthesis-faults.ts";

const RENAMED = [
  ["firing", "bake"],
  ["Firing", "Bake"],
  ["shelves", "trays"],
  ["potter", "baker"],
  ["studio", "bakery"],
];
const forOvens = (text: string) =>
  RENAMED.reduce((renamed, [from, to]) => renamed.replaceAll(from, to), text);

const script: Script = {
  "Group requests": () => ({
    groups: ["kilns", "ovens"].map((name, at) => ({ name, about: name, requests: [at + 1] })),
  }),
};

/** Writes `ovens` as a renamed `kilns`, and answers for `kilns` only after `wait`. */
function copyingModel(asked: string[], wait: () => Promise<void>, onCopy = () => {}): Model {
  return {
    name: "scripted",
    async complete({ messages }) {
      const prompt = messages[0]?.content ?? "";
      const isCopy = /system(: | is `)ovens/.test(prompt);
      if (prompt.includes("The system is `kilns`")) await wait();
      asked.push(`${prompt.split("\n")[0]}${isCopy ? " for ovens" : ""}`);
      const content = kilnReply(messages, script);
      if (isCopy && content !== environment()) onCopy();
      return { message: { content: isCopy ? forOvens(content) : content } };
    },
  };
}

const runWith = (model: Model, folder: string) => run(2, {}, ["medium"], 0, 2, { model, folder });

test("a renamed copy is dropped before its tasks are paid for, though it was written first", async () => {
  const asked: string[] = [];
  let release = () => {};
  const copied = new Promise<void>((resolve) => {
    release = resolve;
  });
  const folder = freshFolder();
  const result = await runWith(
    copyingModel(asked, () => copied, release),
    folder,
  );
  expect(result.stages.find(({ stage }) => stage === "compare")).toMatchObject({
    entered: 2,
    kept: 1,
    reasons: { "it is a near-copy of another domain": 1 },
  });
  expect(result.findings).toMatchObject([
    { item: "ovens", detail: expect.stringContaining("100% of shapes with kilns") },
  ]);
  expect(readdirSync(join(folder, "domains"))).toEqual(["kilns"]);
  expect(result.tasks).toMatchObject([{ domain: { name: "kilns" } }]);
  expect(asked.filter((title) => title.endsWith("for ovens"))).toEqual([
    "# Write an environment for ovens",
    "# Write test calls for ovens",
  ]);
});

test("a domain waits for an unfinished one before it, and a resume ends as one start does", async () => {
  const asked: string[] = [];
  const folder = freshFolder();
  const down = copyingModel(asked, () => Promise.reject(new Error("the server is down")));
  const first = await runWith(down, folder);
  expect(first.domains).toEqual([]);
  expect(first.findings).toMatchObject([
    { item: "kilns", stage: "environment", result: "unfinished" },
    { item: "ovens", stage: "compare", result: "unfinished" },
  ]);

  const up = (log: string[]) => copyingModel(log, async () => {});
  const resumed = await runWith(up(asked), folder);
  expect(resumed).toEqual(await runWith(up([]), freshFolder()));
  expect(asked).toHaveLength(resumed.calls);
  expect(readdirSync(join(folder, "domains"))).toEqual(["kilns"]);
});
