import type { GuardProxyOptions } from "./guard-proxy.ts";

/** Puts the guard in front of an MCP server. The SDK is slow to load, so it is loaded only here. */
export async function serveGuarded(options: GuardProxyOptions): Promise<void> {
  return (await import("./guard-proxy.ts")).guardProxy(options);
}
