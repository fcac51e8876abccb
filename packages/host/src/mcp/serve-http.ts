import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { type JsonService, listen } from "../http/listen.ts";
import type { HttpOptions, Offer, Serving } from "./offer.ts";
import { serverOf } from "./server.ts";

const PATH = "/mcp";

/** Serves without sessions: what state there is belongs to the offer, so a client may reconnect. */
export function serveHttp(offer: Offer, options: HttpOptions): Promise<Serving> {
  const service: JsonService = {
    base: PATH,
    refusal: (message) => ({ jsonrpc: "2.0", id: null, error: { code: -32_000, message } }),
    routes: {
      async [PATH](body, response, request) {
        const server = serverOf(offer);
        const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
        response.once("close", () => server.close());
        await server.connect(transport);
        await transport.handleRequest(request, response, body);
      },
    },
  };
  return listen(service, options);
}
