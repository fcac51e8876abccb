import { randomUUID } from "node:crypto";
import { EventEmitter, once, setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { FatalError, messageOf } from "@detour/core";
import { request } from "undici";
import type { Runtime } from "./protocol.ts";
import { type Host, startPython } from "./python-process.ts";

/** How long a server that does not answer may take to die, or to come back on another host. */
const COMEBACK_MS = 600_000;

/** One version of a policy. Each of its turns is stamped with `name`. */
export interface Checkpoint {
  name: string;
  /** A folder, or a name on the Hugging Face hub. */
  path: string;
}

/** The trainer's own OpenAI-compatible server. The model `policy` is the version now loaded. */
export interface PolicyServer {
  /** As of the last `load`. It changes if a dispatched server is started again. */
  readonly baseUrl: string;
  /** The variable that holds its key, if it has one. */
  apiKeyEnv?: string;
  /** Aborted, with the cause, if the server dies. */
  signal: AbortSignal;
  /** Replies under way end on the old weights, and all later ones come from the new. */
  load(checkpoint: Checkpoint): Promise<void>;
  stop(): Promise<void>;
}

export interface ServerOptions {
  host: Host;
  runtime: Runtime;
  /** How many sequences it works on at once. */
  slots: number;
  /** Samples with vLLM. `flags` go to `vllm serve`, and `loraRank` is that of later adapters. */
  vllm?: { flags: readonly string[]; loraRank?: number };
  log: string;
}

/** Each GPU gets a copy of the model, unless the user's flags split it another way. */
function vllmFlags(flags: readonly string[], gpus = 1): readonly string[] {
  const isSplit = flags.some((flag) => /^(-[tpd]p|--\w+-parallel-size)\b/.test(flag));
  return gpus > 1 && !isSplit ? [`--data-parallel-size=${gpus}`, ...flags] : flags;
}

function argsOf(first: Checkpoint, { host, runtime, slots, vllm }: ServerOptions): string[] {
  const { device, precision, maxLength, threads, thinking } = runtime;
  const flags = {
    ...{ name: first.name, port: 0, slots, device, precision, threads, "max-length": maxLength },
    ...(vllm && { engine: "vllm", "lora-rank": vllm.loraRank }),
  };
  const args = Object.entries(flags).flatMap(([flag, value]) =>
    value === undefined ? [] : `--${flag}=${value}`,
  );
  if (thinking) args.push("--thinking");
  if (vllm) args.push(...vllmFlags(vllm.flags, host.gpus?.length).map((it) => `--vllm-flag=${it}`));
  return ["serve", ...args, "--", first.path];
}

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
  first: Checkpoint,
  options: ServerOptions,
): Promise<PolicyServer> {
  const loadKey = randomUUID();
  const death = new AbortController();
  setMaxListeners(0, death.signal);
  const starts = new EventEmitter();
  let latest = { baseUrl: "", serves: first.name };
  const child = startPython(options.host, {
    ...{ role: "policy server", args: argsOf(first, options), log: options.log, loadKey },
    onEvent(event) {
      if (event.event !== "listening") return;
      latest = { baseUrl: event.baseUrl, serves: first.name };
      starts.emit("start");
    },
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
    get baseUrl() {
      return baseUrl;
    },
    apiKeyEnv: process.env.DETOUR_SERVER_KEY ? "DETOUR_SERVER_KEY" : undefined,
    signal: death.signal,
    stop: child.stop,
    load: (checkpoint) => (loading = loading.then(() => send(checkpoint))),
  };
}
