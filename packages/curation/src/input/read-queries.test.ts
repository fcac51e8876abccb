import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { collect, InputError } from "@detour/core";
import { parquetWriteBuffer } from "hyparquet-writer";
import iconv from "iconv-lite";
import { expect, it } from "vitest";
import { freshFolder } from "../../../../tests/support/run-cli.ts";
import { listFiles } from "./list-files.ts";
import { MAX_ROW_LENGTH, type ReadOptions } from "./raw-row.ts";
import { readQueries } from "./read-queries.ts";

async function read(name: string, content: string | Buffer, options: ReadOptions = {}) {
  const path = join(freshFolder(), name);
  writeFileSync(path, content);
  return (await collect(readQueries(path, options))).flat();
}

const TEXTS = ["Zürich to Málaga, under €90", 'Is "Noir" open; or [not]?', "l’hôtel {près}"];
const records = TEXTS.map((text, at) => ({ id: at, text }));
const jsonl = records.map((record) => JSON.stringify(record)).join("\n");
const table = (delimiter: string, header = ["id", "text"]) =>
  [header, ...TEXTS.map((text, at) => [at, `"${text.replaceAll('"', '""')}"`])]
    .map((fields) => `${fields.join(delimiter)}\n`)
    .join("");
const parquet = Buffer.from(
  parquetWriteBuffer({
    rowGroupSize: 2,
    columnData: [
      { name: "ID", data: [0n, 1n, 2n], type: "INT64" },
      { name: "Query", data: TEXTS, type: "STRING" },
    ],
  }),
);

it.each<[string, string | Buffer]>([
  ["a.jsonl", jsonl],
  ["gzipped.jsonl.gz", gzipSync(jsonl)],
  ["lines.json", jsonl],
  ["commas.jsonl", jsonl.replaceAll("\n", ",\n")],
  ["list.json", JSON.stringify(records, null, 2)],
  ["wrapped.json", JSON.stringify({ tags: ["x"], data: records, more: [1] })],
  ["a.csv", table(",")],
  ["a.tsv", table("\t")],
  ["no-extension", table(",")],
  [
    "excel.csv",
    `\uFEFFsep=;\nMarch export;\n\n${table(";", [" ID", "User Query"])};\n`.replaceAll(
      "\n",
      "\r\n",
    ),
  ],
  ["titled.csv", `Queries\n${table(",")}`],
  ["mac.csv", table(",").replaceAll("\n", "\r")],
  ["utf16.tsv", iconv.encode(table("\t"), "utf-16le", { addBOM: true })],
  ["unmarked-utf16.csv", iconv.encode(table(","), "utf-16be")],
  ["windows.csv", iconv.encode(table(","), "windows-1252")],
  ["a.parquet", parquet],
  ["a.parquet.gz", gzipSync(parquet)],
])("reads the same rows from %s", async (name, content) => {
  expect(await read(name, content)).toMatchObject(
    TEXTS.map((text, at) => ({ id: String(at), text })),
  );
});

it("reads plain text, with each row's line", async () => {
  expect(await read("a.txt", "taxi, now\n\nquestion\n")).toEqual([
    { row: 1, text: "taxi, now" },
    { row: 3, text: "question" },
  ]);
});

it("keeps time and place, and takes a named or nested column", async () => {
  const line = JSON.stringify({ text: "no", req: { body: "yes" }, Timestamp: 17, city: "Riga" });
  expect(await read("a.jsonl", line, { textField: "req.body" })).toMatchObject([
    { text: "yes", time: "17", place: "Riga" },
  ]);
});

it("keeps every digit of a 64-bit id", async () => {
  const rows = await read("a.jsonl", '{"id": 9007199254740993123, "text": "a"}');
  expect(rows).toMatchObject([{ id: "9007199254740993123" }]);
});

it("reads a legacy encoding that first shows far into the file, or that is named", async () => {
  const late = iconv.encode(`${"plain row\n".repeat(300_000)}café\n`, "windows-1252");
  expect((await read("a.txt", late)).at(-1)?.text).toBe("café");
  const chinese = iconv.encode("明天去上海的高铁", "gbk");
  expect(await read("a.txt", chinese)).toMatchObject([{ text: "明天去上海的高铁" }]);
  const russian = iconv.encode("погода в Москве", "windows-1251");
  expect(await read("a.txt", russian, { encoding: "windows-1251" })).toMatchObject([
    { text: "погода в Москве" },
  ]);
  await expect(read("a.txt", russian, { encoding: "russian" })).rejects.toThrow(/is not known/);
});

it("loses one row of a table to a bad one, and no more", async () => {
  const long = "x".repeat(3 * MAX_ROW_LENGTH);
  const rows = await read(
    "a.csv",
    `id,text\n1,"two\nlines"\n2,"unclosed\n3,"fine"\n4,a,b\n5,${long}\n6,last`,
  );
  expect(rows.map(({ row, text, fault }) => [row, fault ?? text])).toEqual([
    [2, "two\nlines"],
    [4, '"unclosed'],
    [5, "fine"],
    [6, "3 fields, where the header has 2"],
    [7, "the row is longer than 100000 characters"],
    [8, "last"],
  ]);
});

it.each([
  ["a.json", (items: string[]) => `[${items.join(",")}]`],
  ["a.jsonl", (items: string[]) => items.join("\n")],
])("goes on after broken and overlong rows of %s", async (name, save) => {
  const long = JSON.stringify({ text: "x".repeat(3 * MAX_ROW_LENGTH) });
  const rows = await read(
    name,
    save(['{"text":"a"}', "{text}", long, '{"text":[]}', '{"x":1}', '"b"']),
  );
  expect(rows.map(({ text, fault }) => (fault ? "fault" : text))).toEqual([
    "a",
    "fault",
    "fault",
    "fault",
    "fault",
    "b",
  ]);
});

it.each<[string, string | Buffer, RegExp]>([
  [
    "a.csv",
    "Frage;Zeit\nWo;1",
    /a.csv:1: no text column. Found "Frage", "Zeit"; pass --text-field/,
  ],
  ["a.jsonl", '{"frage":"Wo"}', /a.jsonl:1: no text column. Found "frage"/],
  ["a.json", '[{"text":"a"},{"te', /cut off/],
  ["a.json", '{\n"a": 1}', /no list of rows/],
  ["a.jsonl.gz", gzipSync(jsonl).subarray(0, 40), /gzip data is cut off/],
  ["a.parquet", parquet.subarray(0, 60), /damaged or cut off/],
  ["a.xlsx", Buffer.from("504b030414000600", "hex"), /save the sheet as CSV/],
  ["a.txt", Buffer.alloc(500), /not a text file/],
])("names what is wrong with %s", async (name, content, message) => {
  const error = await read(name, content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

it("lists a folder's query files in order, without hidden ones or its own output", async () => {
  const folder = freshFolder();
  for (const name of ["day", "out"]) mkdirSync(join(folder, name));
  for (const name of ["day/b.csv.gz", "a.txt", "._a.txt", "notes.md", "out/pool.jsonl"])
    writeFileSync(join(folder, name), "");
  expect(await listFiles([folder], join(folder, "out"))).toEqual([
    join(folder, "a.txt"),
    join(folder, "day/b.csv.gz"),
  ]);
});
