import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  claimFolder,
  collect,
  explainFileError,
  readJsonl,
  readText,
  readYaml,
  writeJsonl,
} from "@detour/core";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { freshFolder } from "../../../../tests/support/run-cli.ts";

function fileWith(content: string | Buffer) {
  const path = join(freshFolder(), "file");
  writeFileSync(path, content);
  return path;
}

describe("reading", () => {
  const detect = { encoding: "detect" };
  const text = '{"city":"慕尼黑"}\r\n\r\n{"city":"Zürich"}';
  it.each([
    ["UTF-8 with a mark", Buffer.from(`\uFEFF${text}`)],
    ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["big-endian UTF-16 with no mark", Buffer.from(text, "utf16le").swap16()],
    ["gzip", gzipSync(text)],
  ])("takes %s", async (_, bytes) => {
    expect(await collect(readJsonl(fileWith(bytes), z.unknown(), detect))).toEqual([
      { city: "慕尼黑" },
      { city: "Zürich" },
    ]);
  });

  it.each([
    ["1\n{oops\n", /file:2: not valid JSON/],
    [`${"[".repeat(100)}${"]".repeat(100)}`, /file:1: nested more than 64/],
    [gzipSync(text).subarray(0, 20), /cut off/],
  ])("names the place and the cause (%#)", async (content, message) => {
    await expect(collect(readJsonl(fileWith(content), z.unknown()))).rejects.toThrow(message);
  });

  it("takes Windows-1252, and lines that end in CR alone", async () => {
    const file = fileWith(Buffer.from('"Zürich"\r"\x805"', "latin1"));
    expect(await collect(readJsonl(file, z.string(), detect))).toEqual(["Zürich", "€5"]);
  });

  it.each(["é", "it’s 20°C", "~{é~}"])("takes %j alone, in either encoding", async (text) => {
    for (const encoding of ["utf-8", "windows-1252"]) {
      const whole = `text\n${text}\n`;
      expect(await readText(fileWith(iconv.encode(whole, encoding)))).toBe(whole);
    }
  });

  it.each([0, 1, 2])(
    "takes UTF-8 whose first chunk ends %i bytes into a character",
    async (cut) => {
      const text = `${"a".repeat(65_536 - 3 * 100 - cut)}${"明天去上海".repeat(40)}`;
      expect(await readText(fileWith(text))).toBe(text);
    },
  );

  it.each(["utf-8", "windows-1252"])("takes %s that first shows 18 MB in", async (encoding) => {
    const file = fileWith(iconv.encode(`${"a plain row\n".repeat(1_500_000)}Zürich`, encoding));
    expect((await readText(file)).slice(-6)).toBe("Zürich");
  });

  it("never guesses at a file of its own, even a damaged one", async () => {
    const file = fileWith(Buffer.concat([Buffer.from('"Zürich"\n"caf'), Buffer.from([0xe9, 34])]));
    expect(await collect(readJsonl(file, z.string()))).toEqual(["Zürich", "caf\uFFFD"]);
  });

  it("lists the known keys for a wrong one", async () => {
    const schema = z.strictObject({ rl: z.strictObject({ steps: z.number().optional() }) });
    await expect(readYaml(fileWith("rl:\n  stpes: 3"), schema)).rejects.toThrow(
      'rl: unknown key "stpes" (known keys: steps)',
    );
  });
});

describe("YAML aliases", () => {
  const read = (lines: string[]) => readYaml(fileWith(lines.join("\n")), z.unknown());
  const times = (count: number, write: (n: number) => string) =>
    Array.from({ length: count }, (_, n) => write(n));

  it("loads thousands of cases that merge a base, which merges another", async () => {
    const cases = times(5000, (n) => `  - { <<: *base, n: ${n} }`);
    const bases = ["root: &root { n: -1, tags: [a] }", "base: &base { <<: *root, runs: 3 }"];
    expect(await read([...bases, "cases:", ...cases])).toMatchObject({
      cases: cases.map((_, n) => ({ n, runs: 3, tags: ["a"] })),
    });
  });

  it("resolves them as the library does", async () => {
    const lines = [
      "a: &x { k: &key name, v: 1 }",
      "b: &list [*x, &x { v: 2, w: }]",
      "c: { <<: *list, *key : *x }",
      "d: { v: 0, <<: [*x, { z: *list }] }",
    ];
    expect(await read(lines)).toEqual(parse(lines.join("\n"), { merge: true }));
  });

  const nine = (n: number) => times(9, () => `*a${n}`).join();
  it.each([
    ["lists", ["a0: &a0 lol", ...times(30, (n) => `a${n + 1}: &a${n + 1} [${nine(n)}]`)]],
    ["merges", ["a0: &a0 {}", ...times(30, (n) => `a${n + 1}: &a${n + 1} {<<: [${nine(n)}]}`)]],
    ["a long text", [`a: &a ${"x".repeat(100_000)}`, `b: [${times(9000, () => "*a")}]`]],
  ])("refuses a billion laughs made of %s", async (_, lines) => {
    await expect(read(lines)).rejects.toThrow(/file: its aliases expand to more than/);
  });

  it("names an alias that has no anchor, or lies inside it", async () => {
    await expect(read(["a: *b"])).rejects.toThrow("*b has no anchor before it");
    await expect(read(["a: &a { <<: *a }"])).rejects.toThrow("*a is inside its own anchor");
  });
});

describe("writing", () => {
  it("leaves the old file, and no other, when it breaks off", async () => {
    const path = fileWith("old");
    function* rows() {
      yield "x".repeat(1 << 20);
      throw new Error("broke off");
    }
    await expect(writeJsonl(path, rows())).rejects.toThrow("broke off");
    expect([readFileSync(path, "utf8"), readdirSync(join(path, ".."))]).toEqual(["old", ["file"]]);
  });

  it("says that the disk is full", () => {
    const full = Object.assign(new Error("ENOSPC"), { code: "ENOSPC" });
    expect(String(explainFileError(full, "run/x"))).toMatch(/run\/x: the disk is full/);
  });
});

describe("claiming a run folder", () => {
  const run = { kind: "eval", settings: { runs: 3, agent: { name: "a" } } };

  it("resumes with the same settings, and names a difference", async () => {
    const folder = freshFolder();
    await (await claimFolder(folder, run)).release();
    const other = { ...run, settings: { runs: 3, agent: { name: "b" } } };
    await expect(claimFolder(folder, other)).rejects.toThrow('agent.name was "a" and is now "b"');
    const again = await claimFolder(folder, run);
    await again.release();
    expect(again.resumed).toBe(true);
  });

  it("refuses a second claim while the first lives, but not after its process has died", async () => {
    const folder = freshFolder();
    const { pid: dead } = spawnSync(process.execPath, ["-e", ""]);
    writeFileSync(join(folder, `.lock-${dead}@${encodeURIComponent(hostname())}`), "");
    const first = await claimFolder(folder, run);
    await expect(claimFolder(folder, run)).rejects.toThrow(/in use by process/);
    await first.release();
    expect(readdirSync(folder)).toEqual(["run.json"]);
  });

  it("does not take over a folder of other files", async () => {
    await expect(claimFolder(join(fileWith("mine"), ".."), run)).rejects.toThrow(/not a run's/);
  });
});
