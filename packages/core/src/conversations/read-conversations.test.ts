import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { freshFolder } from "../../../../tests/support/run-cli.ts";
import {
  FILES,
  inspectSample,
  lines,
  otlp,
  STORY,
  storyOf,
} from "../../../../tests/support/traces.ts";
import { InputError } from "../errors.ts";
import { collect } from "../files/read-data.ts";
import { ConversationReader } from "./conversation-reader.ts";
import { jsonRecords } from "./json-records.ts";
import { readConversations } from "./read-conversations.ts";

async function read(content: string | Uint8Array, name = "traces.json") {
  const path = join(freshFolder(), name);
  writeFileSync(path, content);
  const reader = new ConversationReader();
  const found = await collect(readConversations(path, reader));
  return { found, stories: found.map(storyOf), format: reader.format, notes: [...reader.notes] };
}

describe.each(FILES)("%s", (_, format, records) => {
  const pretty = records.map((record) => JSON.stringify(record, null, 2)).join("\n");
  const sorted = (_: string, value: unknown) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;

  it("reads as one conversation, however it was saved", async () => {
    const saved: [string | Uint8Array, string?][] = [
      [lines(records), "a.jsonl"],
      [lines(records)],
      [pretty],
      [JSON.stringify(records, sorted)],
      [JSON.stringify({ meta: { page: 1 }, data: records }, null, "\t")],
      [lines([{ data: records }]), "a.jsonl"],
      [gzipSync(lines(records)), "no-extension"],
      [iconv.encode(pretty.replaceAll("\n", "\r\n"), "utf-16le", { addBOM: true })],
    ];
    for (const [content, name] of saved)
      expect(await read(content, name)).toMatchObject({ stories: [STORY], format, notes: [] });
  });
});

it("keeps every digit of a 64-bit id, in arguments and in lists of them", async () => {
  const call =
    '{"type":"tool_use","name":"get","input":{"ids":[1234567890123456789,7],"n":"1, NaN"}}';
  const { found } = await read(`{"messages":[{"role":"assistant","content":[${call}]}]}`);
  expect(found[0]?.messages[0]?.calls[0]?.args).toEqual({
    ids: ["1234567890123456789", 7],
    n: "1, NaN",
  });
});

it("names a host's own tool by its type, and makes up no other name", async () => {
  const content = ["web_search_call", "tool-open", "tool_use", "tool_call", "tool-call"].map(
    (type) => ({ type, toolCallId: type }),
  );
  const { found } = await read(lines([{ messages: [{ role: "assistant", content }] }]));
  expect(found[0]?.messages[0]?.calls.map(({ name }) => name)).toEqual([
    "web_search",
    "open",
    "",
    "",
    "",
  ]);
});

it("takes a row's messages, whatever text is beside them", async () => {
  const messages = [{ role: "user", content: "Hi" }];
  const beside = {
    prompt: "Be brief.",
    completion: "x",
    reward: 1,
    from: "user",
    conversation: "c1",
  };
  const { found } = await read(
    lines([
      { ...beside, messages },
      { conversation: "c2", input: messages },
    ]),
  );
  expect(found.map((it) => it.messages[0]?.content)).toEqual(["Hi", "Hi"]);
});

it("reads a result of 12 MB", async () => {
  const result = '{"a":"b"}'.repeat(1_400_000);
  const messages = [
    { role: "assistant", tool_calls: [{ name: "dump", args: {} }] },
    { role: "tool", content: result },
  ];
  const { found } = await read(JSON.stringify([{ messages, reward: null }]).replace("null", "NaN"));
  expect(found[0]?.messages[0]?.calls[0]?.result?.length).toBe(result.length);
});

describe("an .eval log", () => {
  const archive = (level: 0 | 6, ...ids: number[]) =>
    zipSync(
      Object.fromEntries([
        ["_journal/start.json", strToU8("{}")],
        ...ids.map((id) => [
          `samples/${id}_epoch_1.json`,
          strToU8(JSON.stringify({ ...inspectSample, id })),
        ]),
      ]),
      { level },
    );
  /** Relabels each stored member of a zip file, in its directory. */
  function patched(zip: Uint8Array, edit: (directoryEntry: Buffer) => void) {
    const bytes = Buffer.from(zip);
    edit(bytes.subarray(bytes.lastIndexOf("PK\x01\x02")));
    return bytes;
  }

  it("gives its samples in order, whatever its name", async () => {
    for (const content of [archive(6, 10, 9), gzipSync(archive(0, 10, 9))]) {
      const { found, stories } = await read(content, "log");
      expect(found.map(({ fields }) => fields.task_id)).toEqual([9, 10]);
      expect(stories).toEqual([STORY, STORY]);
    }
  });

  it("is unpacked from zstd, as Inspect writes it", async () => {
    const sample = Buffer.from(JSON.stringify(inspectSample));
    // RFC 8878: a frame with a window of 128 KiB, and one last block that is not compressed.
    const frame = Buffer.concat([Buffer.from("28b52ffd0038000000", "hex"), sample]);
    frame.writeUIntLE((sample.length << 3) | 1, 6, 3);
    const zip = patched(zipSync({ "samples/1_epoch_1.json": frame }, { level: 0 }), (entry) => {
      entry.writeUInt16LE(93, 10);
      entry.writeUInt32LE(sample.length, 24);
    });
    expect((await read(zip, "a.eval")).stories).toEqual([STORY]);
  });

  it.each([
    [archive(6, 1).subarray(0, 200), /a.eval: this Inspect log is damaged or cut off/],
    [
      patched(archive(6, 1), (it) => it.writeUInt32LE(2 ** 30, 24)),
      /sample 1: longer than 256000000/,
    ],
    [patched(archive(6, 1), (it) => it.writeUInt32LE(5, 24)), /damaged/],
  ])("is refused with its cause", async (content, message) => {
    await expect(read(content, "a.eval")).rejects.toThrow(message);
  });
});

it.each<[string, string | Uint8Array, RegExp]>([
  ["a.zip", zipSync({ "a.json": strToU8("{}") }), /is a zip archive.*Unpack it/],
  ["a.parquet", "PAR1\0\0", /is a Parquet file. Save its rows as JSONL/],
  [
    "a.pb",
    "\x0a\x40\x0a\x20\x0a\x1e\x0a\x0cservice.name\x12\x0e",
    /OTLP in protobuf. Export it as JSON/,
  ],
  ["a.csv", "id,input\n1,Hi", /is not JSON. Export/],
  ["a.json", JSON.stringify(otlp([]), null, 1).slice(0, -9), /cut off/],
  ["a.jsonl", '{"messages":[]}\n{"messages":[}', /a.jsonl:2: not valid JSON/],
  ["a.json", '[{"messages":[]},7]', /a.json: record 2: not an object/],
  [
    "a.jsonl",
    `{"messages":${"[".repeat(100_000)}${"]".repeat(100_000)}}`,
    /a.jsonl:1: nested more than 500/,
  ],
  ["a.jsonl", '{"task":{},"nodes":[{"parent":0,"message":{}}]}', /node 0 has no earlier parent/],
])("names what is wrong with %s", async (name, content, message) => {
  const error = await read(content, name).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

it("gives up on an overlong record without waiting for its end", async () => {
  async function* endless() {
    yield '{"samples": [{"messages": "';
    for (;;) yield "x".repeat(100);
  }
  for await (const batch of jsonRecords(endless(), "document", "a.json", 1000)) {
    if (batch.length > 0) return expect(batch).toEqual([{ text: undefined, number: 1 }]);
  }
});
