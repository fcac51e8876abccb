import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { intentNames, readPool, readTaxonomy } from "@detour/curation";
import { expect, it } from "vitest";
import { curated, filesIn, fileWith, rowsIn, SAMPLE } from "../support/curation-run.ts";
import { CLI, freshFolder, runCli } from "../support/run-cli.ts";

const raw = rowsIn(SAMPLE);
const texts: string[] = raw
  .slice(0, 600)
  .map(({ text }) => text)
  .filter((text) => text.trim());
const FLIGHT = "Find a cheap flight from Oslo to Rome for Friday morning";

it("accounts for every row of the sample, and traces each to its line", async () => {
  const { out, summary, dropped } = await curated(SAMPLE, { size: 1000 });
  const pool = await readPool(out);
  expect(summary).toMatchObject({ read: raw.length, kept: 1000 });
  expect([...pool, ...dropped].map(({ id }) => id).sort()).toEqual(raw.map(({ id }) => id).sort());
  for (const { id, source } of [...pool, ...dropped]) expect(raw[source.row - 1].id).toBe(id);
  for (const [reason, count] of Object.entries(summary.dropped)) {
    expect(dropped.filter((row) => row.reason === reason)).toHaveLength(count);
  }
  for (const { match } of dropped.filter(({ reason }) => reason.endsWith("duplicate"))) {
    expect(raw[match.source.row - 1].id).toBe(match.id);
  }
  const intents = new Set(pool.map(({ intent }) => intent));
  expect(intents.size).toBeGreaterThan(25);
  expect(intentNames(await readTaxonomy())).toEqual(expect.arrayContaining([...intents]));
  expect(new Set(pool.map(({ difficulty }) => difficulty))).toEqual(
    new Set([-1, 0, 1, 2, 3, 4, 5]),
  );
  const map = summary.map ?? [];
  const nearest = map.slice(0, 200).map((point) => {
    const gap = ({ x, y, id }: typeof point) =>
      id === point.id ? 1e9 : Math.hypot(x - point.x, y - point.y);
    return (
      map.reduce((best, other) => (gap(other) < gap(best) ? other : best)).intent === point.intent
    );
  });
  expect(map.map(({ id }) => id)).toEqual(pool.map(({ id }) => id));
  expect(nearest.filter(Boolean).length).toBeGreaterThan(100);
  for (const text of Object.values(filesIn(out))) expect(text).not.toMatch(/@example|7946 0958/);
});

it("takes no rows, one row, and nothing but copies", async () => {
  expect((await curated([])).summary).toMatchObject({ read: 0, kept: 0 });
  expect((await curated([FLIGHT])).pool).toMatchObject([{ id: "q1", count: 1 }]);
  const { pool, dropped } = await curated(Array(9).fill(FLIGHT));
  expect(pool).toMatchObject([{ text: FLIGHT, count: 9 }]);
  expect(dropped.map(({ match }) => match.id)).toEqual(Array(8).fill("q1"));
});

it("gives each row an id of its own, where files repeat one", async () => {
  const rows = texts.map((text, at) => JSON.stringify({ id: at === 0 ? "q601" : `r${at}`, text }));
  const files = [fileWith("a.jsonl", rows), fileWith("b.txt", texts), fileWith("c.jsonl", rows)];
  const { pool, dropped } = await curated([], { files, until: "clean" });
  const ids = [...pool, ...dropped].map(({ id }) => id);
  expect(new Set(ids).size).toBe(3 * texts.length);
  expect(ids).toEqual(expect.arrayContaining(["r1", "q601~601", `r1~${2 * texts.length + 2}`]));
});

it("gives the same pool from any form of the same rows", async () => {
  const forms = [
    fileWith("a.txt", texts),
    fileWith("a.json", [JSON.stringify(texts)]),
    fileWith("a.csv", ["N;QUERY", ...texts.map((text) => `0;"${text.replaceAll('"', '""')}"`)]),
  ];
  const pools = [];
  for (const file of forms)
    pools.push((await curated(file)).pool.map(({ source: _, ...row }) => row));
  expect(pools[0]).toHaveLength(100);
  expect(pools).toEqual([pools[0], pools[0], pools[0]]);
});

it("gives the same files on worker threads, and the same lexical survivors in shards", async () => {
  const file = fileWith("a.txt", [...texts, ...texts.slice(0, 50)]);
  const one = await curated(file, { partRows: 100, threads: 1 });
  const two = await curated(file, { partRows: 100, threads: 2 });
  expect([two.pool, two.dropped]).toEqual([one.pool, one.dropped]);
  const survivors = async (partRows: number) =>
    (await curated(file, { partRows, threads: 1, until: "lexical" })).pool
      .map(({ id, count }) => `${id} ${count}`)
      .sort();
  expect(await survivors(100)).toEqual(await survivors(50_000));
});

it("resumes inside a stage, and redoes only the part that was cut off", async () => {
  const file = fileWith("a.txt", texts);
  const options = { partRows: 100, threads: 1 };
  const { out } = await curated(file, { ...options, until: "annotate" });
  const part = (name: string) => join(out, "stages/annotate", `annotate-${name}`);
  rmSync(part("00001.json"));
  writeFileSync(part("00001.kept.tsv"), '{"id":"cut of');
  const finishedAt = statSync(part("00000.kept.tsv")).mtimeMs;
  const resumed = await curated(file, { ...options, out });
  expect(statSync(part("00000.kept.tsv")).mtimeMs).toBe(finishedAt);
  expect(resumed.pool).toEqual((await curated(file, options)).pool);
});

