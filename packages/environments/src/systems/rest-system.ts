import {
  DetourError,
  isJsonObject,
  type Json,
  type JsonObject,
  messageOf,
  parsedOrAsItIs,
  refuse,
} from "@detour/core";
import { proxiedFetch } from "@detour/models";
import type { Operation } from "./read-operations.ts";
import type { System } from "./system.ts";

/** These say nothing of the call: our key is wrong, or we ask too often. */
const OUTAGES = [401, 407, 408, 429];
const MAX_REASON = 2_000;

const textOf = (value: Json) => (typeof value === "object" ? JSON.stringify(value) : String(value));

function requestOf({ path, parameters, media }: Operation, args: JsonObject) {
  const [query, headers] = [new URLSearchParams(), new Headers()];
  let route = path;
  for (const { name, in: place, required } of parameters) {
    const value = args[name] ?? undefined;
    if (value === undefined) {
      if (required || place === "path") refuse(`Bad arguments. ${name}: missing.`);
    } else if (place === "query") {
      for (const item of [value].flat()) query.append(name, textOf(item));
    } else if (place === "header") {
      if (/[^ -~]/.test(textOf(value))) refuse(`Bad arguments. ${name}: must be plain ASCII.`);
      headers.set(name, textOf(value));
    } else {
      // These would lead to another route than the operation's.
      if (/^\.{0,2}$/.test(textOf(value))) refuse(`Bad arguments. ${name}: names nothing.`);
      route = route.replaceAll(`{${name}}`, encodeURIComponent(textOf(value)));
    }
  }
  if (query.size > 0) route += `?${query}`;
  if (!media) return { route, headers };
  const { body = refuse("Bad arguments. body: missing.") } = args;
  headers.set("content-type", media);
  if (media.endsWith("json")) return { route, headers, body: JSON.stringify(body) };
  const form = new URLSearchParams();
  for (const [name, value] of Object.entries(isJsonObject(body) ? body : {})) {
    form.append(name, textOf(value ?? ""));
  }
  return { route, headers, body: String(form) };
}

/** A REST API. A 4xx status is a refusal, and a 5xx an outage. */
export function restSystem(
  operations: readonly Operation[],
  { url, token, timeoutSeconds }: { url: string; token?: string; timeoutSeconds: number },
): System {
  return {
    list: async () => [...operations],
    close: async () => {},
    async call(tool, args) {
      const operation = operations.find(({ name }) => name === tool);
      if (!operation) throw new DetourError(`The API has no operation ${tool}.`);
      const method = operation.method.toUpperCase();
      const { route, headers, body } = requestOf(operation, args);
      if (token) headers.set("authorization", `Bearer ${token}`);
      const failure = (cause: string) =>
        new DetourError(`The API failed at ${method} ${operation.path}: ${cause}.`);
      const { status, text } = await (proxiedFetch() ?? fetch)(url.replace(/\/$/, "") + route, {
        method,
        headers: Object.fromEntries(headers),
        body,
        redirect: "manual",
        signal: AbortSignal.timeout(1_000 * timeoutSeconds),
      })
        .then(async (response) => ({ status: response.status, text: await response.text() }))
        .catch((error) => {
          if (error.name === "TimeoutError") throw failure(`no answer in ${timeoutSeconds} s`);
          throw failure(messageOf(error.cause ?? error));
        });
      if (status < 300) return text === "" ? null : parsedOrAsItIs(text);
      const reason = `${status} ${text.slice(0, MAX_REASON)}`.trim();
      if (status < 400 || status >= 500 || OUTAGES.includes(status)) throw failure(reason);
      return refuse(reason);
    },
  };
}
