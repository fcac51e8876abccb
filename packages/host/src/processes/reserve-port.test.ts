import { once } from "node:events";
import { createServer } from "node:net";
import { expect, it, onTestFinished } from "vitest";
import { reservePort } from "./reserve-port.ts";

async function reserved(): Promise<number> {
  const { port, release } = await reservePort(0);
  onTestFinished(release);
  return port;
}

it("gives no port twice, though no server listens on it yet", async () => {
  const ports = [await reserved(), ...(await Promise.all([reserved(), reserved()]))];
  expect(new Set(ports).size).toBe(3);
});

it("leaves the port free for its server, and passes over one that is in use", async () => {
  const { port, release } = await reservePort(0);
  const server = createServer().listen(port, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  await release();
  expect(await reserved()).not.toBe(port);
});
