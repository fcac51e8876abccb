import type { SeedQuery } from "@detour/core";
import { expect, test } from "vitest";
import { Writer } from "../model/writer.ts";
import { chooseGroups } from "./choose-groups.ts";
import { type Group, groupQueries } from "./group-queries.ts";

type Answer = [name: string, about: string, texts: string[]][];

/** Has a model give these groups for their queries. */
async function grouped(answer: Answer, earlier: Group[] = []) {
  const texts = answer.flatMap(([, , own]) => own);
  const queries = texts.map((text, row): SeedQuery => ({ id: text, text, file: "q.txt", row }));
  const reply = answer.map(([name, about, own]) => ({
    name,
    about,
    requests: own.map((text) => texts.indexOf(text) + 1),
  }));
  let prompt = "";
  const calls: ConstructorParameters<typeof Writer>[0] = {
    async ask({ stage, messages }) {
      prompt = messages[0]?.content ?? "";
      return { format: 1, stage, writtenBy: "m", text: JSON.stringify({ groups: reply }) };
    },
  };
  const writer = new Writer(calls, { item: "batch", seed: "1", repairs: 0 });
  return { groups: await groupQueries(queries, earlier, writer), prompt };
}

test("of thousands of groups, the prompt shows a hundred, with those that its queries need", async () => {
  const filler = (from: number): Answer =>
    Array.from({ length: 1_000 }, (_, at) => [
      `shop-${from + at}`,
      "A shop. ".repeat(from + at < 100 ? 60 : 1),
      [`can you book me a thing at shop ${from + at}`],
    ]);
  const { groups: earlier } = await grouped([
    ...filler(0),
    ["ferries", "Sells crossings.", ["two seats on the boat"]],
    ["takeaway", "Delivers meals.", ["我要点外卖"]],
    ["kilns", "Lets shelves.", ["fire my bowls"]],
    ...filler(1_000),
  ]);
  const { groups, prompt } = await grouped(
    [
      ["ferries", "Boats.", ["can you book me a ferry"]],
      ["takeaway", "Meals.", ["外卖到了吗"]],
      ["kilns", "Pots.", ["glaze this vase"]],
    ],
    earlier,
  );
  expect(prompt.match(/^- [\w-]+: /gm)).toHaveLength(100);
  expect(prompt.length).toBeLessThan(25_000);
  expect(prompt).toContain("- ferries: Sells crossings.");
  expect(prompt).toContain("- takeaway: Delivers meals.");
  expect(prompt).not.toContain("- kilns:");
  expect(groups).toHaveLength(earlier.length);
  expect(groups.find(({ name }) => name === "kilns")?.queries).toHaveLength(2);
});

test("a small group of another kind is chosen before a large one that is like the first", async () => {
  const { groups } = await grouped([
    ["ferries", "Sells crossings.", ["a boat to Skye"]],
    ["table-holds", "Holds tables at restaurants.", ["hold a table", "a table at eight"]],
    ["tables", "Books restaurant tables.", ["a table for two", "book a table", "dinner at six"]],
  ]);
  const chosen = (most: number) => chooseGroups(groups, most).map(({ name }) => name);
  expect(chosen(2)).toEqual(["tables", "ferries"]);
  expect(chosen(9)).toEqual(["tables", "ferries", "table-holds"]);
});
