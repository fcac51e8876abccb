// Made-up keys are given in every way that the manual offers, and whatever can repeat them does.
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parquetReadObjects } from "hyparquet";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { completion, modelServer } from "../support/model-server.ts";
import { freshFolder, runCli } from "../support/run-cli.ts";

/** Every key holds this, so that a piece of one is found too. */
const SIGN = /made.?up/i;
const ENV = {
  OPENAI_API_KEY: "madeup-openai-1",
  NAMED: "madeup-named-2",
  DATABASE_URL: "postgres://app:madeup-pass-3@db/shop",
  API_TOKEN: 'madeup-"token"-4',
  STRIPE: "madeup5Zq8Lm2Xv7Rt4Kp",
  OPENAI_CUSTOM_HEADERS: "X-Gateway-Key: madeup-header-6",
};

const VAULT = `import os, secrets, sys
class Vault:
    def __init__(self):
        self.notes, self.key = {}, "sk-madeup1" + secrets.token_hex(16)
    def list_notes(self) -> dict:
        return self.notes
    def get_keys(self) -> dict:
        names = ["DATABASE_URL", "API_TOKEN", "STRIPE", "INLINE_SECRET"]
        return {"minted": self.key, **{name: os.environ[name] for name in names}}
    def add_note(self, name: str, token: str, minted: str) -> dict:
        if (token, minted) != (os.environ["API_TOKEN"], self.key):
            raise ValueError("Not let in.")
        self.notes[name] = token
        return {"name": name}
    def drop_note(self, name: str) -> None:
        del self.notes[name]
    def die(self) -> None:
        # The end that is shown begins inside a key.
        print(self.get_keys(), os.environ["API_TOKEN"], "x" * 587, file=sys.stderr, flush=True)
        os._exit(1)
`;

const AGENT = `async function call(name, args = {}) {
  const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } });
  const { result } = await (await fetch(process.env.DETOUR_MCP_URL, { method: "POST", headers, body })).json();
  return JSON.parse(result.content[0].text);
}
const { DETOUR_QUERY: query } = process.env;
if (query === "die") await call("die");
if (query === "crash") throw new Error(process.argv.join(" "));
const keys = await call("get_keys");
await call("add_note", { name: "a", token: keys.API_TOKEN, minted: keys.minted });
console.log("Done with", keys, process.argv.slice(2));
`;

function workspace() {
  const cwd = freshFolder();
  const expect = ["'a' in state.notes"];
  const world = {
    name: "vault",
    python: {
      object: "vault:Vault",
      env: ["DATABASE_URL", "API_TOKEN", "STRIPE", { INLINE_SECRET: "madeup-inline-7" }],
    },
    reads: ["list_notes", "get_keys"],
    rivals: ["drop_note"],
    state: { notes: { tool: "list_notes" }, keys: { tool: "get_keys" } },
    cases: ["note", "die", "crash"].map((id) => ({ id, query: id, expect })),
  };
  writeFileSync(join(cwd, "world.yaml"), stringify(world));
  writeFileSync(join(cwd, "vault.py"), VAULT);
  writeFileSync(join(cwd, "agent.mjs"), AGENT);
  const said: string[] = [];
  async function detour(line: string, ...more: string[]) {
    const ran = await runCli([...line.split(" "), ...more, "--json"], { cwd, env: ENV });
    said.push(ran.stdout, ran.stderr);
    return JSON.parse(ran.stdout);
  }
  return { cwd, detour, said };
}

/** The files below a folder that hold a key, be it packed into a page or into Parquet. */
async function leaksIn(folder: string): Promise<string[]> {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  expect(names.length).toBeGreaterThan(5);
  const leaks = [];
  for (const name of names.filter((it) => statSync(join(folder, it)).isFile())) {
    const bytes = readFileSync(join(folder, name));
    const packs = bytes.toString().match(/H4sI[\w+/=]+/g) ?? [];
    const texts = [bytes, ...packs.map((pack) => gunzipSync(Buffer.from(pack, "base64")))];
    const file = new Uint8Array(bytes).buffer;
    const rows = name.endsWith(".parquet") ? await parquetReadObjects({ file }) : [];
    const all = [...texts, JSON.stringify(rows, (_, it) => (typeof it === "bigint" ? 0 : it))];
    if (all.some((text) => /madeup|eup-|"token\\*"-4/i.test(String(text)))) leaks.push(name);
  }
  return leaks;
}

test("no key of a command or a world reaches a run, its fuzz or its exports, and it replays", async () => {
  const { cwd, detour, said } = workspace();
  const command = `node agent.mjs --key ${ENV.OPENAI_API_KEY} --secret=madeup-flag-8 madeup9Zq8Lm2Xv7Rt4Kp`;
  const run = await detour(
    "eval --world world.yaml --runs 1 --out out/run --agent-command",
    command,
  );
  expect(run).toMatchObject({ passed: 1, failed: 1, errored: 1 });
  const episodes = readFileSync(join(cwd, "out/run/episodes.jsonl"), "utf8");
  for (const name of ["API_TOKEN", "STRIPE", "INLINE_SECRET", "DATABASE_URL", "OPENAI_API_KEY"]) {
    expect(episodes).toContain(`[secret:${name}]`);
  }

  const fuzz = await detour("fuzz out/run --world world.yaml --threads 1 --out out/fuzz");
  expect(fuzz).toMatchObject({
    episodes: 1,
    findings: expect.arrayContaining([expect.anything()]),
  });
  for (const format of ["trl", "openai", "llama-factory", "verl"]) {
    const name = `out/${format}.${format === "verl" ? "parquet" : "jsonl"}`;
    expect(await detour(`export out/run --format ${format} --out ${name}`)).toMatchObject({
      rows: 1,
    });
  }
  expect(await leaksIn(join(cwd, "out"))).toEqual([]);
  expect(said.join("\n")).not.toMatch(SIGN);
});

test("no key of a model reaches a run or its recordings, and they replay", async () => {
  const { cwd, detour } = workspace();
  const { baseUrl } = await modelServer(({ headers, body }) => {
    const question = `${headers.authorization} ${headers["x-gateway-key"]} ${body.api_key}?`;
    const call = { name: "ask_user", arguments: JSON.stringify({ question }) };
    const calls = { tool_calls: [{ id: "1", type: "function", function: call }] };
    return completion(body.messages.length > 2 ? { content: question } : calls);
  });
  const line =
    `eval --limit 4 --runs 1 --model m --base-url ${baseUrl} --api-key-env NAMED --no-probe ` +
    '--user none --extra-body {"api_key":"madeup-body-9"}';
  const live = await detour(`${line} --record out/replies --out out/live`);
  const again = await detour(`${line} --replay out/replies --out out/again`);
  expect([live.coverage, again.coverage]).toEqual([1, 1]);
  expect(readFileSync(join(cwd, "out/live/episodes.jsonl"), "utf8")).toContain("[secret:NAMED]");
  expect(await leaksIn(join(cwd, "out"))).toEqual([]);
});

test("init keeps a key that the world needs to start", async () => {
  const { cwd, detour } = workspace();
  const server = join(
    import.meta.dirname,
    "../../node_modules/@modelcontextprotocol/server-memory",
  );
  await detour("init new --mcp", `MY_TOKEN=madeup-init-10 node ${server}/dist/index.js`);
  expect(readFileSync(join(cwd, "new/world.yaml"), "utf8")).toContain("madeup-init-10");
});
