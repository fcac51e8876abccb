import type { Readable, Writable } from "node:stream";
import {
  DetourError,
  describeIssues,
  InputError,
  type JsonObject,
  keepSecret,
  keepSecretsIn,
  messageOf,
  parsedOrAsItIs,
  refuse,
} from "@detour/core";
import { proxiedFetch } from "@detour/models";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import {
  StreamableHTTPClientTransport,
  StreamableHTTPError,
} from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  CallToolResultSchema,
  ErrorCode,
  McpError,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import manifest from "../../../../package.json" with { type: "json" };
import { allTools } from "./all-tools.ts";

/** For one call, as the new session may be forgotten too before its turn comes. */
const MAX_RENEWALS = 3;

function readVariable(name: string, place: string): string {
  const value = process.env[name];
  if (value !== undefined) return value;
  throw new InputError(`${place}: the environment variable ${name} is not set.`);
}

/** A program that speaks MCP on stdio, or the address of a server. */
interface Reach {
  command?: string;
  args: string[];
  /** Names of the environment variables to pass on to the program. */
  env: string[];
  url?: string;
  tokenEnv?: string;
  timeoutSeconds: number;
}

function transportOf(server: string, { command, args, env, url = "", tokenEnv }: Reach) {
  const place = `mcp.${server}`;
  if (command !== undefined) {
    const passed = Object.fromEntries(env.map((name) => [name, readVariable(name, place)]));
    for (const [name, value] of Object.entries(passed)) keepSecretsIn(name, value);
    keepSecretsIn(server, args.join(" "));
    return new StdioClientTransport({ command, args, env: passed });
  }
  const token = tokenEnv && readVariable(tokenEnv, place);
  if (tokenEnv && token) keepSecret(tokenEnv, token);
  keepSecretsIn(server, url);
  const headers = tokenEnv ? { authorization: `Bearer ${token}` } : undefined;
  return new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers },
    fetch: proxiedFetch(),
  });
}

export interface ConnectionOptions {
  /** The streams of a server that the caller started, in place of the settings' own. */
  pipes?: { stdin: Writable; stdout: Readable };
  /** The server's state may lie in its session, so a new one would not do. */
  keepsSession?: boolean;
  /** A result is read from its text, where that is one piece, and not from its structured form. */
  prefersText?: boolean;
}

/** A client of one MCP server. It connects when it is first used, so a replay never does. */
export class Connection {
  readonly #clients: Client[] = [];
  readonly #limits: { timeout: number };
  #session: Promise<Client> | undefined;

  constructor(
    private readonly server: string,
    private readonly settings: Reach,
    private readonly options: ConnectionOptions = {},
  ) {
    this.#limits = { timeout: 1_000 * settings.timeoutSeconds };
  }

  list(): Promise<Tool[]> {
    return allTools(this.server, (cursor) =>
      this.#inSession((client) => client.listTools({ cursor }, this.#limits)).catch((error) =>
        this.#fail(error),
      ),
    );
  }

  /** The tool's result. What the server holds against the call is a refusal. */
  async call(name: string, args: JsonObject): Promise<unknown> {
    const request = { method: "tools/call", params: { name, arguments: args } };
    const reply = await this.#inSession((client) =>
      client.request(request, CallToolResultSchema, this.#limits),
    ).catch((error) => {
      const isBadCall = error instanceof McpError && error.code === ErrorCode.InvalidParams;
      return isBadCall ? refuse(error.message) : this.#fail(error);
    });
    const text = reply.content
      .map((part) => (part.type === "text" ? part.text : `[${part.type} left out]`))
      .join("\n");
    if (reply.isError) refuse(text || "The tool failed, and gave no reason.");
    if (this.options.prefersText && reply.content.length === 1) return parsedOrAsItIs(text);
    return reply.structuredContent ?? parsedOrAsItIs(text);
  }

  async close(): Promise<void> {
    await Promise.all(this.#clients.splice(0).map((client) => client.close()));
  }

  /** A server that has forgotten a session answers 404 and does nothing, so it is asked anew. */
  async #inSession<T>(ask: (client: Client) => Promise<T>, renewals = MAX_RENEWALS): Promise<T> {
    this.#session ??= this.#connect();
    const session = this.#session;
    const client = await session;
    try {
      return await ask(client);
    } catch (error) {
      const isForgotten = error instanceof StreamableHTTPError && error.code === 404;
      if (isForgotten && this.options.keepsSession) this.#fail("it has forgotten its session");
      if (!isForgotten || renewals === 0) throw error;
      if (this.#session === session) this.#session = undefined;
      return this.#inSession(ask, renewals - 1);
    }
  }

  async #connect(): Promise<Client> {
    const client = new Client({ name: "detour", version: manifest.version });
    const { pipes } = this.options;
    // The SDK's client starts its own process. Its server's side speaks the same over any streams.
    const transport = pipes
      ? new StdioServerTransport(pipes.stdout, pipes.stdin)
      : transportOf(this.server, this.settings);
    // An earlier one stays open, for the calls that are still under way on it.
    this.#clients.push(client);
    await client.connect(transport, this.#limits).catch((error) => {
      // A server over HTTP may be restarting.
      if (this.settings.url) this.#session = undefined;
      this.#fail(error);
    });
    return client;
  }

  #fail(cause: unknown): never {
    if (cause instanceof DetourError) throw cause;
    const reason = cause instanceof z.core.$ZodError ? describeIssues(cause) : messageOf(cause);
    throw new DetourError(`The MCP server ${this.server} failed: ${reason}.`, { cause });
  }
}
