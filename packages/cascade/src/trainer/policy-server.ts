import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { FatalError } from "@detour/core";
import { request } from "undici";
import type { Runtime } from "./protocol.ts";
import { type Host, startPython } from "./python-process.ts";

/** One version of a policy. Each of its turns is stamped with `name`. */
export interface Checkpoint {
  name: string;
  /** A folder, or a name on the Hugging Face hub. */
  path: string;
}

/** The trainer's own OpenAI-compatible server. The model `policy` is the version now loaded. */
export interface PolicyServer {
  baseUrl: string;
  /** Aborted, with the cause, if the server dies. */
  signal: AbortSignal;
  /** Replies under way end on the old weights, and all later ones come from the new. */
  load(checkpoint: Checkpoint): Promise<void>;
  stop(): Promise<void>;
}

export interface ServerOptions {
  host: Host;
  runtime: Runtime;
  /** How many sequences its KV cache holds. */
  slots: number;
  log: string;
}

/** Starts the server on a free loopback port. */
export async function startPolicyServer(
  first: Checkpoint,
  { host, runtime, slots, log }: ServerOptions,
): Promise<PolicyServer> {
  const { device, precision, maxLength, threads, thinking } = runtime;
  const flags = { name: first.name, port: 0, slots, device, precision, "max-length": maxLength };
  const args = Object.entries({ ...flags, ...(threads ? { threads } : {}) }).map(
    ([flag, value]) => `--${flag}=${value}`,
  );
  const key = randomUUID();
  const death = new AbortController();
  setMaxListeners(0, death.signal);
  let announce = (_baseUrl: string) => {};
  const listening = new Promise<string>((resolve) => (announce = resolve));
  const child = startPython(host, {
    role: "policy server",
    args: ["serve", ...args, ...(thinking ? ["--thinking"] : []), "--", first.path],
    log,
    env: { DETOUR_SERVER_KEY: key },
    onEvent: (event) => event.event === "listening" && announce(event.baseUrl),
  });
  const ended = child.ended.then(() => Promise.reject(new FatalError("The policy server ended.")));
  ended.catch((error) => death.abort(error));
  const baseUrl = await Promise.race([listening, ended]);

  async function send({ name, path }: Checkpoint): Promise<void> {
    const { statusCode, body } = await request(`${baseUrl}/load_weights`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}` },
      body: JSON.stringify({ name, path }),
      headersTimeout: 0,
      reset: true,
    }).catch(() => ended);
    const text = await body.text();
    if (statusCode !== 200) throw new FatalError(`The policy server refused ${path}: ${text}`);
  }

  let [current, loading] = [first.name, Promise.resolve()];
  return {
    baseUrl,
    signal: death.signal,
    stop: child.stop,
    load(checkpoint) {
      if (checkpoint.name !== current) loading = loading.then(() => send(checkpoint));
      current = checkpoint.name;
      return loading;
    },
  };
}
