import { DetourError, type Json, messageOf, refuse } from "@detour/core";
import { cappedFetch, exactJson } from "@detour/host";
import type { ServedTool, System } from "../systems/system.ts";
import type { Operation } from "./read-operations.ts";
import { requestOf } from "./request-of.ts";

/** These say nothing of the call: our key is wrong, or we ask too often. */
const OUTAGES = [401, 407, 408, 429];
const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_REDIRECTS = 10;
const MAX_REASON = 2_000;

export interface Api {
  operations: Operation[];
  leftOut: ServedTool[];
}

interface Reach {
  url: string;
  headers: Record<string, string>;
  timeoutSeconds: number;
}

type Request = RequestInit & { headers: Headers };

/** A REST API. A 4xx status is a refusal, and a 5xx an outage. */
export function restSystem({ operations, leftOut }: Api, reach: Reach): System {
  const { url, timeoutSeconds } = reach;
  const fetch = cappedFetch();
  const hasPath = /\/\/[^/]*\//.test(url);

  /** Follows redirects within the server. Another host is not under test, and must not get its keys. */
  async function send(address: URL, request: Request, hops = 0): Promise<Response> {
    const response = await fetch(address, { ...request, redirect: "manual" });
    const { status, headers } = response;
    const location = REDIRECTS.includes(status) && headers.get("location");
    const next = location && URL.canParse(location, address.href) && new URL(location, address);
    if (!next || next.origin !== address.origin) return response;
    await response.body?.cancel();
    if (hops >= MAX_REDIRECTS) throw new DetourError(`over ${MAX_REDIRECTS} redirects`);
    const isGet = status === 303 || (status < 303 && request.method === "POST");
    if (!isGet) return send(next, request, hops + 1);
    request.headers.delete("content-type");
    return send(next, { ...request, method: "GET", body: undefined }, hops + 1);
  }

  return {
    list: async () => [
      ...operations.map(({ name, description, schema, isRead }) => ({
        name,
        description,
        schema,
        isRead,
      })),
      ...leftOut,
    ],
    instructions: async () => "",
    close: async () => {},
    async call(tool, args) {
      const operation = operations.find(({ name }) => name === tool);
      if (!operation) throw new DetourError(`The API has no operation ${tool}.`);
      const method = operation.method.toUpperCase();
      const { route, headers, body } = requestOf(operation, args);
      for (const [name, value] of Object.entries(reach.headers)) {
        const others = /^cookie$/i.test(name) && headers.get(name);
        headers.set(name, others ? `${others}; ${value}` : value);
      }
      const failure = (cause: string) =>
        new DetourError(`The API failed at ${method} ${operation.path}: ${cause}.`);
      const address = new URL((hasPath ? url.replace(/\/$/, "") : url + operation.base) + route);
      const signal = AbortSignal.timeout(1_000 * timeoutSeconds);
      const { response, bytes } = await send(address, { method, headers, body, signal })
        .then(async (response) => ({ response, bytes: Buffer.from(await response.arrayBuffer()) }))
        .catch((error) => {
          if (error.name === "TimeoutError") throw failure(`no answer in ${timeoutSeconds} s`);
          throw failure(messageOf(error.cause ?? error));
        });
      const { status } = response;
      if (status < 400) return resultOf(response, bytes);
      const reason = `${status} ${String(bytes).slice(0, MAX_REASON)}`.trim();
      if (status >= 500 || OUTAGES.includes(status)) throw failure(reason);
      return refuse(reason);
    },
  };
}

function resultOf({ status, headers }: Response, bytes: Buffer): Json {
  const location = headers.get("location") ?? undefined;
  if (status >= 300 || (location && bytes.length === 0)) return { status, location };
  if (bytes.length === 0) return null;
  const mimeType = headers.get("content-type") ?? "";
  const [, charset = "utf-8"] = /charset="?([\w-]+)/i.exec(mimeType) ?? [];
  const isText = /^text\/|json|xml/.test(mimeType);
  let text: string;
  try {
    text = new TextDecoder(charset, { fatal: !isText }).decode(bytes);
  } catch {
    return isText ? exactJson(String(bytes)) : { mimeType, bytesLeftOut: bytes.length };
  }
  return exactJson(text);
}
