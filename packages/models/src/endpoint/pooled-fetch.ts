import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";
import { type Dispatcher, EnvHttpProxyAgent, Pool } from "undici";

/** Far more than any reply, token ids included. It stops a body that never ends. */
const MAX_BODY_BYTES = 32_000_000;
const CONNECT_TIMEOUT_MS = 8_000;
/**
 * Requests leave only between turns of the event loop. Were a batch of replies handled in one turn,
 * the server would idle until the last was done, and would answer in one batch again.
 */
const REPLIES_PER_TURN = 16;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
/** All that is read of a reply's headers. Copying the rest would cost more than parsing it. */
const HEADERS_READ = ["retry-after", "retry-after-ms"];

function dispatcherFor(url: URL): Dispatcher {
  // The caller's deadline is the only one: undici's own would end a slow reply after 300 s.
  const options = { headersTimeout: 0, bodyTimeout: 0, connectTimeout: CONNECT_TIMEOUT_MS };
  const { http_proxy, https_proxy, HTTP_PROXY, HTTPS_PROXY } = process.env;
  const proxied = http_proxy || https_proxy || HTTP_PROXY || HTTPS_PROXY;
  return proxied && !LOOPBACK.test(url.hostname)
    ? new EnvHttpProxyAgent(options)
    : new Pool(url.origin, options);
}

/**
 * A `fetch` for one origin, on kept-alive connections and with no web streams, which are most of
 * what the built-in one costs. It resolves only once the whole body is in, so whatever deadline
 * the caller puts on it covers the body too.
 */
export function pooledFetch(baseUrl: URL): { fetch: typeof fetch; close(): Promise<void> } {
  const dispatcher = dispatcherFor(baseUrl);
  const { origin } = baseUrl;
  const turnstile = pLimit(REPLIES_PER_TURN);
  return {
    close: () => dispatcher.destroy(),
    async fetch(input, init = {}) {
      const reply = await dispatcher.request({
        origin,
        path: String(input).slice(origin.length),
        method: init.method ?? "GET",
        headers: init.headers instanceof Headers ? init.headers : new Headers(init.headers),
        body: typeof init.body === "string" ? init.body : undefined,
        signal: init.signal,
      });
      const text = await readBody(reply.body);
      await turnstile(setImmediate);
      const response = new Response(null, { status: reply.statusCode });
      for (const name of HEADERS_READ) {
        const value = reply.headers[name];
        if (typeof value === "string") response.headers.set(name, value);
      }
      return Object.assign(response, { text: async () => text });
    },
  };
}

function readBody(body: Dispatcher.ResponseData["body"]): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    body
      .on("data", (chunk: Buffer) => {
        chunks.push(chunk);
        length += chunk.length;
        if (length > MAX_BODY_BYTES) body.destroy(new Error("the reply is over 32 MB"));
      })
      .on("end", () => resolve(Buffer.concat(chunks, length).toString()))
      .on("error", reject);
  });
}
