import { PassThrough } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { isJsonObject, jsonObjectSchema, parseInput } from "@detour/core";
import { Server } from "@modelcontextprotocol/server";
import {
  StdioServerTransport,
  serveStdio as serveEitherEra,
} from "@modelcontextprotocol/server/stdio";
import manifest from "../../../../package.json" with { type: "json" };
import type { Offer, Serving } from "./offer.ts";

// The SDK's higher-level server checks arguments itself. Here an attempt must see every call, the
// bad ones too, and answer it in the same words as in any other episode.
export function serverOf({ instructions, tools, call }: Offer): Server {
  const identity = { name: "detour", version: manifest.version };
  const server = new Server(identity, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler("tools/list", () => ({
    tools: tools.map(({ name, description, parameters, readOnly }) => ({
      name,
      description,
      inputSchema: { ...parameters, type: "object" as const },
      annotations: { readOnlyHint: readOnly },
    })),
  }));
  server.setRequestHandler("tools/call", async ({ params }) => {
    const args = parseInput(jsonObjectSchema, params.arguments ?? {}, "arguments");
    const { value, refused } = await call(params.name, args);
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return {
      content: [{ type: "text", text }],
      structuredContent: isJsonObject(value) ? value : undefined,
      isError: refused,
    };
  });
  return server;
}

export async function serveStdio(offer: Offer): Promise<Serving> {
  const running = new Set<Promise<unknown>>();
  const call: Offer["call"] = (tool, args) => {
    const answer = offer.call(tool, args);
    const settled: Promise<unknown> = answer.catch(() => {}).then(() => running.delete(settled));
    running.add(settled);
    return answer;
  };
  // A client may close its end right after its last request, and still wait for the answers.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  const transport = new StdioServerTransport(input);
  const serving = serveEitherEra(() => serverOf({ ...offer, call }), { transport });
  const closed = new Promise<void>((resolve) => input.once("close", resolve));
  async function close(): Promise<void> {
    await serving.close();
    process.stdin.unpipe(input).pause();
    input.destroy();
  }
  process.stdin.once("end", async () => {
    await setImmediate();
    await Promise.all(running);
    await setImmediate();
    await close();
  });
  return { closed, close };
}
