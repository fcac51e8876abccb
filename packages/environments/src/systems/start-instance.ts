import { rm } from "node:fs/promises";
import {
  DetourError,
  explainFileError,
  type JsonObject,
  scratchFolder,
  type ToolResult,
} from "@detour/core";
import { fillScratch, SCRATCH } from "./scratch.ts";
import type { Installation } from "./server.ts";
import { type Running, startServer } from "./start-server.ts";
import type { ServedTool } from "./system.ts";

/** What agents and records call the first server's port. The next has one less. None is ever given out. */
const SHOWN_PORT = 19_999;
const LOOPBACK = String.raw`localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]`;

/** A tool by its server's name, and its name there. */
export interface Target {
  server: string;
  name: string;
}

/** One running copy of a world's servers. */
export interface Instance {
  describe(): Promise<{ server: string; tools: ServedTool[]; instructions: string }[]>;
  call(target: Target, args: JsonObject): Promise<ToolResult>;
  /** False after an outage, when its state is not known. */
  readonly isSound: boolean;
  /** Puts its scratch folder back, and starts a warm Python again. Whether that is enough is for the caller to see. */
  renew(): Promise<void>;
  close(): Promise<void>;
}

export async function startInstance(installation: Installation, isWarm = false): Promise<Instance> {
  const scratch = await scratchFolder();
  const servers: Running[] = [];
  const each = <T>(work: (server: Running) => Promise<T>) => Promise.all(servers.map(work));
  async function close(): Promise<void> {
    await each((server) => server.close());
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
  try {
    await fillScratch(scratch, installation);
    for (const server of installation.servers)
      servers.push(await startServer(server, installation, { scratch, isWarm }));
    await each((server) => server.ready());
  } catch (error) {
    await close();
    throw explainFileError(error);
  }

  // The folder and the ports are this instance's alone, so they go by names that all instances share.
  const addresses = servers.flatMap(({ address }) => address ?? []);
  const shownPorts = addresses.map((_, at) => String(SHOWN_PORT - at));
  const realPorts = addresses.map(({ port }) => port);
  const hosts = [LOOPBACK, ...addresses.map(({ hostname }) => hostname.replace(/\W/g, "\\$&"))];
  const port = new RegExp(`((?:${hosts.join("|")})(?::|%3A))(\\d+)`, "gi");
  const renaming =
    ([from, ...ports]: string[], [to = "", ...others]: string[]) =>
    <T>(value: T): T => {
      const text = JSON.stringify(value).replaceAll(from ?? to, to);
      return JSON.parse(text.replace(port, (_, host, n) => host + (others[ports.indexOf(n)] ?? n)));
    };
  const toShown = renaming([scratch, ...realPorts], [SCRATCH, ...shownPorts]);
  const toReal = renaming([SCRATCH, ...shownPorts], [scratch, ...realPorts]);

  return {
    close,
    get isSound() {
      return servers.every((server) => server.isSound());
    },
    async renew() {
      await each((server) => server.pause());
      await fillScratch(scratch, installation);
      await each((server) => server.resume());
    },
    describe: () =>
      each(async ({ name, list, instructions }) =>
        toShown({ server: name, tools: await list(), instructions: await instructions() }),
      ),
    async call({ server, name }, args) {
      const running = servers.find((one) => one.name === server);
      if (!running) throw new DetourError(`The world has no tool ${name}.`);
      return toShown(await running.call({ tool: name, args: toReal(args) }));
    },
  };
}
