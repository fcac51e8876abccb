import type { HttpOptions, Offer, Serving } from "./offer.ts";

/** Serves over streamable HTTP, or without `http` on this process's stdin and stdout. */
export async function serveMcp(offer: Offer, http?: HttpOptions): Promise<Serving> {
  // The SDK is loaded here, so that programs which serve nothing do not wait for it.
  if (http) return (await import("./serve-http.ts")).serveHttp(offer, http);
  return (await import("./server.ts")).serveStdio(offer);
}
