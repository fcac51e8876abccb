import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:net";
import { DetourError } from "@detour/core";

/** These and their locks lie below the ports that Linux and macOS hand out unasked. */
const FIRST_PORT = 20_000;
const PORTS = 5_000;

export interface Reservation {
  port: number;
  release(): Promise<void>;
}

async function listenAt(port: number): Promise<Server | undefined> {
  const server = createServer((socket) => socket.destroy()).unref();
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
    return server;
  } catch (error) {
    if (error instanceof Error && "code" in error && error.code === "EADDRINUSE") return undefined;
    throw error;
  }
}

const closed = async (server: Server) => void (await once(server.close(), "close"));

/**
 * A free port, for a server that is yet to start. Were two given the same, one would answer for
 * both. So a second port is held as its lock, which other threads and processes see too.
 */
export async function reservePort(from = randomInt(PORTS)): Promise<Reservation> {
  for (let tried = 0; tried < PORTS; tried++) {
    const port = FIRST_PORT + ((from + tried) % PORTS);
    const lock = await listenAt(port + PORTS);
    if (!lock) continue;
    const probe = await listenAt(port);
    await closed(probe ?? lock);
    if (probe) return { port, release: () => closed(lock) };
  }
  throw new DetourError(`No port from ${FIRST_PORT} to ${FIRST_PORT + PORTS - 1} is free.`);
}
