import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Desk, FUTURES } from "@detour/core";
import { evaluate, seedTaskFile, verifySuite } from "@detour/workflows";
import { beforeAll, expect, it } from "vitest";
import { answerer, FAULTS } from "../support/careless-answerers.ts";
import { curated, fileWith, rowsIn } from "../support/curation-run.ts";
import { completion, modelServer } from "../support/model-server.ts";
import { freshFolder, runCli } from "../support/run-cli.ts";

const QUESTIONS = [
  "Will it rain in Lisbon tomorrow?",
  "成都后天天气怎么样",
  "Cheapest flight from Oslo to Rome on Saturday",
  "Which trains run to Vienna tomorrow?",
  "How far is Graz from Vienna?",
  "Where is the nearest pharmacy?",
  "Find the best rated hotel in Kyoto",
];
const BOOKING = "Book me a flight from Chicago to LA on March 9th, under 400 euros";
const ORDER = "Book a table for six at the Copper Pot";
const OTHERS = ["Which hotel in Bergen has a pool?"];

const linesOf = (texts: string[], time = (_: number) => "2027-03-04 08:30") => [
  "query\ttime\tplace",
  ...texts.map((text, at) => `${text}\t${time(at)}\tMunich`),
];
const logOf = (...log: Parameters<typeof linesOf>) => fileWith("log.tsv", linesOf(...log));

const out = mkdtempSync(join(tmpdir(), "detour-test-"));
const suite = join(out, "tasks.jsonl");
const pool = join(out, "pool", "pool.jsonl");

beforeAll(async () => {
  const log = join(out, "log.tsv");
  writeFileSync(log, linesOf([...QUESTIONS, BOOKING, ORDER, ...OTHERS]).join("\n"));
  await curated(log, { out: join(out, "pool") });
  expect(await seedTaskFile({ pool, out })).toMatchObject({
    questions: QUESTIONS.length,
    declines: 1,
    bookings: 1,
    unserved: OTHERS.length,
  });
  return () => rmSync(out, { recursive: true });
}, 60_000);

it("keeps each query's words, lists what seeds nothing, and is passed by the planner", async () => {
  const tasks = rowsIn(suite);
  const plain = tasks.filter(({ request }) => !request?.confirm);
  expect(new Set(plain.map(({ query }) => query))).toEqual(new Set([...QUESTIONS, BOOKING, ORDER]));
  expect(
    rowsIn(out, "unserved.jsonl")
      .map(({ text }) => text)
      .sort(),
  ).toEqual(OTHERS);
  const run = await evaluate({ suite, agent: "replanner", runs: 1 });
  expect(run).toMatchObject({ passed: tasks.length });
});

it("gives a booking its places, day and budget, and the user the rest", async () => {
  const tasks = rowsIn(suite).filter(({ kind }) => kind === "dynamic");
  expect(tasks.map(({ future }) => future)).toEqual(FUTURES);
  const [{ goal, time, state, user }] = tasks;
  expect(goal).toMatchObject({ from: "Chicago", to: "Los Angeles", budget: 400, hotel: false });
  const minutes = Object.values<{ departs: number }>(state.flights).map(({ departs }) => departs);
  const first = new Date(Date.parse(time.start) + 60_000 * Math.min(...minutes));
  expect(first.toLocaleDateString("sv", { timeZone: time.zone })).toBe("2027-03-09");
  expect(user.facts.map(({ topic }: { topic: string }) => topic)).toEqual([
    "who travels",
    "when to arrive",
    "the cost code",
  ]);
  const file = fileWith(
    "booked.jsonl",
    tasks.map((task) => JSON.stringify(task)),
  );
  expect(await verifySuite(file, {})).toMatchObject({ certified: tasks.length });
});

it("fails the answer that a biting change has undone, and no other", async () => {
  const sets = rowsIn(suite).filter(({ request }) => request?.confirm);
  const agent = answerer(sets, FAULTS["never looks again"]);
  const { byFuture } = await evaluate({ suite: sets, agent, runs: 1 });
  expect(byFuture).toMatchObject({
    calm: { passAt1: 1 },
    harmless: { passAt1: 1 },
    biting: { passAt1: 0 },
  });
});

it("takes any place of the sort that was asked for, from any tool, and none of another", async () => {
  const { summary } = await curated(logOf(["Find me a hotel in Kyoto"]));
  const passed = async (query: string) => {
    async function run({ call }: Desk) {
      const { result } = await call("map_search_ranking_list", { query, region: "Kyoto" });
      const facts = { place: JSON.parse(JSON.stringify(result)).lists.at(-1).items.at(-1).id };
      await call("report_done", { facts, message: "Try this one." });
    }
    return (await evaluate({ suite: summary.pool, agent: { name: "lists", run }, runs: 1 })).passed;
  };
  expect([await passed("hotel"), await passed("cafe")]).toEqual([1, 0]);
});

it("settles 3/4/2027 by its column or by a flag, and otherwise says that it cannot", async () => {
  const days = async (...times: string[]) => {
    const { pool } = await curated(logOf(QUESTIONS.slice(0, 2), (at) => times[at] ?? ""));
    return pool.find(({ id }) => id === "q1").grounding.time.start.slice(0, 10);
  };
  expect(await days("3/4/2027", "25/4/2027")).toBe("2027-04-03");
  expect(await days("3/4/2027", "2027-03-04")).toBe("2027-03-04");
  const folder = freshFolder();
  const args = [
    "curate",
    logOf(QUESTIONS.slice(0, 1), () => "3/4/2027"),
    "--size",
    "1",
    "--out",
    folder,
  ];
  const { stdout, stderr } = await runCli(args);
  expect(stderr).toMatch(/log.tsv:2: "3\/4\/2027" may have its day or its month first/);
  expect(stdout).toMatch(/the column "query", as utf-8[\s\S]*Drawn at random: 1 times, 0 places/);
  expect((await runCli([...args, "--date-order", "mdy"])).stdout).toContain("random: 0 times");
});

it("grounds a model's restatement, unless it has changed a place", async () => {
  const plain: Record<string, string> = {
    "My aunt Agda frets about the weather in Bergen tomorrow": "Weather in Bergen tomorrow",
    "My uncle Ugo frets about the weather in Turin tomorrow": "Weather in Milan tomorrow",
  };
  const { baseUrl } = await modelServer(({ body }) => {
    const lines = String(body.messages[1].content)
      .split("\n")
      .map((line) => JSON.parse(line));
    const label = { intent: "live-information.weather.forecast", difficulty: 1 };
    const answers = lines.map(({ n, query }) =>
      JSON.stringify({ n, ...label, plain: plain[query] }),
    );
    return completion({ content: answers.join("\n") });
  });
  const options = { annotator: { model: "m", baseUrl }, modelGrounding: true };
  const { pool } = await curated(logOf(Object.keys(plain)), options);
  expect(pool.flatMap(({ grounding }) => grounding.request?.parts ?? [])).toEqual([
    { kind: "weather", in: "Bergen", date: "2027-03-05" },
  ]);
});
