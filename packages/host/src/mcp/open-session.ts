import { setTimeout } from "node:timers/promises";
import { DetourError, type JsonObject, refuse } from "@detour/core";
import {
  Client,
  type ClientOptions,
  ProtocolError,
  SdkHttpError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { z } from "zod";
import manifest from "../../../../package.json" with { type: "json" };
import { cappedFetch, MAX_REPLY_BYTES, TOO_LARGE } from "../http/capped-fetch.ts";
import { type Pipes, pipeTransport } from "./pipe-transport.ts";

/** A program that is running, a program to start, or an address. */
export type Route =
  | { pipes: Pipes }
  | { command: string; args: string[]; env: Record<string, string> }
  | { url: string; headers: Record<string, string> };

export interface Session {
  instructions: string;
  page(cursor?: string): Promise<unknown>;
  /** The reply as it came. The server's error about the request is a refusal. */
  call(name: string, args: JsonObject): Promise<unknown>;
  /** Whether an error says that the server no longer knows this session. */
  isForgotten(error: unknown): boolean;
  close(): Promise<void>;
}

/** How a server over HTTP says that it speaks another version or transport. */
const OTHER_PROTOCOL = [400, 404, 405];
const MAX_REASON = 600;
const anyReply = z.looseObject({});

/** A result that strays from its tool's schema is still what the tool gave, and its write was made. */
const jsonSchemaValidator: ClientOptions["jsonSchemaValidator"] = {
  getValidator: () => (data) => ({
    valid: true,
    data: z.any().parse(data),
    errorMessage: undefined,
  }),
};

/**
 * Greets a server in the ways of 2025, then of 2026, then of 2024 (SSE). The SDK would try the
 * newest first, but older servers ignore that greeting or die of it, and newer ones answer all.
 */
export async function openSession(route: Route, timeout: number): Promise<Session> {
  const ways = ["legacy", "auto", ...("url" in route ? (["sse"] as const) : [])] as const;
  const failures: unknown[] = [];
  for (const way of ways) {
    try {
      return await sessionBy(way, route, timeout);
    } catch (error) {
      failures.push(error);
      const status = error instanceof SdkHttpError ? error.data.status : 0;
      if (!(error instanceof ProtocolError) && !OTHER_PROTOCOL.includes(status)) break;
    }
  }
  const [first] = failures;
  if (!(first instanceof SdkHttpError)) throw first;
  throw new DetourError(
    `it answered ${first.data.status} ${first.data.text ?? ""}`.trim().slice(0, MAX_REASON),
  );
}

async function sessionBy(way: "legacy" | "auto" | "sse", route: Route, timeout: number) {
  const client = new Client(
    { name: "detour", version: manifest.version },
    { versionNegotiation: { mode: way === "auto" ? way : "legacy" }, jsonSchemaValidator },
  );
  let isOverfull = false;
  function overflow(): void {
    isOverfull = true;
    void client.close();
  }
  client.onerror = ({ message }) => /exceeded maximum size/.test(message) && overflow();
  const transport = transportOf(route, way === "sse", overflow);
  // The SDK's limit does not cover the wait for a stream's first event.
  const patience = new AbortController();
  const silence = setTimeout(timeout, undefined, { signal: patience.signal }).then(() => {
    throw new DetourError("its greeting timed out");
  });
  try {
    await Promise.race([client.connect(transport, { timeout }), silence]);
  } catch (error) {
    await transport.close();
    throw error;
  } finally {
    patience.abort();
  }

  const ask = (method: string, params: JsonObject) =>
    client.request({ method, params }, anyReply, { timeout });
  return {
    instructions: client.getInstructions() ?? "",
    close: () => client.close(),
    isForgotten: (error: unknown) => error instanceof SdkHttpError && error.data.status === 404,
    page: (cursor?: string) => ask("tools/list", cursor === undefined ? {} : { cursor }),
    call(name: string, args: JsonObject) {
      const params = { name, arguments: args };
      // Only `callTool` copies arguments into headers, and only `request` takes data that is no object.
      const isModern = client.getProtocolEra() === "modern";
      const reply = isModern ? client.callTool(params, { timeout }) : ask("tools/call", params);
      return reply.catch((error) => {
        if (isOverfull) throw new DetourError(TOO_LARGE);
        if (!(error instanceof ProtocolError)) throw error;
        return refuse(
          [error.message, error.data ? JSON.stringify(error.data) : ""].join(" ").trim(),
        );
      });
    },
  };
}

function transportOf(route: Route, isSse: boolean, onExcess: () => void): Transport {
  if ("pipes" in route) return pipeTransport(route.pipes);
  if ("command" in route)
    return new StdioClientTransport({ ...route, maxBufferSize: MAX_REPLY_BYTES });
  const options = { requestInit: { headers: route.headers }, fetch: cappedFetch(onExcess) };
  const Http = isSse ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Http(new URL(route.url), options);
}
