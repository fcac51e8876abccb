import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { isIPv6 } from "node:net";
import { InputError, messageOf } from "@detour/core";
import type { HttpOptions, Serving } from "../mcp/offer.ts";
import { checkExposure, denialOf, isSame } from "./access.ts";

const MAX_BODY_BYTES = 1_000_000;
/** Trainers open hundreds of connections at once, and Node's default queue holds 511. */
const BACKLOG = 4096;

/** What a guarded server answers. Every request but that for the `page` is a POST of JSON. */
export interface JsonService {
  /** What clients are told to put after the host and port. */
  base: string;
  routes: Record<
    string,
    (body: unknown, response: ServerResponse, request: IncomingMessage) => Promise<void>
  >;
  /** Takes any other request as it comes, with its path and query. */
  other?(path: string, request: IncomingMessage, response: ServerResponse): Promise<void>;
  /** HTML for a GET of `/`. A browser sends no token, so the address then holds a credential. */
  page?: string;
  /** That credential. The default is a new one. */
  credential?: string;
  /** The body that tells a client why its request was turned away. */
  refusal(message: string): object;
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

/**
 * Serves JSON over HTTP, to loopback or to holders of the token, and to no other site's pages.
 * hono 4 took 1.4 ms of CPU a request against 0.4, and its body limit failed on chunked bodies.
 */
export async function listen(service: JsonService, options: HttpOptions): Promise<Serving> {
  checkExposure(options);
  const { host = "127.0.0.1", port } = options;
  const routes = new Map(Object.entries(service.routes));
  // Whoever is handed an address can use it as it is, and no other local user can guess it.
  const isHandedOver = port === 0 || service.page !== undefined;
  const { credential = randomBytes(16).toString("hex") } = service;
  const gate = isHandedOver && !options.token ? `/${credential}` : "";

  function turnAway(response: ServerResponse, status: number, message: string): void {
    if (status === 401) response.setHeader("www-authenticate", "Bearer");
    if (status === 405) response.setHeader("allow", "POST");
    response.writeHead(status, { "content-type": "application/json" });
    response.end(JSON.stringify(service.refusal(message)));
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const denial = denialOf(request.headers, options);
    if (denial) return turnAway(response, denial.status, denial.reason);
    const { url = "" } = request;
    if (!isSame(url.slice(0, gate.length), gate)) {
      return turnAway(
        response,
        403,
        "Use the whole address that Detour gave: it holds a credential.",
      );
    }
    const [path = ""] = url.slice(gate.length).split("?");
    if (service.page !== undefined && path === "") {
      return void response.writeHead(308, { location: `${gate}/` }).end();
    }
    if (service.page !== undefined && request.method === "GET" && path === "/") {
      const headers = { "content-type": "text/html; charset=utf-8", "x-frame-options": "DENY" };
      return void response.writeHead(200, headers).end(service.page);
    }
    const route = routes.get(path);
    if (!route && service.other) return service.other(url.slice(gate.length), request, response);
    if (!route) return turnAway(response, 404, `The path is ${[...routes.keys()].join(" or ")}.`);
    if (request.method !== "POST") return turnAway(response, 405, "Only POST is served.");
    const read = await readJsonBody(request);
    if (typeof read !== "number") return route(read.body, response, request);
    request.resume();
    turnAway(response, read, `The body must be JSON of up to ${MAX_BODY_BYTES} bytes.`);
  }

  const http = createServer((request, response) => {
    answer(request, response).catch((error) => {
      if (response.headersSent) response.destroy();
      else turnAway(response, 500, messageOf(error));
    });
  });
  http.listen(port, host.replace(/^\[|\]$/g, ""), BACKLOG);
  await once(http, "listening").catch((error) => {
    throw new InputError(`Cannot listen on ${host}, port ${port}: ${messageOf(error)}.`);
  });
  const address = http.address();
  const bound = typeof address === "object" ? address?.port : port;
  const closed = once(http, "close").then(() => {});
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${bound}${gate}${service.base}`,
    closed,
    close() {
      http.close().closeAllConnections();
      return closed;
    },
  };
}
