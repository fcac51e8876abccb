import { isJsonObject, type JsonObject, parsedOrAsItIs } from "@detour/core";
import { z } from "zod";
import type { Vendor } from "../hosts/credentials.ts";
import { eventsIn } from "./events-in.ts";
import { pooledFetch } from "./pooled-fetch.ts";
import { type Advisor, readRefusal, statusWithin } from "./read-refusal.ts";
import { connectionFailure, lateFailure, RequestFailure } from "./request-failure.ts";
import { sdkClient } from "./sdk-client.ts";

const STALE_MS = 1_000;
/** undici's error for a connection that has carried a reply before. */
const reusedSchema = z.object({ socket: z.object({ bytesRead: z.number().positive() }) });

export interface Post {
  /** Follows the base URL. */
  path: string;
  body: object;
  /** Makes the events of a stream into the reply that would have come without one. */
  gather?(events: JsonObject[]): JsonObject;
  signal?: AbortSignal;
}

/** Sends single tries. Each gives parsed JSON or throws a `RequestFailure`. */
export interface Transport {
  post(request: Post): Promise<unknown>;
  close(): Promise<void>;
}

export async function createTransport(options: {
  url: URL;
  vendor: Vendor;
  key?: string;
  timeout: number;
  advisor: Advisor;
}): Promise<Transport> {
  const { url, vendor, key = "none", timeout, advisor } = options;
  const pool = pooledFetch();
  // OpenAI's client drops most error bodies and the causes of lost connections, so both are read
  // here. It hands on what `fetch` throws as the cause of an error of its own.
  const fetch: typeof globalThis.fetch = async (input, init) => {
    const sentAt = performance.now();
    const response = await pool.fetch(input, init).catch((error: unknown) => {
      // llama.cpp closes a connection after each stream, and does not say that it will.
      const isStale =
        performance.now() - sentAt < STALE_MS && reusedSchema.safeParse(error).success;
      throw new Carrier(
        init?.signal?.aborted ? lateFailure(timeout) : connectionFailure(error, isStale),
      );
    });
    if (response.ok) return response;
    const { status, headers } = response;
    const text = await response.text();
    throw new Carrier(readRefusal({ status, headers, body: parsedOrAsItIs(text) }, advisor));
  };
  const send = await sdkClient(vendor, { url, key, timeout, fetch });

  return {
    close: pool.close,
    async post({ path, body, gather, signal }) {
      signal?.throwIfAborted();
      // The client never removes its listener, so it gets a signal that lasts for one try.
      const own = new AbortController();
      const abort = () => own.abort();
      signal?.addEventListener("abort", abort);
      try {
        const response = await send(path, body, own);
        return readReply(await response.text(), gather, advisor);
      } catch (error) {
        signal?.throwIfAborted();
        const cause = error instanceof Error ? (error.cause ?? error) : error;
        throw cause instanceof Carrier ? cause.failure : error;
      } finally {
        signal?.removeEventListener("abort", abort);
      }
    },
  };
}

/** Carries a failure through a client, which would take its words for those of a time-out. */
class Carrier extends Error {
  constructor(readonly failure: RequestFailure) {
    super("The request failed.");
  }
}

function readReply(text: string, gather: Post["gather"], advisor: Advisor): unknown {
  const events = gather && eventsIn(text);
  const body = gather && events ? gather(events) : parsedOrAsItIs(text);
  if (body === text) {
    const start = JSON.stringify(advisor.redact(text).slice(0, 80));
    throw new RequestFailure("passing", `sent something other than JSON (${start})`);
  }
  // A host that has already sent 200 reports a failure in the body.
  const error = events?.find((event) => event.error)?.error ?? (isJsonObject(body) && body.error);
  if (!error) return body;
  const failure = readRefusal({ status: statusWithin(error), body: { error } }, advisor);
  if (events?.some((event) => !event.error)) failure.begun();
  throw Object.assign(failure, { reply: isJsonObject(body) ? { ...body, error } : body });
}
