import manifest from "../../../../package.json" with { type: "json" };
import { isHome } from "../hosts/credentials.ts";

/** The version of the Messages API that Detour speaks: that of @anthropic-ai/sdk 1.25. */
const API_VERSION = "2026-10-21";

/** The headers of a request to the Messages API, each overriding as it does in Anthropic's SDK. */
export function anthropicHeaders(url: URL, key: string): Headers {
  const headers = new Headers({
    accept: "application/json",
    "user-agent": `detour/${manifest.version}`,
    "anthropic-version": API_VERSION,
    authorization: `Bearer ${key}`,
  });
  const custom = isHome(url.href, "ANTHROPIC") ? process.env.ANTHROPIC_CUSTOM_HEADERS : undefined;
  for (const line of custom?.split("\n") ?? []) {
    const colon = line.indexOf(":");
    if (colon >= 0) headers.set(line.slice(0, colon).trim(), line.slice(colon + 1).trim());
  }
  // Servers that copy the API's version of 2023 look for the key here.
  if (url.hostname !== "api.anthropic.com") headers.set("x-api-key", key);
  headers.set("content-type", "application/json");
  return headers;
}