it("refuses to resume with another size or a changed file", async () => {
  const file = fileWith("a.txt", [FLIGHT]);
  const { out } = await curated(file, { until: "clean" });
  await expect(readPool(out)).rejects.toThrow(/as far as the annotate stage/);
  await expect(curated(file, { out, size: 5 })).rejects.toThrow(/size was 100 and is now 5/);
  writeFileSync(file, "another query");
  await expect(curated(file, { out })).rejects.toThrow(/contents/);
});

it.each([undefined, 2])("refuses a folder of rules %s, and leaves it whole", async (rules) => {
  const file = fileWith("a.txt", [FLIGHT]);
  const { out } = await curated(file);
  const manifest = JSON.parse(readFileSync(join(out, "run.json"), "utf8"));
  manifest.settings.rules = rules;
  writeFileSync(join(out, "run.json"), JSON.stringify(manifest));
  const before = filesIn(out);
  await expect(curated(file, { out })).rejects.toThrow(/out: was started with .*rules was/);
  expect(filesIn(out)).toEqual(before);
  expect(await readPool(out)).toMatchObject([{ text: FLIGHT }]);
});

it("keeps out what is close to a test set, and takes difficulties from probes", async () => {
  const exclude = [fileWith("test.jsonl", [JSON.stringify({ query: `${FLIGHT}, thanks` })])];
  const probes = fileWith("probes.jsonl", [
    '{"id":"q2","meanReward":0}',
    '{"id":"q3","meanReward":0}',
  ]);
  const { pool, dropped } = await curated([FLIGHT, "weather in Riga", "which adapter for Malta"], {
    exclude,
    probes,
  });
  expect(dropped).toMatchObject([{ id: "q1", reason: "test-overlap", detail: `${exclude[0]}:1` }]);
  expect(Object.fromEntries(pool.map(({ id, difficulty }) => [id, difficulty]))).toEqual({
    q2: 5,
    q3: 0,
  });
});

it("labels a query by its own words, and not by the marks of redaction", async () => {
  const { pool } = await curated(["Book a flight to Rome with 4111 1111 1111 1111, a@example.com"]);
  expect(pool).toMatchObject([{ intent: "planning.bookings.flight" }]);
});

it("follows a taxonomy of the user's own", async () => {
  const taxonomy = fileWith("taxonomy.yaml", [
    "format: 1",
    "intents: { shop: { orders: { refund: { description: Money back, difficulty: 3, keywords: refund, examples: [refund my order, I want a refund] } } } }",
    "other: { examples: [find a flight] }",
  ]);
  const { pool } = await curated([FLIGHT, "where is the refund for my order"], { taxonomy });
  expect(pool).toMatchObject([{ id: "q2", intent: "shop.orders.refund", difficulty: 3 }]);
  await expect(curated([FLIGHT], { taxonomy, intentWeights: { planning: 2 } })).rejects.toThrow(
    /no node "planning"/,
  );
});

it("stops at too many bad rows, lists them, and takes the same folder once told to go on", async () => {
  const file = fileWith("a.jsonl", [JSON.stringify({ text: FLIGHT }), ...Array(20).fill("{oops")]);
  const out = join(freshFolder(), "out");
  const args = ["curate", file, "--size", "1", "--out", out, "--json"];
  const stopped = await runCli(args);
  expect(stopped.code).toBe(2);
  expect(stopped.stderr).toContain(`20 of 21 rows cannot be read (${file}:2: not valid JSON)`);
  expect(rowsIn(out, "rejects.jsonl").at(-1)).toMatchObject({ file, row: 21 });
  const { stdout } = await runCli([...args, "--max-reject-share", "1"]);
  expect(JSON.parse(stdout)).toMatchObject({ read: 21, kept: 1, dropped: { unreadable: 20 } });
});

it("reports the funnel, the shares and a map, with queries as text", async () => {
  const file = fileWith("a.txt", [
    `${FLIGHT} <script>alert(1)</script>`,
    "weather in Riga",
    "asdf",
  ]);
  const out = join(freshFolder(), "out");
  await runCli(["curate", file, "--size", "2", "--out", out]);
  const html = readFileSync(join(out, "report.html"), "utf8");
  expect(html).toContain("2 queries kept of 3");
  expect(html.match(/<figure class="(counts|map|shares)"/g)).toHaveLength(5);
  expect(html).toMatch(/<circle[^>]*><title>weather in Riga/);
  expect(html).not.toContain("<script>alert");
});

it("reads standard input, and resumes only on the same rows", () => {
  const args = [CLI, "curate", "-", "--size", "1", "--until", "lexical", "--out", freshFolder()];
  const run = (input: string) => spawnSync(process.execPath, args, { input, encoding: "utf8" });
  expect(run(`${FLIGHT}\n${FLIGHT}`).stdout).toMatch(
    /2 {2}read\n +-1 {2}exact-duplicate\n +1 {2}kept/,
  );
  expect(run(FLIGHT)).toMatchObject({ status: 2, stderr: expect.stringContaining("other rows") });
  expect(run(`${FLIGHT}\n${FLIGHT}`).stderr).toContain("1 of 1 parts already done");
});
