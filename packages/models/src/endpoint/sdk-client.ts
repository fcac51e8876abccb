import { isAzure } from "../hosts/address.ts";
import { type Vendor, withoutEnvHeaders } from "../hosts/credentials.ts";
import { anthropicHeaders } from "./anthropic-headers.ts";

/** Sends a request with a vendor's headers. It is aborted by `control`, or when its time is up. */
export type Send = (path: string, body: object, control: AbortController) => Promise<Response>;

const CHAT = "/chat/completions";

interface ClientOptions {
  url: URL;
  key: string;
  timeout: number;
  fetch: typeof fetch;
}

/** Sends as a vendor's SDK does, with no retries. OpenAI's is loaded only if it is used. */
export async function sdkClient(vendor: Vendor, options: ClientOptions): Promise<Send> {
  return vendor === "ANTHROPIC" ? anthropicClient(options) : openAiClient(options);
}

function anthropicClient(options: ClientOptions): Send {
  const { url, key } = options;
  const headers = anthropicHeaders(url, key);
  const base = url.origin + url.pathname.replace(/\/$/, "");
  return (path, body, control) =>
    post({ url: base + path + url.search, headers, body }, control, options);
}

async function openAiClient(options: ClientOptions): Promise<Send> {
  const { url, key, timeout, fetch } = options;
  const defaultHeaders: Record<string, string | null> = withoutEnvHeaders(url.href, "OPENAI");
  // The environment's headers may have named this one, which is then cancelled.
  if (Object.keys(defaultHeaders).length > 0) defaultHeaders.authorization = `Bearer ${key}`;
  // A token of Microsoft Entra is a JWT, and goes only as a bearer.
  if (isAzure(url) && !key.startsWith("eyJ")) defaultHeaders["api-key"] = key;
  const { OpenAI } = await import("openai");
  const client = new OpenAI({
    baseURL: url.origin + url.pathname,
    defaultQuery: Object.fromEntries(url.searchParams),
    defaultHeaders,
    apiKey: key,
    adminAPIKey: null,
    timeout,
    maxRetries: 0,
    logLevel: "off",
    fetch,
  });
  // Rollouts use the chat API, where the client's work on each request was a sixth of their CPU.
  const chat = await client.buildRequest({ method: "post", path: CHAT, body: {} });
  return (path, body, control) =>
    path === CHAT
      ? post({ url: chat.url, headers: chat.req.headers, body }, control, options)
      : client.post(path, { body, signal: control.signal }).asResponse();
}

async function post(
  { url, headers, body }: { url: string; headers: Headers; body: object },
  control: AbortController,
  { timeout, fetch }: ClientOptions,
): Promise<Response> {
  const { signal } = control;
  const timer = setTimeout(() => control.abort(), timeout);
  try {
    return await fetch(url, { method: "POST", headers, body: JSON.stringify(body), signal });
  } finally {
    clearTimeout(timer);
  }
}
