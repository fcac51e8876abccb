import { setImmediate } from "node:timers/promises";
import { isJsonObject, jsonObjectSchema, parseInput } from "@detour/core";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import manifest from "../../../../package.json" with { type: "json" };
import type { Offer, Serving } from "./offer.ts";

// The SDK's higher-level server checks arguments itself. Here an attempt must see every call, the
// bad ones too, and answer it in the same words as in any other episode.
export function serverOf({ instructions, tools, call }: Offer): Server {
  const identity = { name: "detour", version: manifest.version };
  const server = new Server(identity, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ name, description, parameters, readOnly }) => ({
      name,
      description,
      inputSchema: { ...parameters, type: "object" as const },
      annotations: { readOnlyHint: readOnly },
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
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
  const server = serverOf({
    ...offer,
    call(tool, args) {
      const answer = offer.call(tool, args);
      const settled: Promise<unknown> = answer.catch(() => {}).then(() => running.delete(settled));
      running.add(settled);
      return answer;
    },
  });
  const closed = new Promise<void>((resolve) => {
    server.onclose = resolve;
  });
  // A client may close its end right after its last request, and still wait for the answers.
  process.stdin.once("end", async () => {
    await setImmediate();
    await Promise.all(running);
    await setImmediate();
    await server.close();
  });
  await server.connect(new StdioServerTransport());
  return { closed, close: () => server.close() };
}
