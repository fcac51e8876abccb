import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { Redis } from "ioredis";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { freshFolder, ROOT } from "./run-cli.ts";

const PROGRAM = execFileSync(join(ROOT, "scripts/setup-redis"), { encoding: "utf8" }).trim();

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = z.object({ port: z.number() }).parse(server.address());
  await once(server.close(), "close");
  return port;
}

/** Ends a process as a power cut would. */
export async function kill(child: ChildProcess): Promise<void> {
  if (child.kill("SIGKILL")) await once(child, "exit");
}

/** A real Redis on a free loopback port, which saves nothing and ends with the test. */
export async function redisServer(flags: string[] = []) {
  const port = await freePort();
  const cwd = freshFolder();
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", ...flags];
  const launch = () =>
    new Promise<ChildProcess>((resolve, reject) => {
      const child = spawn(PROGRAM, args, { cwd });
      let log = "";
      child.stdout.on("data", (chunk) => {
        log += chunk;
        if (/ready to accept/i.test(log)) resolve(child);
      });
      child.on("error", reject).on("exit", () => reject(new Error(`Redis ended:\n${log}`)));
    });
  let server = await launch();
  const url = `redis://127.0.0.1:${port}`;
  const client = new Redis(url, { lazyConnect: true }).on("error", () => {});
  const stop = () => kill(server);
  onTestFinished(() => {
    client.disconnect();
    return stop();
  });
  async function restartEmpty(): Promise<void> {
    await stop();
    server = await launch();
  }
  return { url, port, client, stop, restartEmpty };
}
