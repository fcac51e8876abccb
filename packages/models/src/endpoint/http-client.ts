import { type Dispatcher, EnvHttpProxyAgent, Pool } from "undici";
import { mayBeProxied } from "./may-be-proxied.ts";

// The caller's deadline is the only one: undici's own would end a slow reply after 300 s.
const LIMITS = { headersTimeout: 0, bodyTimeout: 0, connectTimeout: 8_000 };
const MAX_REDIRECTS = 20;
const REDIRECTS = [301, 302, 303, 307, 308];
/** All that another origin is sent of a request's headers. */
const HARMLESS = ["accept", "accept-language", "content-type", "user-agent", "anthropic-version"];

export interface HttpRequest {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body?: string | Buffer;
  signal?: AbortSignal | null;
}

export function proxyAgent(): Dispatcher {
  return new EnvHttpProxyAgent({
    ...LIMITS,
    // Most proxies allow a tunnel only to port 443, and forward plain HTTP as it is.
    proxyTunnel: false,
    factory: (to, options) => new Pool(to, { ...options, ...LIMITS }),
  });
}

/** HTTP on kept-alive connections, which obeys the proxy variables and follows redirects. */
export class HttpClient {
  readonly #dispatchers = new Map<string, Dispatcher>();

  async request(first: HttpRequest): Promise<Dispatcher.ResponseData> {
    let request = first;
    for (let redirects = 0; ; redirects++) {
      const { url, method, body, signal } = request;
      const { origin, pathname, search } = url;
      const dispatcher =
        this.#dispatchers.get(origin) ??
        (mayBeProxied(url) ? proxyAgent() : new Pool(origin, LIMITS));
      this.#dispatchers.set(origin, dispatcher);
      const [path, headers] = [pathname + search, request.headers];
      const reply = await dispatcher.request({ origin, path, method, headers, body, signal });
      const next = redirects < MAX_REDIRECTS && redirected(request, reply);
      if (!next) return reply;
      await reply.body.dump();
      request = next;
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#dispatchers.values()].map((dispatcher) => dispatcher.destroy()));
  }
}

function redirected(request: HttpRequest, reply: Dispatcher.ResponseData): HttpRequest | undefined {
  const {
    statusCode: status,
    headers: { location },
  } = reply;
  const from = request.url;
  if (!REDIRECTS.includes(status) || typeof location !== "string") return undefined;
  const url = URL.canParse(location, from.href) ? new URL(location, from) : undefined;
  if (url?.protocol !== "https:" && url?.protocol !== from.protocol) return undefined;
  const isUpgrade = url.hostname === from.hostname && !url.port && !from.port;
  const entries = Object.entries(request.headers).filter(
    ([name]) => url.origin === from.origin || isUpgrade || HARMLESS.includes(name),
  );
  const moved = { ...request, url, headers: Object.fromEntries(entries) };
  // A 303 says that the answer waits elsewhere. The others say that the API has moved.
  return status === 303 ? { ...moved, method: "GET", body: undefined } : moved;
}
