import { mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema, ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, it, onTestFinished, vi } from "vitest";
import { CLI, freshFolder, ROOT, runCli } from "../support/run-cli.ts";

const serverOf = (name) => join(ROOT, `node_modules/@modelcontextprotocol/${name}/dist/index.js`);
const [MEMORY, FILES] = ["server-memory", "server-filesystem"].map(serverOf);

async function connect(server, { flags = [], env = {}, root = undefined } = {}) {
  const capabilities = { elicitation: {}, ...(root && { roots: {} }) };
  const client = new Client({ name: "test", version: "1" }, { capabilities });
  client.setRequestHandler(ElicitRequestSchema, () => ({ action: "decline" }));
  if (root) client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: root }] }));
  const args = [CLI, "guard", ...flags, "--", process.execPath, ...server];
  const settings = { command: process.execPath, args, env, maxBufferSize: 2 ** 25 };
  await client.connect(new StdioClientTransport({ ...settings, stderr: "ignore" }));
  onTestFinished(() => client.close());
  const call = async (name, given = {}, options = {}) =>
    JSON.stringify(await client.callTool({ name, arguments: given }, undefined, options));
  return { client, call };
}

async function till(flags = []) {
  const file = join(freshFolder(), "price");
  const setPrice = (price) => writeFileSync(file, price);
  setPrice("five");
  return {
    setPrice,
    ...(await connect([join(ROOT, "tests/support/guard-server.mjs"), file], { flags })),
  };
}

it("stops a lost update on the filesystem server, and keeps to the client's roots", async () => {
  const folder = realpathSync(freshFolder());
  const [inner, path] = [join(folder, "inner"), join(folder, "inner/notes")];
  mkdirSync(inner);
  writeFileSync(path, "one\n");
  const { call } = await connect([FILES, folder], { root: pathToFileURL(inner).href });
  await vi.waitFor(
    async () => expect(await call("list_allowed_directories")).toContain(inner),
    9_000,
  );
  expect(await call("write_file", { path: join(folder, "out"), content: "" })).toContain("denied");

  await call("read_text_file", { path });
  await call("get_file_info", { path });
  await call("list_directory", { path: inner });
  expect(await call("write_file", { path: `${path}2`, content: "" })).not.toContain("Held");
  expect(await call("write_file", { path, content: "one\ntwo\n" })).not.toContain("Held");
  expect(await call("move_file", { source: `${path}2`, destination: `${path}3` })).not.toContain(
    "Held",
  );
  writeFileSync(path, "one\ntwo\ntheirs\n");
  expect(await call("write_file", { path, content: "one\ntwo\nmine\n" })).toMatch(/Held.*theirs/);
  expect(readFileSync(path, "utf8")).toContain("theirs");
});

it("passes on resources, prompts, questions, new tools and large results", async () => {
  const { client, call, setPrice } = await till();
  expect(client.getServerVersion()?.name).toBe("till");
  expect((await client.listPrompts()).prompts).toHaveLength(1);
  expect(await call("ask")).toContain("decline");
  await call("grow");
  expect((await client.listTools()).tools.map(({ name }) => name).slice(-2)).toEqual([
    "large",
    "check_before_answering",
  ]);
  expect((await client.readResource({ uri: "till://terms" })).contents[0].text).toBe("five");
  setPrice("nine");
  expect(await call("pay")).toMatch(/Held.*nine/);
  expect((await call("large")).length).toBeGreaterThan(12e6);
});

it("makes no cancelled payment, and passes on progress and cancellation", async () => {
  const { call } = await till();
  await call("price");
  const [early, late] = [new AbortController(), new AbortController()];
  const paying = call("pay", {}, { signal: early.signal });
  early.abort();
  await expect(paying).rejects.toThrow();
  const options = { signal: late.signal, onprogress: () => late.abort() };
  await expect(call("hang", {}, options)).rejects.toThrow();
  expect(await call("log")).toContain('[\\"cancelled\\"]');
  expect(await call("hang")).toContain("Look first");
});

it("ends a job, though not at a question, and never says that all is well unseen", async () => {
  const { call, setPrice } = await till(["--read-if", "sql.query=^select"]);
  await call("sql", { query: "SELECT n" });
  setPrice("six");
  expect(await call("sql", { query: "UPDATE n" })).toMatch(/Held.*six/);
  await call("pay");
  expect(await call("check_before_answering")).toContain("Nothing has changed");
  setPrice("seven");
  expect(await call("pay")).not.toContain("Held");

  await call("price");
  setPrice("down");
  expect(await call("check_before_answering")).toMatch(/Held.*could not check price/);
  expect(await call("check_before_answering")).toMatch(/lets you answer.*could not check price/);

  setPrice("five");
  await call("price", { item: "mug" });
  expect(await call("check_before_answering")).toContain("Nothing has changed");
  setPrice("eight");
  expect(await call("pay", { item: "jug" })).not.toContain("Held");
  expect(await call("pay", { item: "mug" })).toMatch(/Held.*eight/);
});

it("holds a deletion on the MCP project's memory server, once", async () => {
  const file = join(freshFolder(), "memory.jsonl");
  const store = (observations) =>
    writeFileSync(
      file,
      JSON.stringify({ type: "entity", name: "Ann", entityType: "person", observations }),
    );
  store(["left the firm"]);
  const { call } = await connect([MEMORY], { env: { MEMORY_FILE_PATH: file } });
  await call("read_graph");
  await call("add_observations", {
    observations: [{ entityName: "Ann", contents: ["to be removed"] }],
  });
  expect(await call("check_before_answering")).toContain("Nothing has changed");
  expect(
    await call("add_observations", { observations: [{ entityName: "Bo", contents: ["x"] }] }),
  ).toContain('"isError":true');

  await call("read_graph");
  store(["has come back", "to be removed"]);
  expect(await call("delete_entities", { entityNames: ["Ann"] })).toMatch(
    /delete_entities was not run.*has come back/,
  );
  expect(await call("read_graph")).toContain("Ann");
  await call("delete_entities", { entityNames: ["Ann"] });
  expect(await call("read_graph")).not.toContain("Ann");
});

it.each([
  [["--", "no-such-program"], "no-such-program did not start as an MCP server"],
  [["--final", "erase", "--", process.execPath, MEMORY], "The server has no tool erase."],
  [["--read-if", "sql", "--", process.execPath, MEMORY], "write it as tool.argument=pattern"],
])("refuses detour guard %j", async (args, message) => {
  expect(await runCli(["guard", ...args])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});
