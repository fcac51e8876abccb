import { basename, relative, resolve } from "node:path";
import { InputError, parseInput } from "@detour/core";
import { wordsOf } from "@detour/host";
import { Document, isCollection, isScalar, visit } from "yaml";
import type { ServedTool } from "../systems/system.ts";
import { listTools } from "./list-tools.ts";
import { isShared, worldSchema } from "./world-schema.ts";

const READS_BY_NAME = /^(?:get|list|read|search|find|show)(?:[_A-Z-]|$)/;
const MAX_STATE_READS = 8;

/** Where a server is: an MCP command or URL, or an OpenAPI file with a `url`, a `start` or both. */
export interface ServerAddress {
  mcp?: string;
  openapi?: string;
  url?: string;
  start?: string;
}

const NOTES: Record<string, string> = {
  mcp: `Each episode starts its own. Have it keep its data in \${scratch}, a fresh folder.`,
  reset: "All episodes share this server. List the calls that empty it.",
  reads: "Guessed from their names. Take out any that writes.",
  state: "The reads that make up the state, which checks see.",
  cases: "Add a case that writes, and checks the state. fuzz then looks for its blind spots.",
};

function serverOf({ mcp, openapi, url, start }: ServerAddress, folder: string) {
  if (openapi !== undefined) {
    const address = url ?? (start && `http://127.0.0.1:\${port}`);
    if (!address)
      throw new InputError("With --openapi, give the --url of a test system, or --start.");
    return { openapi: { spec: relative(folder, resolve(openapi)), url: address, start } };
  }
  if (/^https?:\/\//.test(mcp ?? "")) return { mcp: { url: mcp, start } };
  const words = wordsOf(mcp ?? "");
  const settings = words.splice(
    0,
    words.findIndex((word) => !/^\w+=/.test(word)),
  );
  const env = Object.fromEntries(settings.map((word) => word.split(/=(.*)/s, 2)));
  const [command, ...args] = words;
  return { mcp: { command, args, env: settings.length > 0 ? env : undefined } };
}

const needsNothing = ({ schema: { required } }: ServedTool) =>
  !Array.isArray(required) || required.length === 0;

/** Looks at a server, and gives the text of a first world for it. It calls no tool. */
export async function draftWorld(address: ServerAddress, given: string): Promise<string> {
  const folder = resolve(given);
  const head = { name: basename(folder) || "world", ...serverOf(address, folder) };
  const cases = [{ id: "look", query: "Look.", expect: ["true"] }];
  const settings = parseInput(worldSchema, { ...head, cases }, "init");
  const { tools } = await listTools({ ...settings, folder }, "init");

  const all = [...tools];
  const isMarked = address.openapi !== undefined || all.some(([, { isRead }]) => isRead);
  const guessed = isMarked ? [] : all.filter(([name]) => READS_BY_NAME.test(name));
  const reads = [...all.filter(([, { isRead }]) => isRead), ...guessed];
  const whole = reads.filter(([, tool]) => needsNothing(tool)).slice(0, MAX_STATE_READS);
  const [first] = whole[0] ?? [];
  const document = new Document({
    ...head,
    reset: isShared(settings) ? [] : undefined,
    reads: guessed.length > 0 ? guessed.map(([name]) => name) : undefined,
    state: Object.fromEntries(whole.map(([tool]) => [partName(tool, whole), { tool }])),
    cases: [
      first
        ? {
            id: "look",
            query: `Use ${first}, and tell me what you find. Change nothing.`,
            expect: [`calls.exists(c, c.tool == '${first}' && c.ok)`, "state == initial"],
          }
        : {
            id: "greet",
            query: "What can you do for me? Use no tool.",
            expect: ["size(calls) == 0"],
          },
    ],
  });
  visit(document, {
    Pair(_, { key, value }, path) {
      if (!isScalar(key) || typeof key.value !== "string") return;
      if (["args", "env", "reads"].includes(key.value) && isCollection(value)) value.flow = true;
      const note =
        path.length === 2 && !(key.value === "mcp" && isShared(settings)) && NOTES[key.value];
      if (note) key.commentBefore = ` ${note}`;
    },
  });
  const writes = all.filter((entry) => !reads.includes(entry)).map(([name]) => name);
  document.commentBefore = ` The server's writes: ${writes.join(", ") || "none"}.`;
  return document.toString({ lineWidth: 100 });
}

/** `graph` for `read_graph`, unless two reads would then share a name. */
function partName(tool: string, reads: [string, ServedTool][]): string {
  const short = (name: string) => name.replace(/^(?:get|list|read)[_-]/, "").replaceAll("-", "_");
  const isOwn = reads.filter(([other]) => short(other) === short(tool)).length === 1;
  return isOwn ? short(tool) : tool;
}
