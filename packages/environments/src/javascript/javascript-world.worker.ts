// Serves a module's tools over MCP on stdio. An instance is started for each episode, so it
// speaks the three requests itself: loading the SDK would take longer than all the rest.
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import type { CodeTool } from "./code-tool.ts";
import { toolsIn } from "./tools-in.ts";

/** These mean that something behind the tool is down. Any other exception is an answer. */
const OUTAGE = /^(?:ECONN\w+|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|ERR_MODULE_NOT_FOUND|TimeoutError)$/;

const [file = "", exported = ""] = process.argv.slice(2);
const send = process.stdout.write.bind(process.stdout);
// Whatever the module prints must stay out of the protocol.
process.stdout.write = process.stderr.write.bind(process.stderr);

function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = "code" in error ? String(error.code) : "";
  return OUTAGE.test(code) || OUTAGE.test(error.name) || isOutage(error.cause);
}

function plain(_: string, value: unknown): unknown {
  if (typeof value === "bigint")
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return value instanceof Map
    ? Object.fromEntries(value)
    : value instanceof Set
      ? [...value]
      : value;
}

async function call(tool: CodeTool | undefined, args: Record<string, unknown>) {
  try {
    const text = JSON.stringify((await tool?.run?.(args)) ?? null, plain);
    return { content: [{ type: "text", text }] };
  } catch (error) {
    if (isOutage(error)) throw error;
    return { content: [{ type: "text", text: String(error) }], isError: true };
  }
}

async function serve(): Promise<void> {
  const exports = await import(pathToFileURL(resolve(file)).href);
  if (exported && !(exported in exports))
    throw new Error(
      `${file} has no export ${exported}. It has: ${Object.keys(exports).join(", ")}.`,
    );
  const tools = await toolsIn(exported ? { [exported]: exports[exported] } : exports, file);
  for await (const line of createInterface({ input: process.stdin })) {
    const { id, method, params } = JSON.parse(line);
    if (id === undefined) continue;
    let result: object = {};
    if (method === "initialize") {
      const serverInfo = { name: file, version: "1" };
      result = { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
    } else if (method === "tools/list") {
      result = {
        tools: await Promise.all(
          [...tools].map(async ([name, tool]) => ({ name, ...(await tool.describe()) })),
        ),
      };
    } else if (method === "tools/call")
      result = await call(tools.get(params.name), params.arguments);
    send(`${JSON.stringify({ jsonrpc: "2.0", id, result })}\n`);
  }
}

serve().catch((error) => {
  const isTyped = error?.code === "ERR_UNKNOWN_FILE_EXTENSION";
  const cause = error?.cause ? ` (${error.cause})` : "";
  console.error(`${error}${cause}${isTyped ? " For TypeScript, give command: npx tsx." : ""}`);
  process.exit(1);
});
