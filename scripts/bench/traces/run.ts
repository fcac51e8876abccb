// Has real libraries write traces against a local model server, and takes each through `import`,
// `curate` and `fuzz`. The calls that the server asked for are the truth. It installs the libraries.
// Run: scripts/setup; tsx scripts/bench/traces/run.ts [NAME...]
// TRACES_PYTHON names a Python that has them already, and TRACES_KEEP a folder to keep the files in.
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { isDeepStrictEqual, promisify } from "node:util";
import { canonicalJson, type Episode, packagePath } from "@detour/core";
import { z } from "zod";

const NAMES = ["pydantic_ai", "openinference", "openllmetry", "langfuse", "langsmith", "inspect"];
const QUERY = "Five more of item 1 have come in.";
const here = (name: string) => packagePath("scripts", "bench", "traces", name);

/** The calls of each step: two at once, of which one fails, then a sub-agent's, then a write. */
const STEPS: Record<string, [string, object][][]> = {
  keeper: [
    [
      ["get_item", { id: 1 }],
      ["get_item", { id: 9 }],
    ],
    [["ask_clerk", { input: "When are we open?" }]],
    [["set_stock", { stock: 9 }]],
  ],
  clerk: [[["get_hours", {}]]],
};

function install(): string {
  const venv = packagePath(".cache", "traces-venv");
  const python = join(venv, "bin", "python");
  if (!fs.existsSync(python)) execFileSync("python3", ["-m", "venv", venv]);
  execFileSync(python, ["-m", "pip", "install", "-q", "-r", here("requirements.txt")]);
  return python;
}

const bodySchema = z.looseObject({
  id: z.string().optional(),
  messages: z.array(z.looseObject({ role: z.string() })).optional(),
});

/** Plays the model, and LangSmith's `/runs`, while a library's agent writes its files in `folder`. */
async function trace(python: string, name: string, folder: string): Promise<string[]> {
  const asked: string[] = [];
  const runs = new Map<string, object>();
  function reply(messages: { role: string }[]) {
    const steps = STEPS[JSON.stringify(messages[0]).includes("the clerk.") ? "clerk" : "keeper"];
    const step = steps?.[messages.filter(({ role }) => role === "assistant").length];
    const tool_calls = step?.map(([tool, args]) => ({
      id: `call_${asked.push(`${tool} ${canonicalJson(args)}`)}`,
      type: "function",
      function: { name: tool, arguments: JSON.stringify(args) },
    }));
    const message = { role: "assistant", content: step ? null : "Done.", tool_calls };
    const choices = [{ index: 0, message, finish_reason: step ? "tool_calls" : "stop" }];
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    const id = `reply-${asked.length}-${messages.length}`;
    return { id, object: "chat.completion", created: 1, model: "m", choices, usage };
  }
  const server = createServer(async (request, response) => {
    const body = bodySchema.parse(await json(request).catch(() => ({})));
    if (request.url?.includes("/runs") && body.id) {
      const given = Object.entries(body).filter(([, value]) => value !== null);
      runs.set(body.id, { ...runs.get(body.id), ...Object.fromEntries(given) });
    }
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify(body.messages ? reply(body.messages) : {}));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = z.object({ port: z.number() }).parse(server.address());
  const args = [here("agents.py"), name, `http://127.0.0.1:${port}/v1`, folder];
  await promisify(execFile)(python, args).finally(() => server.close());
  const lines = [...runs.values()].map((run) => `${JSON.stringify(run)}\n`);
  if (lines.length > 0) fs.writeFileSync(join(folder, "runs.jsonl"), lines.join(""));
  return asked;
}

async function measure(file: string, asked: string[]) {
  const out = fs.mkdtempSync(join(tmpdir(), "detour-traces-"));
  async function detour(folder: string, ...args: string[]) {
    const all = [packagePath("dist", "cli.js"), ...args, "--json", "--out", join(out, folder)];
    // An import with no grades ends with 1, and still has its summary.
    const { stdout } = await promisify(execFile)(process.execPath, all).catch((error) => error);
    const summary = JSON.parse(stdout);
    if (summary.error) throw new Error(summary.error);
    return summary;
  }
  const rows = (path: string) =>
    fs
      .readFileSync(join(out, path), "utf8")
      .match(/.+/g)
      ?.map((row) => JSON.parse(row)) ?? [];
  try {
    const { read } = await detour("plain", "import", file);
    const episodes: Episode[] = rows("plain/episodes.jsonl");
    const calls = episodes.flatMap(({ events }) => events.filter((it) => it.type === "call"));
    const made = calls.map(({ tool, args }) => `${tool} ${canonicalJson(args)}`);
    await detour("pool", "curate", file, "--until", "clean", "--size", "10");
    await detour("run", "import", file, "--world", here("world.yaml"));
    const { findings } = await detour(
      "found",
      "fuzz",
      join(out, "run"),
      "--world",
      here("world.yaml"),
    );
    return {
      format: read.format,
      calls: `${made.length} of ${asked.length}`,
      inOrder: isDeepStrictEqual(made, asked),
      failed: calls.filter(({ ok }) => !ok).length,
      results: !JSON.stringify(read.notes).includes("result"),
      lastWords: episodes.length === 1 && episodes[0]?.messages.at(-1)?.content === "Done.",
      query: isDeepStrictEqual(
        rows("pool/pool.jsonl").map(({ text }) => text),
        [QUERY],
      ),
      race: findings.some(({ kind }: { kind: string }) => kind === "race"),
    };
  } catch (error) {
    return { error: String(error).slice(0, 200) };
  } finally {
    fs.rmSync(out, { recursive: true });
  }
}

const python = process.env.TRACES_PYTHON ?? install();
const root = process.env.TRACES_KEEP ?? fs.mkdtempSync(join(tmpdir(), "detour-traces-"));
const table: Record<string, object> = {};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : NAMES) {
  const folder = join(root, name);
  fs.mkdirSync(folder, { recursive: true });
  const asked = await trace(python, name, folder);
  for (const file of fs.readdirSync(folder))
    table[`${name} ${file.replace(/.*\.eval$/, ".eval")}`] = await measure(
      join(folder, file),
      asked,
    );
}
console.table(table);
if (!process.env.TRACES_KEEP) fs.rmSync(root, { recursive: true });
