import { once } from "node:events";
import { rm } from "node:fs/promises";
import { connect } from "node:net";
import { setTimeout } from "node:timers/promises";
import {
  type Call,
  DetourError,
  dataWithoutSecrets,
  dataWithSecrets,
  explainFileError,
  InputError,
  jsonObjectSchema,
  keepSecret,
  keepSecretsIn,
  packagePath,
  runChecked,
  scratchFolder,
  type ToolResult,
} from "@detour/core";
import { type Launched, launch, type Reservation, reservePort } from "@detour/host";
import type { WorldSettings } from "../file/world-schema.ts";
import { keptWarm } from "./keep-warm.ts";
import { mcpSystem } from "./mcp-system.ts";
import type { Operation } from "./read-operations.ts";
import { restSystem } from "./rest-system.ts";
import { fillScratch, SCRATCH } from "./scratch.ts";
import type { ServedTool, System } from "./system.ts";

const INHERITED = ["HOME", "LANG", "LOGNAME", "PATH", "SHELL", "TERM", "TMPDIR", "USER"];
const POLL_MS = 10;
/** A broken connection is heard of before the exit that explains it. */
const LAST_WORDS_MS = 200;

/** All that it takes to start a world's server. */
export interface Server
  extends Pick<
    WorldSettings,
    "name" | "mcp" | "openapi" | "python" | "copy" | "files" | "timeoutSeconds"
  > {
  /** What its paths are relative to. */
  folder: string;
  operations: Operation[];
}

/** One running copy of a world's server. */
export interface Instance {
  list(): Promise<ServedTool[]>;
  call(call: Call): Promise<ToolResult>;
  /** False after an outage, when its state is not known. */
  readonly isSound: boolean;
  /** Puts its scratch folder back, and starts a warm Python again. Whether that is enough is for the caller to see. */
  renew(): Promise<void>;
  close(): Promise<void>;
}

export async function startInstance(server: Server, isWarm = false): Promise<Instance> {
  const scratch = await scratchFolder();
  const secrets = new Map<string, string>();
  let reservation: Reservation | undefined;
  let program: Launched | undefined;
  let system: System | undefined;
  let connect: () => Promise<System>;
  let isSound = true;

  async function close(): Promise<void> {
    await system?.close();
    await program?.stop();
    await reservation?.release();
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Gives up as soon as the program has ended, and says why it did. */
  async function watched<T>(work: Promise<T>): Promise<T> {
    const death = program?.ended.then(({ how }) => {
      throw new DetourError(`The server of ${server.name} ${how}`);
    });
    try {
      return await (death ? Promise.race([work, death]) : work);
    } catch (error) {
      isSound = false;
      if (death) await Promise.race([death, setTimeout(LAST_WORDS_MS)]);
      throw error;
    }
  }

  try {
    await fillScratch(scratch, server);
    if ((server.mcp ?? server.openapi)?.start) reservation = await reservePort();
    const port = String(reservation?.port ?? "");
    const { words, env, url, tokenEnv } = planOf(server, scratch, port);
    const { name, operations, timeoutSeconds } = server;
    keepSecretsOf(server);
    // A stored call has marks for secrets. This server gets back only those that it was given.
    dataWithoutSecrets([words, env, server.files, tokenEnv && variable(tokenEnv)], secrets);
    const warm = words && isWarm ? keptWarm(words, server.folder) : undefined;
    program =
      words && launch(warm ?? words, { cwd: server.folder, env, hasControl: warm !== undefined });
    connect = async () => {
      if (program && url) {
        program.stdout.resume();
        await watched(listening(new URL(url), timeoutSeconds, () => isSound));
      }
      return server.openapi && url
        ? restSystem(operations, { url, token: tokenEnv && variable(tokenEnv), timeoutSeconds })
        : mcpSystem(name, { url, tokenEnv, timeoutSeconds }, url ? undefined : program);
    };
    system = await connect();
  } catch (error) {
    await close();
    throw explainFileError(error);
  }

  let client = system;
  const renamed = <T>(value: T, from: string, to: string): T =>
    JSON.parse(JSON.stringify(value).replaceAll(from, to));
  return {
    close,
    get isSound() {
      return isSound;
    },
    async renew() {
      const { control, stdout } = program ?? {};
      if (!control) return fillScratch(scratch, server);
      await client.close();
      control.write("stop\n");
      await watched(
        once(control, "data", { signal: AbortSignal.timeout(1_000 * server.timeoutSeconds) }),
      ).catch((error) => {
        throw new DetourError(`The server of ${server.name} was not stopped.`, { cause: error });
      });
      await fillScratch(scratch, server);
      control.write("go\n");
      stdout?.resume();
      system = client = await connect();
    },
    list: async () => renamed(await watched(client.list()), scratch, SCRATCH),
    async call({ tool, args }) {
      const real = dataWithSecrets(renamed(args, SCRATCH, scratch), secrets);
      const work = runChecked(jsonObjectSchema, real, (input) => client.call(tool, input));
      return renamed(await watched(work), scratch, SCRATCH);
    },
  };
}

function variable(name: string): string {
  const value = process.env[name];
  if (value === undefined) throw new InputError(`The environment variable ${name} is not set.`);
  return value;
}

function keepSecretsOf({ name, mcp, openapi, python }: Server): void {
  const { url = "", tokenEnv, start = [] } = mcp ?? openapi ?? {};
  for (const entry of (mcp ?? openapi ?? python)?.env ?? []) {
    const values = typeof entry === "string" ? { [entry]: variable(entry) } : entry;
    for (const [variable, value] of Object.entries(values)) keepSecretsIn(variable, value);
  }
  if (tokenEnv) keepSecret(tokenEnv, variable(tokenEnv));
  keepSecretsIn(name, [url, ...start, ...(mcp?.args ?? [])].join(" "));
}

/** The command to start, if any, and where its server then listens. */
function planOf({ mcp, openapi, python }: Server, scratch: string, port: string) {
  const { url, tokenEnv, start } = mcp ?? openapi ?? {};
  const fill = (text: string) =>
    text.replace(/\$\{(scratch|port)\}/g, (_, name) => (name === "port" ? port : scratch));
  const host = packagePath("packages", "environments", "assets", "python_world.py");
  const words = python
    ? [python.command, host, python.object]
    : mcp?.command
      ? [mcp.command, ...mcp.args]
      : start;
  const env = Object.fromEntries(INHERITED.map((name) => [name, process.env[name]]));
  for (const entry of (mcp ?? openapi ?? python)?.env ?? []) {
    if (typeof entry === "string") env[entry] = variable(entry);
    else for (const [name, value] of Object.entries(entry)) env[name] = fill(value);
  }
  return { words: words?.map(fill), env, url: url && fill(url), tokenEnv };
}

async function listening(url: URL, seconds: number, isWanted: () => boolean): Promise<void> {
  const deadline = Date.now() + 1_000 * seconds;
  while (isWanted() && Date.now() < deadline) {
    const socket = connect(Number(url.port), url.hostname.replace(/^\[|\]$/g, ""));
    const isUp = await once(socket, "connect").then(Boolean, () => false);
    socket.destroy();
    if (isUp) return;
    await setTimeout(POLL_MS);
  }
  throw new DetourError(`The server was started, and did not listen at ${url} in ${seconds} s.`);
}
