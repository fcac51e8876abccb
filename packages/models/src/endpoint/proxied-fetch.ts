import type { Dispatcher } from "undici";
import { mayBeProxied } from "./may-be-proxied.ts";

/** The client that requests to models go through. It is loaded on first use. */
export const openHttpClient = async () => new (await import("./http-client.ts")).HttpClient();

/** The built-in `fetch`, made to obey the proxy variables as requests to models do. */
export function proxiedFetch(): (url: string | URL, init?: RequestInit) => Promise<Response> {
  let proxy: Promise<Dispatcher> | undefined;
  return async (url, init = {}) => {
    if (!mayBeProxied(new URL(url))) return fetch(url, init);
    proxy ??= import("./http-client.ts").then(({ proxyAgent }) => proxyAgent());
    // Node's types know only the dispatchers of its own copy of undici.
    const route: object = { dispatcher: await proxy };
    return fetch(url, { ...init, ...route });
  };
}
