import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { isIPv6 } from "node:net";
import { InputError, messageOf } from "@detour/core";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { checkExposure, denialOf } from "./access.ts";
import type { HttpOptions, Offer, Serving } from "./offer.ts";
import { serverOf } from "./server.ts";

const PATH = "/mcp";
const MAX_BODY_BYTES = 1_000_000;

function turnAway(response: ServerResponse, status: number, message: string): void {
  if (status === 401) response.setHeader("www-authenticate", "Bearer");
  if (status === 405) response.setHeader("allow", "POST");
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: -32_000, message } }));
}

async function readJsonBody(request: IncomingMessage): Promise<{ body: unknown } | number> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) return 413;
    chunks.push(chunk);
  }
  try {
    return { body: JSON.parse(Buffer.concat(chunks).toString()) };
  } catch {
    return 400;
  }
}

/** Serves without sessions: what state there is belongs to the offer, so a client may reconnect. */
export async function serveHttp(offer: Offer, options: HttpOptions): Promise<Serving> {
  checkExposure(options);
  const { host = "127.0.0.1", port } = options;

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const denial = denialOf(request.headers, options);
    if (denial) return turnAway(response, denial.status, denial.reason);
    if (request.url?.split("?")[0] !== PATH) return turnAway(response, 404, `The path is ${PATH}.`);
    if (request.method !== "POST") return turnAway(response, 405, "Only POST is served.");
    const read = await readJsonBody(request);
    if (typeof read === "number") {
      request.resume();
      return turnAway(response, read, `The body must be JSON of up to ${MAX_BODY_BYTES} bytes.`);
    }
    const server = serverOf(offer);
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
    response.once("close", () => server.close());
    await server.connect(transport);
    await transport.handleRequest(request, response, read.body);
  }

  const http = createServer((request, response) => {
    answer(request, response).catch((error) => {
      if (response.headersSent) response.destroy();
      else turnAway(response, 500, messageOf(error));
    });
  });
  await once(http.listen(port, host.replace(/^\[|\]$/g, "")), "listening").catch((error) => {
    throw new InputError(`Cannot listen on ${host}, port ${port}: ${messageOf(error)}.`);
  });
  const address = http.address();
  const bound = typeof address === "object" ? address?.port : port;
  const closed = once(http, "close").then(() => {});
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${bound}${PATH}`,
    closed,
    close() {
      http.close().closeAllConnections();
      return closed;
    },
  };
}
