import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { collect } from "@detour/core";
import { strToU8, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import iconv from "iconv-lite";
import { expect, it } from "vitest";
import { freshFolder } from "../../../../tests/support/run-cli.ts";
import { FILES, inspectSample, QUERY } from "../../../../tests/support/traces.ts";
import type { Reading, ReadOptions } from "./raw-row.ts";
import { readQueries } from "./read-queries.ts";

async function read(name: string, content: string | Uint8Array, options: ReadOptions = {}) {
  const path = join(freshFolder(), name);
  writeFileSync(path, content);
  return (await collect(readQueries(path, options))).flat();
}

const lines = (...records: unknown[]) => records.map((one) => JSON.stringify(one)).join("\n");
const [FIRST, SECOND] = ["Trains to Graz", "From Linz, please"];
const chat = [
  { role: "system", content: "Be brief." },
  { role: "user", content: FIRST },
  { role: "assistant", content: "From where?" },
  { role: "user", content: SECOND },
];
const toolResult = {
  role: "user",
  content: [{ type: "tool_result", content: "x".repeat(200_000) }],
};
const blocks = (type: string) =>
  chat.map(({ role, content }) => ({
    role,
    content: [{ type, text: content }, { type: "image" }],
  }));
const parts = chat.map(({ role, content }) => ({ role, parts: [{ type: "text", content }] }));
const span = (messages: object[]) => ({
  spanId: `s${messages.length}`,
  attributes: [{ key: "gen_ai.input.messages", value: { stringValue: JSON.stringify(messages) } }],
});
const spans = [
  span(parts.slice(0, 2)),
  { spanId: "http", attributes: [] },
  span(parts),
  span([...parts, { role: "tool", parts: [{ type: "tool_call_response" }] }]),
];
const batch = { resourceSpans: [{ scopeSpans: [{ spans }] }] };
const numbered = (count: number) => ({
  context: { span_id: count },
  attributes: Object.fromEntries(
    chat.slice(0, count).flatMap(({ role, content }, at) => [
      [`gen_ai.prompt.${at}.role`, role],
      [`gen_ai.prompt.${at}.content`, content],
    ]),
  ),
});
const shareGpt = chat.map(({ role, content: value }) => ({
  from: { user: "human", assistant: "gpt" }[role] ?? role,
  value,
}));

it.each([
  ["openai.jsonl", lines({ messages: chat })],
  ["batch.jsonl", lines({ custom_id: "a", body: { model: "m", messages: chat } })],
  ["bare.jsonl", lines(chat, [chat[0]])],
  ["responses.jsonl", lines({ input: blocks("input_text") })],
  ["anthropic.jsonl", lines({ system: "Be brief.", messages: [...blocks("text"), toolResult] })],
  ["sharegpt.json", JSON.stringify([{ conversations: shareGpt }], null, 1)],
  ["roles.jsonl", lines(...chat)],
  ["roles.csv", `Session ID;Speaker;Text\n1;User;${FIRST}\n1;Bot;From where?\n1;User;${SECOND}`],
  ["cell.csv", `id,messages\n1,"${JSON.stringify(chat).replaceAll('"', '""')}"`],
  ["otlp.jsonl", lines(batch)],
  ["otlp.json", JSON.stringify(batch, null, 1)],
  ["console.jsonl", lines(numbered(2), numbered(4))],
])("takes the user's turns from %s, with the earlier one as context", async (name, content) => {
  expect((await read(name, content)).map(({ text, context }) => [text, context])).toEqual([
    [FIRST, undefined],
    [SECOND, [FIRST]],
  ]);
});

it.each(FILES)("takes the one query from %s, as lines or as a document", async (_, __, records) => {
  const pretty = records.map((record) => JSON.stringify(record, null, 1)).join("\n");
  for (const rows of [await read("a.jsonl", lines(...records)), await read("a.json", pretty)])
    expect(rows.map(({ text, fault }) => fault ?? text)).toEqual([QUERY]);
});

it("reads an .eval log, and Langfuse's traces as a table, and says so", async () => {
  const log = zipSync({ "samples/1_epoch_1.json": strToU8(JSON.stringify(inspectSample)) });
  const cell = JSON.stringify(JSON.stringify({ messages: [{ type: "human", content: QUERY }] }));
  const table = `id,name,timestamp,sessionId,input,output\nt,a,2026-03-02,,"${cell.replaceAll('"', '""')}",ok`;
  for (const [name, content, format] of [
    ["a.eval", log, "inspect"],
    ["a.csv", table, "langfuse"],
  ] as const) {
    const reading: Reading = {};
    expect(await read(name, content, { reading })).toMatchObject([{ text: QUERY }]);
    expect(reading.format).toBe(format);
  }
});

it("takes a row's messages over the prompt beside them, unless that is asked for", async () => {
  const file = lines({ prompt: "Be brief.", messages: chat }, { prompt: "Alone", messages: [] });
  const texts = async (options?: ReadOptions) =>
    (await read("a.jsonl", file, options)).map(({ text }) => text);
  expect(await texts()).toEqual([FIRST, SECOND, "Alone"]);
  expect(await texts({ textField: "prompt" })).toEqual(["Be brief.", "Alone"]);
});

it.each([
  { input: FIRST, attributes: {}, trace_id: "t" },
  { text: FIRST, run_type: "batch", trace_id: "t", data: [{ text: "no" }] },
  { prompt: FIRST, completion: "At nine.", reward: 1 },
])("keeps the text and place of a plain row that looks like a trace", async (record) => {
  expect(await read("a.jsonl", lines({ ...record, city: "Linz" }))).toMatchObject([
    { text: FIRST, place: "Linz" },
  ]);
});

it("reads messages from Parquet, whose integers JSON lacks", async () => {
  const calling = { role: "assistant", content: [{ type: "tool_result", content: { id: 1n } }] };
  const columnData = [{ name: "messages", data: [[chat[1], calling]], type: "VARIANT" as const }];
  const file = Buffer.from(parquetWriteBuffer({ columnData }));
  expect(await read("a.parquet", file)).toMatchObject([{ text: FIRST }]);
});

it("sets aside a row that is nested too deep", async () => {
  const deep = `{"messages":${"[".repeat(50_000)}${"]".repeat(50_000)}}`;
  const rows = await read("a.jsonl", `${deep}\n${lines({ messages: [chat[1]] })}`);
  expect(rows.map(({ text, fault }) => fault ?? text)).toEqual(['"messages" is not text', FIRST]);
});

it("joins no rows that the log does not show to be one conversation", async () => {
  const interleaved = "chat_id,text\na,one\nb,two\na,three";
  expect((await read("a.csv", interleaved)).map((row) => row.context)).toEqual([
    undefined,
    undefined,
    ["one"],
  ]);
  const rows = await read("a.csv", "role,text\nuser,one\nassistant,two\nmanager,three");
  expect(rows).toEqual([
    expect.objectContaining({ text: "one" }),
    expect.not.objectContaining({ context: expect.anything() }),
  ]);
});

it("leaves out Alpaca's instruction only where it is the same for every input", async () => {
  const texts = async (...pairs: string[][]) => {
    const records = pairs.map(([instruction, input]) => ({ instruction, input, output: "x" }));
    return (await read("a.jsonl", lines(...records))).map(({ text }) => text);
  };
  expect(await texts(["Answer.", FIRST], ["Answer.", SECOND])).toEqual([FIRST, SECOND]);
  expect(await texts([FIRST, ""], ["Weather in", "Graz"])).toEqual([FIRST, "Weather in\nGraz"]);
});

it("takes no row of data, and no line of plain text, for a header", async () => {
  await expect(read("a.csv", "n,kind,words\n1,chat,a\n2,question,b")).rejects.toThrow(
    /a.csv:1: no text column. Found "n", "kind", "words"/,
  );
  const plain = ["taxi", "Question, is it far?", "a bus", "trains, direct only", "a tram"];
  expect((await read("a.txt", plain.join("\n"))).map(({ text }) => text)).toEqual(plain);
});

it("says which column and encoding it used", async () => {
  const reading: Reading = {};
  await read("a.csv", iconv.encode("role,Query\nuser,Zürich café\nbot,no", "cp1252"), { reading });
  expect(reading).toEqual({ column: "Query", encoding: "windows-1252", skipped: 1 });
});

it("reads a workbook's sheet under its title, with its dates as local times", async () => {
  const cell = (value: string | number, at: number, row: number) =>
    typeof value === "number"
      ? `<c r="${"AB"[at]}${row}" s="1"><v>${value}</v></c>`
      : `<c r="${"AB"[at]}${row}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const rows = [["Queries"], ["Query", "Time"], [FIRST, 46450.354166666664]].map(
    (cells, at) => `<row r="${at + 1}">${cells.map((it, n) => cell(it, n, at + 1)).join("")}</row>`,
  );
  const kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const files = {
    "xl/workbook.xml": `<workbook xmlns:r="${kind}"><sheets><sheet name="Log" sheetId="1" r:id="a"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="${kind}/worksheet" Target="worksheets/sheet1.xml"/><Relationship Id="b" Type="${kind}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>`,
    "xl/worksheets/sheet1.xml": `<worksheet><sheetData>${rows.join("")}</sheetData></worksheet>`,
  };
  const entries = Object.entries(files).map(([name, xml]) => [name, strToU8(xml)]);
  expect(await read("a.xlsx", zipSync(Object.fromEntries(entries)))).toMatchObject([
    { row: 3, text: FIRST, time: "2027-03-04 08:30:00" },
  ]);
});
