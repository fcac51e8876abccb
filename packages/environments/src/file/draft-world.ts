import { existsSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { InputError, parseInput } from "@detour/core";
import { variablesAndWords, wordsOf } from "@detour/host";
import { Document, isCollection, isScalar, visit } from "yaml";
import { isAddress } from "../openapi/spec.ts";
import type { ServedTool } from "../systems/system.ts";
import { chosenOf } from "./choose-tools.ts";
import { listTools, MAX_TOOLS, notesOn } from "./list-tools.ts";
import { worldSchema } from "./world-schema.ts";

const READS_BY_NAME = /^(?:get|list|read|search|find|show)(?:[_A-Z-]|$)/;
const MAX_STATE_READS = 8;

/** Where a world's tools are. */
export interface ServerAddress {
  /** A command, a URL, or an MCP client's config file. */
  mcp?: string;
  /** A spec's file or URL. It goes with `url`, `start` or both. */
  openapi?: string;
  url?: string;
  start?: string;
  /** The variable that holds the server's secret. */
  tokenEnv?: string;
  /** `module` or `module:name`. */
  python?: string;
  /** A module's file. */
  javascript?: string;
  /** The tools to offer. */
  tools?: string[];
}

const NOTES: Record<string, string> = {
  mcp: `Each episode starts its own. Have it keep its data in \${scratch}, a fresh folder.`,
  mcpServers: `Episodes use these as they are. To keep their data in \${scratch}, copy the entries here.`,
  tools: "The tools that the agent is offered: at most 126, for most model hosts.",
  reset: "All episodes share this server. List the calls that empty it.",
  reads: "Guessed from their names. Take out any that writes.",
  state: "The reads that make up the state, which checks see.",
  cases: "Add a case that writes, and checks the state. fuzz then looks for its blind spots.",
};

function serversIn(address: ServerAddress, folder: string) {
  const { mcp, openapi, url, start, tokenEnv, python, javascript } = address;
  const near = (path: string) => (isAddress(path) ? path : relative(folder, resolve(path)));
  if (openapi && !url && !start)
    throw new InputError("With --openapi, give the --url of a test system, or --start.");
  const api = openapi && {
    spec: near(openapi),
    url: url ?? `http://127.0.0.1:\${port}`,
    start,
    tokenEnv,
  };
  const isFile =
    /\.jsonc?$/.test(mcp ?? "") && (wordsOf(mcp ?? "").length === 1 || existsSync(mcp ?? ""));
  const { variables, words } = variablesAndWords(wordsOf(mcp ?? ""));
  const env = Object.keys(variables).length > 0 ? variables : undefined;
  const own = isAddress(mcp ?? "")
    ? { url: mcp, ...(!openapi && { start, tokenEnv }) }
    : { command: words[0], args: words.slice(1), env };
  return {
    mcp: mcp === undefined || isFile ? undefined : own,
    mcpServers: mcp && isFile ? near(mcp) : undefined,
    openapi: api,
    python: python && { object: python.replace(/^.*\.py(?=:|$)/, near) },
    javascript: javascript && { module: near(javascript) },
  };
}

const needsNothing = ({ schema: { required } }: ServedTool) =>
  !Array.isArray(required) || required.length === 0;

/** Looks at a server, and gives the text of a first world for it. It calls no tool. */
export async function draftWorld(address: ServerAddress, given: string) {
  const folder = resolve(given);
  const head = { name: basename(folder) || "world", ...serversIn(address, folder) };
  const cases = [{ id: "look", query: "Look.", expect: ["true"] }];
  const settings = parseInput(worldSchema, { ...head, cases }, "init");
  const { tools, leftOut, installation } = await listTools(settings, folder, "init");
  const isShared = installation.servers.some(({ words }) => !words);

  const every = [...tools];
  const all = address.tools
    ? [...chosenOf(address.tools, { tools, leftOut }, "init: --tools")]
    : every;
  const isMarked = (server: string) =>
    every.some(([, tool]) => tool.server === server && tool.isRead);
  const guessed = all.filter(
    ([name, tool]) =>
      !isMarked(tool.server) && [name, tool.name].some((it) => READS_BY_NAME.test(it)),
  );
  const reads = [...all.filter(([, { isRead }]) => isRead), ...guessed];
  const whole = reads.filter(([, tool]) => needsNothing(tool)).slice(0, MAX_STATE_READS);
  const fewer = (whole.length > 0 ? whole : all.slice(0, MAX_STATE_READS)).map(([name]) => name);
  const [first] = whole[0] ?? [];
  const document = new Document({
    ...head,
    tools: address.tools ?? (all.length > MAX_TOOLS ? fewer : undefined),
    reset: isShared ? [] : undefined,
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
      if (["args", "env", "reads", "tools"].includes(key.value) && isCollection(value))
        value.flow = true;
      const note = path.length === 2 && !(key.value === "mcp" && isShared) && NOTES[key.value];
      if (note) key.commentBefore = ` ${note}`;
    },
  });
  const writes = all.filter((entry) => !reads.includes(entry)).map(([name]) => name);
  document.commentBefore = ` The server's writes: ${writes.join(", ") || "none"}.`;
  const warnings = notesOn(leftOut);
  if (all.length > MAX_TOOLS && !address.tools)
    warnings.push(
      `There are ${all.length} tools, and model hosts take at most 128. List those that the agent needs under tools.`,
    );
  return { text: document.toString({ lineWidth: 100 }), warnings };
}

/** `graph` for `read_graph`, unless two reads would then share a name. */
function partName(tool: string, reads: [string, ServedTool][]): string {
  const short = (name: string) => name.replace(/^(?:get|list|read)[_-]/, "").replaceAll("-", "_");
  const isOwn = reads.filter(([other]) => short(other) === short(tool)).length === 1;
  return isOwn ? short(tool) : tool;
}
