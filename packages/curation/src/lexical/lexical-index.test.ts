import fc from "fast-check";
import { expect, it } from "vitest";
import { LexicalIndex } from "./lexical-index.ts";
import { outlineOf, sameRequest, wordingOf } from "./same-request.ts";

function matchOf(first: string, second: string) {
  const index = new LexicalIndex(0.7);
  index.matchOrAdd({ text: first });
  return index.matchOrAdd({ text: second });
}

const english = (middle: string) =>
  `Could you look for a comfortable connection ${middle} early next week, with luggage included in the fare`;
const chinese = (middle: string) =>
  `麻烦查询下周一早上${middle}的高铁车次，最好是靠窗的座位并且可以免费改签`;

it.each([
  ["from Paris to Rome", "from Rome to Paris"],
  ["from Paris", "to Paris"],
  ["Paris -> Rome", "Paris <- Rome"],
  ["to iceland", "to ireland"],
  ["serving Austin", "serving Austen"],
  ["to York", "to New York"],
  ["to Salem OK", "to Salem HI"],
  ["for two adults", "for six adults"],
  ["with eight seats", "with eighty seats"],
  ["under 1.5 hours", "under 15 hours"],
  ["under $100", "under €100"],
  ["at 5 am", "at 5"],
  ["that is direct", "that is not direct"],
  ["that I can change", "that I can't change"],
  ["with a stop", "without a stop"],
])("keeps both long English queries with %s and %s", (a, b) => {
  expect(matchOf(english(a), english(b))).toBeUndefined();
});

it.each([
  ["从北京到上海", "从上海到北京"],
  ["去南京", "去南宁"],
  ["两个人", "六个人"],
  ["经过天津", "不经过天津"],
])("keeps both long Chinese queries with %s and %s", (a, b) => {
  expect(matchOf(chinese(a), chinese(b))).toBeUndefined();
});

it.each([
  [english("to Rome"), `Hi, ${english("to Rome")} please`],
  [english("to Rome"), english("to Rome").replace("comfortable", "confortable")],
  [english("to Lisbon"), english("to Libson")],
  [chinese("去南京"), `你好，${chinese("去南京")}，谢谢`],
  ["weather in Oslo tomorrow", "weather in Oslo tomorow"],
])("finds that %s is nearly %s", (a, b) => {
  expect(matchOf(a, b)).toMatchObject({ item: { text: a }, exact: false });
});

it("ignores case and punctuation, and never merges different short texts", () => {
  expect(matchOf("Taxi, now!", "taxi now")?.exact).toBe(true);
  for (const [a, b] of [
    ["go", "no"],
    ["北京", "上海"],
    ["hi", "ok"],
    ["طقس", "قطار"],
  ]) {
    expect(matchOf(a, b)).toBeUndefined();
  }
});

it("gives one outline, and so one shard, to any two queries with the same request", () => {
  const word = fc.constantFrom(
    "please",
    "hi",
    "hotel",
    "hotle",
    "hotels",
    "to",
    "5",
    "a",
    "帮我",
    "帮，我",
    "去",
  );
  const query = fc.array(word, { maxLength: 3 }).map((words) => wordingOf(words.join(" ")));
  const agree = fc.property(query, query, (a, b) => {
    fc.pre(a.folded === b.folded || sameRequest(a, b));
    expect(outlineOf(a)).toBe(outlineOf(b));
  });
  fc.assert(agree, { seed: 1, numRuns: 300 });
});
