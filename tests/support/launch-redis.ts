// The benchmarks use this too, so it imports nothing of vitest.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { fileURLToPath } from "node:url";
import { z } from "zod";

const SETUP = fileURLToPath(new URL("../../scripts/setup-redis", import.meta.url));
const PROGRAM = execFileSync(SETUP, { encoding: "utf8" }).trim();

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = z.object({ port: z.number() }).parse(server.address());
  await once(server.close(), "close");
  return port;
}

/** Starts a Redis on a loopback port. It saves nothing. */
export function launchRedis(port: number, cwd: string, flags: string[] = []) {
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", ...flags];
  return new Promise<ChildProcess>((resolve, reject) => {
    const child = spawn(PROGRAM, args, { cwd });
    let log = "";
    child.stdout.on("data", (chunk) => {
      log += chunk;
      if (/ready to accept/i.test(log)) resolve(child);
    });
    child.on("error", reject).on("exit", () => reject(new Error(`Redis ended:\n${log}`)));
  });
}
