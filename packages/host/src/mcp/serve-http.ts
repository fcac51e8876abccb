import { toNodeHandler } from "@modelcontextprotocol/node";
import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { type JsonService, listen } from "../http/listen.ts";
import type { HttpOptions, Offer, Serving } from "./offer.ts";
import { serverOf } from "./server.ts";

const PATH = "/mcp";

/** Serves without sessions: what state there is belongs to the offer, so a client may reconnect. */
export function serveHttp(offer: Offer, options: HttpOptions): Promise<Serving> {
  const modern = createMcpHandler(() => serverOf(offer), { legacy: "reject" });
  const answer = toNodeHandler({
    async fetch(request, given) {
      if (!(await isLegacyRequest(request, given?.parsedBody))) return modern.fetch(request, given);
      // The SDK's own way with older clients answers in events, which a plain `fetch` cannot read as JSON.
      const server = serverOf(offer);
      const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
      await server.connect(transport);
      return transport.handleRequest(request, given).finally(() => server.close());
    },
  });
  const service: JsonService = {
    base: PATH,
    refusal: (message) => ({ jsonrpc: "2.0", id: null, error: { code: -32_000, message } }),
    routes: { [PATH]: (body, response, request) => answer(request, response, body) },
  };
  return listen(service, options);
}
