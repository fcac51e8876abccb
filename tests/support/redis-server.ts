import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { Redis } from "ioredis";
import { onTestFinished } from "vitest";
import { freePort, launchRedis } from "./launch-redis.ts";
import { freshFolder } from "./run-cli.ts";

export { freePort };

/** Ends a process as a power cut would. */
export async function kill(child: ChildProcess): Promise<void> {
  if (child.kill("SIGKILL")) await once(child, "exit");
}

/** A real Redis on a free loopback port, which saves nothing and ends with the test. */
export async function redisServer(flags: string[] = []) {
  const port = await freePort();
  const cwd = freshFolder();
  const launch = () => launchRedis(port, cwd, flags);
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

/** Gives a function that gives every command that a Redis has been sent since, as one text. */
export async function watchTraffic(client: Redis): Promise<() => string> {
  const monitor = await client.monitor();
  onTestFinished(() => monitor.disconnect());
  let traffic = "";
  monitor.on("error", () => {});
  monitor.on("monitor", (_, args) => {
    traffic += args;
  });
  return () => traffic;
}
