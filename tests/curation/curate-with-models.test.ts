import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { intentNames, readTaxonomy } from "@detour/curation";
import { expect, it, onTestFinished, vi } from "vitest";
import { curated, filesIn, fileWith, rowsIn } from "../support/curation-run.ts";
import { completion, modelServer, type Received } from "../support/model-server.ts";
import { freshFolder, ROOT, runCli } from "../support/run-cli.ts";

const numbered = (count: number, write: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => write(n));

/** Answers as a model would: in a fence, with `intentOf` for each query. */
function labelling(intentOf: (query: string) => string) {
  return ({ body }: Received) => {
    const queries = String(body.messages[1].content)
      .split("\n")
      .map((line) => JSON.parse(line));
    const lines = queries.map(({ n, query }) =>
      JSON.stringify({ n, intent: intentOf(query), constraints: ["time", "mood"], difficulty: 4 }),
    );
    return completion({ content: `Here:\n\`\`\`json\n${lines.join("\n")}\n\`\`\`` });
  };
}

it("learns from a model's labels, within budget, with redacted text, and pays once", async () => {
  const server = await modelServer(
    labelling((query) => (query.includes("tuktuk") ? "planning.bookings.ride" : "other")),
  );
  const file = fileWith("a.txt", [
    ...numbered(100, (n) => `tuktuk wanted, stand ${n}, ana@example.com`),
    ...numbered(100, (n) => `solve puzzle ${n}`),
  ]);
  expect((await curated(file, { until: "annotate" })).pool).toEqual([]);
  const options = {
    annotator: { model: "m", baseUrl: server.baseUrl },
    labelBudget: 40,
    until: "annotate" as const,
  };
  const { pool, out } = await curated(file, options);
  expect(pool.map(({ intent }) => intent)).toEqual(Array(100).fill("planning.bookings.ride"));
  expect(pool).toContainEqual(expect.objectContaining({ difficulty: 4, constraints: ["time"] }));
  expect(JSON.stringify(server.requests)).not.toContain("ana@");
  await curated(file, { ...options, out });
  expect(server.requests).toHaveLength(2);
});

it("keeps what is secret in any field out of every file, warning and request", async () => {
  const label = labelling(() => "planning.bookings.flight");
  const server = await modelServer((request) => {
    const { input } = request.body;
    if (!Array.isArray(input)) return label(request);
    return { body: { data: input.map((_, index) => ({ index, embedding: [1, index, 0] })) } };
  });
  vi.stubEnv("RAIL_API_KEY", "zq-from-the-environment");
  onTestFinished(() => void vi.unstubAllEnvs());
  const turns = ["Fly me to Oslo, password: zqtulip", "What about Friday?"];
  const rows = [
    { id: "zq@example.com", messages: turns.map((content) => ({ role: "user", content })) },
    {
      id: "zq2@example.com",
      text: "Fly to Riga with zq-from-the-environment",
      time: "zq@example.com",
    },
    { id: "2025550143-1", text: "Fly to Bern", place: `${"x ".repeat(96)}zq@example.com` },
    { id: "T1234567", text: `${" ".repeat(7990)}mail zq@example.com` },
    {
      id: "4111111111111111110",
      text: "Fly to Pisa, sk-proj-zqtulip0123456789abcdef, refund to gb82west12345698765432",
    },
  ];
  const file = fileWith("a.jsonl", [...rows.map((row) => JSON.stringify(row)), '{"zq@example.com']);
  const [out, cache] = [freshFolder(), freshFolder()];
  const { stdout, stderr, code } = await runCli([
    ...["curate", file, "--size", "9", "--out", out, "--cache", cache],
    ...["--model", "m", "--base-url", server.baseUrl],
    ...["--encoder", "e", "--encoder-url", server.baseUrl],
  ]);
  expect(code).toBe(0);
  const all = JSON.stringify([filesIn(out), filesIn(cache), server.requests, stdout, stderr]);
  expect(all).not.toMatch(/zq(tulip|2?@|-from)|2025550143|12345698/);
  const stored = [...rowsIn(out, "pool.jsonl"), ...rowsIn(out, "dropped.jsonl")];
  expect(stored.map(({ id }) => id).sort()).toEqual([
    "4111111111111111110",
    "T1234567",
    "q7",
    ...numbered(4, (n) => `redacted-${n + 1}`),
  ]);
  await expect(curated(fileWith("a.csv", ["1,ask zq@example.com"]))).rejects.toThrow("ask [email]");
});

it("stops when the model's labels are of no use", async () => {
  const { baseUrl } = await modelServer(labelling(() => "made.up.intent"));
  await expect(curated(["a taxi now"], { annotator: { model: "m", baseUrl } })).rejects.toThrow(
    /usable labels for 0 of 1/,
  );
});

