import { DetourError, InputError, type JsonObject, messageOf, refuse } from "@detour/core";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import {
  CallToolResultSchema,
  ErrorCode,
  McpError,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
import manifest from "../../../../package.json" with { type: "json" };
import type { MountSettings } from "../settings.ts";

const MAX_TOOLS = 1_000;

function variable(name: string, server: string): string {
  const value = process.env[name];
  if (value !== undefined) return value;
  throw new InputError(`mcp.${server}: the environment variable ${name} is not set.`);
}

function transportOf(server: string, { command, args, env, url = "", tokenEnv }: MountSettings) {
  if (command !== undefined) {
    const passed = Object.fromEntries(env.map((name) => [name, variable(name, server)]));
    return new StdioClientTransport({ command, args, env: passed });
  }
  const headers = tokenEnv ? { authorization: `Bearer ${variable(tokenEnv, server)}` } : undefined;
  return new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
}

function parsedOrAsItIs(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** A client of one MCP server. It connects when it is first used, so a replay never does. */
export class Connection {
  readonly #client = new Client({ name: "detour", version: manifest.version });
  readonly #limits: { timeout: number };
  #ready: Promise<void> | undefined;

  constructor(
    private readonly server: string,
    private readonly settings: MountSettings,
  ) {
    this.#limits = { timeout: 1_000 * settings.timeoutSeconds };
  }

  async list(): Promise<Tool[]> {
    await this.#connect();
    const tools: Tool[] = [];
    let cursor: string | undefined;
    do {
      const page = await this.#client
        .listTools({ cursor }, this.#limits)
        .catch((error) => this.#fail(error));
      tools.push(...page.tools);
      cursor = page.tools.length > 0 ? page.nextCursor : undefined;
      if (tools.length > MAX_TOOLS) this.#fail(`it lists more than ${MAX_TOOLS} tools`);
    } while (cursor !== undefined);
    return tools;
  }

  /** The tool's result. What the server holds against the call is a refusal. */
  async call(name: string, args: JsonObject): Promise<unknown> {
    await this.#connect();
    const request = { method: "tools/call", params: { name, arguments: args } };
    const reply = await this.#client
      .request(request, CallToolResultSchema, this.#limits)
      .catch((error) => {
        const isBadCall = error instanceof McpError && error.code === ErrorCode.InvalidParams;
        return isBadCall ? refuse(error.message) : this.#fail(error);
      });
    const text = reply.content
      .map((part) => (part.type === "text" ? part.text : `[${part.type} left out]`))
      .join("\n");
    if (reply.isError) refuse(text || "The tool failed, and gave no reason.");
    return reply.structuredContent ?? parsedOrAsItIs(text);
  }

  close(): Promise<void> {
    return this.#client.close();
  }

  #connect(): Promise<void> {
    this.#ready ??= this.#client
      .connect(transportOf(this.server, this.settings), this.#limits)
      .catch((error) => this.#fail(error));
    return this.#ready;
  }

  #fail(cause: unknown): never {
    throw new DetourError(`The MCP server ${this.server} failed: ${messageOf(cause)}.`, { cause });
  }
}
