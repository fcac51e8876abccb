import { randomUUID } from "node:crypto";
import { EventEmitter, once, setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { FatalError, messageOf } from "@detour/core";
import type { request as undiciRequest } from "undici";
import type { Launcher, Order } from "./order.ts";
import type { Checkpoint, PolicyServer } from "./trainer.ts";

/** How long a server that does not answer may take to die, or to come back on another host. */
const COMEBACK_MS = 600_000;

/** Each request has this deadline, since a batch may wait for its turn on a CPU. */
const REQUEST_SECONDS = 3600;

type ServeOrder = Omit<Extract<Order, { work: "serve" }>, "work" | "loadKey">;

// It is loaded on first use, as it takes a sixth of the time in which any command starts.
const request: typeof undiciRequest = async (url, options) =>
  (await import("undici")).request(url, options);

const unreachable = (baseUrl: string, cause: unknown) =>
  new FatalError(
    `The policy server at ${baseUrl} does not answer (${messageOf(cause)}). ` +
      "If it is on another host, set DETOUR_SERVER_HOST there.",
  );

/** A server on another host may listen where we cannot call, or have another key. */
async function checkReach(baseUrl: string): Promise<void> {
  const headers = { authorization: `Bearer ${process.env.DETOUR_SERVER_KEY?.trim()}` };
  const { statusCode, body } = await request(`${baseUrl}/models`, { headers, reset: true }).catch(
    (error) => Promise.reject(unreachable(baseUrl, error)),
  );
  await body.dump();
  if (statusCode !== 401) return;
  throw new FatalError(`Set DETOUR_SERVER_KEY to that of the policy server at ${baseUrl}.`);
}

/** Starts the server on a free port, of the loopback address or of `DETOUR_SERVER_HOST`. */
export async function startPolicyServer(
  launch: Launcher,
  order: ServeOrder,
): Promise<PolicyServer> {
  const { first } = order;
  const loadKey = randomUUID();
  const death = new AbortController();
  setMaxListeners(0, death.signal);
  const starts = new EventEmitter();
  let latest = { baseUrl: "", serves: first.name };
  const child = launch({ ...order, work: "serve", loadKey }, (event) => {
    if (event.event !== "listening") return;
    latest = { baseUrl: event.baseUrl, serves: first.name };
    starts.emit("start");
  });
  const ended = child.ended.then(() => Promise.reject(new FatalError("The policy server ended.")));
  ended.catch((error) => death.abort(error));
  await Promise.race([once(starts, "start"), ended]);
  let { baseUrl } = latest;
  await checkReach(baseUrl).catch(async (error) => {
    await child.stop();
    throw error;
  });

  async function awaitComeback(lost: typeof latest, cause: unknown): Promise<void> {
    if (latest !== lost) return;
    const late = sleep(COMEBACK_MS, undefined, { ref: false });
    if (await Promise.race([once(starts, "start"), ended, late])) return;
    throw unreachable(lost.baseUrl, cause);
  }

  async function send({ name, path }: Checkpoint): Promise<void> {
    while (latest.serves !== name) {
      const server = latest;
      const reply = await request(`${server.baseUrl}/load_weights`, {
        method: "POST",
        headers: { authorization: `Bearer ${loadKey}` },
        body: JSON.stringify({ name, path }),
        headersTimeout: 0,
        reset: true,
      }).catch((error) => awaitComeback(server, error));
      if (!reply) continue;
      const text = await reply.body.text();
      if (reply.statusCode === 200) server.serves = name;
      else throw new FatalError(`The policy server refused ${path}: ${text}`);
    }
    baseUrl = latest.baseUrl;
  }

  let loading = Promise.resolve();
  return {
    // The address is as of the last `load`. It changes if a dispatched server is started again.
    model: (sampling) => ({
      model: "policy",
      baseUrl,
      apiKeyEnv: process.env.DETOUR_SERVER_KEY ? "DETOUR_SERVER_KEY" : undefined,
      timeoutSeconds: REQUEST_SECONDS,
      ...sampling,
    }),
    signal: death.signal,
    stop: child.stop,
    load: (checkpoint) => (loading = loading.then(() => send(checkpoint))),
  };
}
