import { DetourError, InputError } from "@detour/core";
import type { WatchOptions } from "@detour/guard";
import manifest from "../../../../package.json" with { type: "json" };
import { GuardRelay } from "./guard-relay.ts";
import { type RoleOptions, Roles, toolsOf } from "./guard-roles.ts";
import { messagesIn, onLines } from "./json-lines.ts";
import { Upstream } from "./upstream.ts";

export interface GuardProxyOptions extends RoleOptions, WatchOptions {
  command: string;
  args: string[];
}

/** With no word from a client by then, someone is trying the command by hand. */
const NO_CLIENT_MS = 3_000;
/** Calls that were sent before the client's input ended get this long to be answered. */
const DRAIN_MS = 2_000;

/** Stands on stdio where another MCP server stood, with the guard before its tools, until either side leaves. */
export async function guardProxy({ command, args, ...options }: GuardProxyOptions): Promise<void> {
  const roles = new Roles(options);
  let [hasClient, hasStarted] = [false, false];
  const server = new Upstream(command, args, (message, line) => {
    hasStarted ||= message.result !== undefined;
    relay.fromServer(message, line);
  });
  const relay = new GuardRelay(server, (line) => process.stdout.write(`${line}\n`), roles, options);
  const underWay = new Set<Promise<void>>();
  let timer: NodeJS.Timeout | undefined;

  const served = new Promise<void>((resolve, reject) => {
    let trial: Promise<void> | undefined;
    const tryAlone = () => {
      if (!hasClient) trial ??= checkAlone(command, args, roles);
      return trial?.catch(reject);
    };
    timer = setTimeout(tryAlone, NO_CLIENT_MS);
    onLines(process.stdin, (text) => {
      hasClient = true;
      for (const { message, line } of messagesIn(text)) {
        const work = relay.fromClient(message, line).catch(reject);
        underWay.add(work);
        work.then(() => underWay.delete(work));
        if (message.method === "notifications/initialized")
          relay
            .tools()
            .then((listed) => listed && roles.check(listed))
            .catch(reject);
      }
    });
    process.stdin.once("end", async () => {
      await tryAlone();
      setTimeout(resolve, DRAIN_MS).unref();
      await Promise.all(underWay);
      resolve();
    });
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => resolve());
    server.ended.then(({ reason, code }) => {
      if (!hasStarted) reject(notStarted(command, reason));
      else if (code === 0) resolve();
      else reject(new DetourError(`The MCP server ${command} failed: ${reason}.`));
    });
  });
  await served.finally(() => {
    clearTimeout(timer);
    process.stdin.destroy();
    return server.close();
  });
}

const notStarted = (command: string, reason: string) =>
  new InputError(`${command} did not start as an MCP server: ${reason}.`);

/** Checks the options with no client. A server is greeted only once, so this takes one of its own. */
async function checkAlone(command: string, args: string[], roles: Roles): Promise<void> {
  const server = new Upstream(command, args, () => {});
  async function check(): Promise<void> {
    const clientInfo = { name: "detour-guard", version: manifest.version };
    await server.ask("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
    server.send(JSON.stringify({ jsonrpc: "2.0", method: "notifications/initialized" }));
    const listed = await toolsOf(server);
    if (listed) roles.check(listed);
  }
  const ended = server.ended.then(({ reason }) => Promise.reject(notStarted(command, reason)));
  await Promise.race([check(), ended]).finally(() => server.close());
}