it("proposes leaves for the spare bucket that a model names, in a taxonomy that can be used", async () => {
  const { baseUrl } = await modelServer(
    labelling((query) => (query.includes("puzzle") ? "other" : "planning.bookings.other")),
  );
  const file = fileWith("a.txt", [
    ...numbered(30, (n) => `book a cruise for ${n} days`),
    ...numbered(15, (n) => `book a gondola at ${n}`),
    ...numbered(30, (n) => `solve puzzle ${n}`),
  ]);
  const { out } = await curated(file, {
    annotator: { model: "m", baseUrl },
    propose: true,
    until: "annotate",
  });
  const taxonomy = join(out, "taxonomy.proposed.yaml");
  const known = intentNames(await readTaxonomy());
  const added = intentNames(await readTaxonomy(taxonomy)).filter((name) => !known.includes(name));
  expect(added).toEqual(
    expect.arrayContaining(["planning.bookings.cruise", "planning.bookings.gondola"]),
  );
  expect((await curated(["any cruise in May"], { taxonomy })).pool).toMatchObject([
    { intent: "planning.bookings.cruise" },
  ]);
});

it("finds topics in the top-level other with no model, but none that is listed as off topic", async () => {
  const file = fileWith("a.txt", [
    ...numbered(60, (n) => `gondola ${n}`),
    ...numbered(20, (n) => `${n} snorkel goggles`),
    ...numbered(40, (n) => `play music by zappa ${n}`),
    ...numbered(20, (n) => `weather in Oslo on day ${n}`),
  ]);
  const { out, pool } = await curated(file, { propose: true, until: "annotate" });
  const taxonomy = join(out, "taxonomy.proposed.yaml");
  expect(readFileSync(taxonomy, "utf8")).toMatch(/^# 2 proposed leaves; the tree has settled/);
  expect(pool).toHaveLength(20);
  const again = await curated(file, { taxonomy, until: "annotate" });
  expect(again.summary.funnel.at(-1)?.byIntent).toMatchObject({
    "proposed.topics.gondola": 60,
    "proposed.topics.snorkel": 20,
  });
});

it("merges by a server's embeddings within an intent only, and caches them across runs", async () => {
  const server = await modelServer(({ body }) => {
    const data = (body.input as string[]).map((text, index) => ({
      index,
      embedding: text.includes("Rome") ? [1, 0, 0] : [0, 1, 0],
    }));
    return { body: { data: data.reverse() } };
  });
  const texts = [
    "a flight to Rome",
    "I must fly over to Rome",
    "a flight to Oslo",
    "weather in Rome",
    "a flight from Rome",
  ];
  const options = { encoder: { model: "e", baseUrl: server.baseUrl }, cache: freshFolder() };
  const first = await curated(texts, options);
  expect(first.dropped).toMatchObject([
    { id: "q2", reason: "semantic-duplicate", match: { id: "q1" } },
  ]);
  const second = await curated([...texts, "a train to Bern"], options);
  expect(second.summary.dropped).toEqual({ "semantic-duplicate": 1 });
  expect(server.requests.map(({ path, body }) => [path, (body.input as string[]).length])).toEqual([
    ["/v1/embeddings", 5],
    ["/v1/embeddings", 1],
  ]);
});

it("names a server that sends too few embeddings", async () => {
  const { baseUrl } = await modelServer(() => ({ body: { data: [] } }));
  await expect(curated(["a taxi now"], { encoder: { model: "e", baseUrl } })).rejects.toThrow(
    /one embedding for each text/,
  );
});

function hasRuntime(): boolean {
  try {
    return Boolean(createRequire(join(ROOT, "package.json")).resolve("@huggingface/transformers"));
  } catch {
    return false;
  }
}

it("runs MiniLM where its runtime is installed, and otherwise says how to get it", async () => {
  const file = fileWith("a.txt", [
    "What will the weather be in Paris tomorrow?",
    "Tomorrow in Paris, what will the weather be like?",
    "去厦门的机票",
    "去澳门的机票",
  ]);
  const { stdout, code } = await runCli([
    "curate",
    file,
    "--size",
    "9",
    "--encoder",
    "minilm",
    "--out",
    freshFolder(),
    "--json",
  ]);
  expect({ code, ...JSON.parse(stdout) }).toMatchObject(
    hasRuntime()
      ? { code: 0, kept: 3, dropped: { "semantic-duplicate": 1 } }
      : { code: 2, error: expect.stringContaining("needs @huggingface/transformers") },
  );
});
