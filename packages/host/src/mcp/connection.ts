import {
  DetourError,
  describeIssues,
  InputError,
  type Json,
  type JsonObject,
  keepSecret,
  keepSecretsIn,
  messageOf,
} from "@detour/core";
import { z } from "zod";
import { allTools, type Listed } from "./all-tools.ts";
import type { Route, Session } from "./open-session.ts";
import { resultOf } from "./result-of.ts";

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
  args?: string[];
  /** Names of the environment variables to pass on to the program. */
  env?: string[];
  url?: string;
  tokenEnv?: string;
  /** In place of all the above. The server's state may lie in its session, so a new one would not do. */
  own?: Route;
  timeoutSeconds: number;
}

function routeOf(server: string, reach: Reach): Route {
  const { command, args = [], env = [], url = "", tokenEnv } = reach;
  const place = `mcp.${server}`;
  if (command !== undefined) {
    const passed = Object.fromEntries(env.map((name) => [name, readVariable(name, place)]));
    for (const [name, value] of Object.entries(passed)) keepSecretsIn(name, value);
    keepSecretsIn(server, args.join(" "));
    return { command, args, env: passed };
  }
  const token = tokenEnv && readVariable(tokenEnv, place);
  if (tokenEnv && token) keepSecret(tokenEnv, token);
  keepSecretsIn(server, url);
  return { url, headers: tokenEnv ? { authorization: `Bearer ${token}` } : {} };
}

/** A client of one MCP server. It connects when it is first used, so a replay never does. */
export class Connection {
  readonly #opened: Session[] = [];
  #session: Promise<Session> | undefined;

  constructor(
    private readonly server: string,
    private readonly reach: Reach,
  ) {}

  /** What the server wants a model to know. */
  instructions(): Promise<string> {
    return this.#inSession(async ({ instructions }) => instructions);
  }

  list(): Promise<Listed[]> {
    return this.#inSession(({ page }) => allTools(page));
  }

  /** The tool's result. What the server holds against the call is a refusal. */
  call(name: string, args: JsonObject): Promise<Json> {
    return this.#inSession(({ call }) => call(name, args).then(resultOf));
  }

  async close(): Promise<void> {
    await Promise.all(this.#opened.splice(0).map((session) => session.close()));
  }

  /** A server that has forgotten a session answers 404 and does nothing, so it is asked anew. */
  async #inSession<T>(ask: (session: Session) => Promise<T>, renewals = MAX_RENEWALS): Promise<T> {
    this.#session ??= this.#connect();
    const opening = this.#session;
    const session = await opening;
    try {
      return await ask(session);
    } catch (error) {
      // A refusal is no Error.
      if (!(error instanceof Error || error instanceof z.core.$ZodError)) throw error;
      if (!session.isForgotten(error) || renewals === 0) this.#fail(error);
      if (this.reach.own) this.#fail("it has forgotten its session");
      if (this.#session === opening) this.#session = undefined;
      return this.#inSession(ask, renewals - 1);
    }
  }

  async #connect(): Promise<Session> {
    const route = this.reach.own ?? routeOf(this.server, this.reach);
    // The SDK is loaded here, so that other programs do not wait for it.
    const { openSession } = await import("./open-session.ts");
    const session = await openSession(route, 1_000 * this.reach.timeoutSeconds).catch((error) => {
      // A server over HTTP may be restarting.
      if ("url" in route) this.#session = undefined;
      return this.#fail(error);
    });
    // An earlier one stays open, for the calls that are still under way on it.
    this.#opened.push(session);
    return session;
  }

  #fail(cause: unknown): never {
    const reason = cause instanceof z.core.$ZodError ? describeIssues(cause) : messageOf(cause);
    const deeper = cause instanceof Error && cause.cause ? ` (${messageOf(cause.cause)})` : "";
    throw new DetourError(`The MCP server ${this.server} failed: ${reason}${deeper}.`, { cause });
  }
}
