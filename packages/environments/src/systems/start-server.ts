import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout } from "node:timers/promises";
import {
  type Call,
  DetourError,
  dataWithoutSecrets,
  dataWithSecrets,
  jsonObjectSchema,
  runChecked,
} from "@detour/core";
import { launch, reservePort } from "@detour/host";
import { restSystem } from "../openapi/rest-system.ts";
import { keptWarm } from "./keep-warm.ts";
import { mcpSystem } from "./mcp-system.ts";
import type { Installation, Server } from "./server.ts";
import type { System } from "./system.ts";

const INHERITED = ["HOME", "LANG", "LOGNAME", "PATH", "SHELL", "TERM", "TMPDIR", "USER"];
const POLL_MS = 10;
/** A broken connection is heard of before the exit that explains it. */
const LAST_WORDS_MS = 200;

export type Running = Awaited<ReturnType<typeof startServer>>;

/** Starts one server of an instance, if it has a command. `ready` then waits for it. */
export async function startServer(
  server: Server,
  { files, timeoutSeconds }: Installation,
  { scratch, isWarm }: { scratch: string; isWarm: boolean },
) {
  const { name, folder, api } = server;
  const reservation = server.words && server.url ? await reservePort() : undefined;
  const fill = (text: string) =>
    text.replace(/\$\{(scratch|port)\}/g, (_, key) =>
      key === "port" ? String(reservation?.port ?? "") : scratch,
    );
  const filled = (values: Record<string, string>) =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [key, fill(value)]));
  const inherited = Object.fromEntries(INHERITED.map((key) => [key, process.env[key]]));
  const env = { ...inherited, ...filled(server.env) };
  const [words, url, headers] = [
    server.words?.map(fill),
    server.url && fill(server.url),
    filled(server.headers),
  ];
  // A stored call has marks for secrets. This server gets back only those that it was given.
  const secrets = new Map<string, string>();
  const credentials = new Set(
    api?.operations.flatMap((one) => one.credentials.map((it) => it.value)),
  );
  dataWithoutSecrets([words, env, files, headers, [...credentials]], secrets);

  const warm = words && isWarm ? keptWarm(words, folder) : undefined;
  const program =
    words && launch(warm ?? words, { cwd: folder, env, hasControl: warm !== undefined });
  if (url) program?.stdout.resume();
  const open = (): System => {
    if (api && url) return restSystem(api, { url, headers, timeoutSeconds });
    const own = program && !url ? { pipes: program } : { url: url ?? "", headers };
    return mcpSystem(name, { own, timeoutSeconds });
  };
  let system = open();
  let isSound = true;

  /** Gives up as soon as the program has ended, and says why it did. */
  async function watched<T>(work: Promise<T>): Promise<T> {
    const death = program?.ended.then(({ how }) => {
      throw new DetourError(`The server of ${name} ${how}`);
    });
    try {
      return await (death ? Promise.race([work, death]) : work);
    } catch (error) {
      isSound = false;
      if (death) await Promise.race([death, setTimeout(LAST_WORDS_MS)]);
      throw error;
    }
  }
  async function ready(): Promise<void> {
    if (program && url) await watched(listening(new URL(url), timeoutSeconds, () => isSound));
  }

  return {
    name,
    /** Its own address, if it was given a port. */
    address: reservation && url ? new URL(url) : undefined,
    ready,
    isSound: () => isSound,
    list: () => watched(system.list()),
    instructions: () => watched(system.instructions()),
    call: ({ tool, args }: Call) =>
      watched(
        runChecked(jsonObjectSchema, dataWithSecrets(args, secrets), (input) =>
          system.call(tool, input),
        ),
      ),
    /** Stops a Python program that is kept warm, until `resume`. */
    async pause(): Promise<void> {
      const control = program?.control;
      if (!control) return;
      await system.close();
      control.write("stop\n");
      const signal = AbortSignal.timeout(1_000 * timeoutSeconds);
      await watched(once(control, "data", { signal })).catch((error) => {
        throw new DetourError(`The server of ${name} was not stopped.`, { cause: error });
      });
    },
    async resume(): Promise<void> {
      if (!program?.control) return;
      program.control.write("go\n");
      system = open();
      await ready();
    },
    async close(): Promise<void> {
      isSound = false;
      await system.close();
      await program?.stop();
      await reservation?.release();
    },
  };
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
