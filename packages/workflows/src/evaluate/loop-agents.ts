import { text } from "node:stream/consumers";
import {
  type Desk,
  DetourError,
  isJsonObject,
  type LoopAgent,
  messageOf,
  parsedOrAsItIs,
  withoutSecrets,
} from "@detour/core";
import { type Launched, launch, serveMcp } from "@detour/host";
import { proxiedFetch } from "@detour/models";
import { Crash, isOutageStatus, type MeteredDesk } from "@detour/rollout";
import { type RelaySettings, startRelay } from "./relay.ts";

const MAX_REASON = 600;
/** A command's way to say that it met an outage (`EX_TEMPFAIL`), and the shell's that it never ran. */
const NOT_ITS_FAULT = [75, 126, 127];
/** A service answers 500 when its own code throws. These say that it was never reached. */
const NO_SUCH_SERVICE = [404, 405];

/** Serves a desk's tools over MCP, on loopback, for as long as some work takes. */
async function withTools<T>(desk: MeteredDesk, work: (url: string) => Promise<T>): Promise<T> {
  const offer = {
    instructions: desk.system,
    tools: desk.tools.map(({ function: tool }) => ({
      ...tool,
      readOnly: desk.isRead?.(tool.name),
    })),
    async call(...[tool, args]: Parameters<Desk["call"]>) {
      const { error, ...seen } = await desk.call(tool, args);
      if (error !== undefined && Object.keys(seen).length === 0)
        return { value: error, refused: true };
      // Where there is no time or notice to tell, the agent gets what the real tool gave.
      const isBare = Object.keys(seen).join() === "result";
      return {
        value: isBare ? (seen.result ?? null) : { ...seen, error },
        refused: error !== undefined,
      };
    },
  };
  const serving = await serveMcp(offer, { port: 0 });
  return work(serving.url ?? "").finally(() => serving.close());
}

/** A program that is started for each episode. What it prints is its last words. */
export function commandAgent(command: string, settings?: RelaySettings): LoopAgent {
  async function run(desk: Desk, url: string): Promise<string> {
    let program: Launched | undefined;
    let fault: unknown;
    const onFault = (error: unknown) => {
      fault ??= error;
      void program?.stop();
    };
    const relay = settings && (await startRelay(desk, settings, onFault));
    try {
      const env = {
        ...process.env,
        ...relay?.env,
        DETOUR_MCP_URL: url,
        DETOUR_SYSTEM: desk.system,
        DETOUR_QUERY: desk.query,
        DETOUR_SEED: String(desk.seed),
      };
      desk.signal.throwIfAborted();
      program = launch(["/bin/sh", "-c", command], { env });
      desk.signal.addEventListener("abort", program.stop);
      program.stdin.end();
      const said = text(program.stdout).catch(() => "");
      const { code, how } = await program.ended;
      if (fault) throw fault;
      if (code === 0) return (await said).trim();
      const isOutage = NOT_ITS_FAULT.includes(code ?? 0) || relay?.isDown();
      throw new (isOutage ? DetourError : Crash)(`The agent's command ${how}`);
    } finally {
      await Promise.all([program?.stop(), relay?.close()]);
    }
  }
  return { name: command, run: (desk) => withTools(desk, (url) => run(desk, url)) };
}

/** A service on this machine that is asked once for each episode, and runs its own loop. */
export function loopUrlAgent(url: string): LoopAgent {
  return {
    name: url,
    run: (desk) =>
      withTools(desk, async (mcpUrl) => {
        const { system, query, seed, signal } = desk;
        const response = await (proxiedFetch() ?? fetch)(url, {
          method: "POST",
          headers: { "content-type": "application/json" },
          body: JSON.stringify({ mcpUrl, system, query, seed }),
          signal,
        }).catch((error) => {
          throw new DetourError(`The agent at ${url} failed: ${messageOf(error.cause ?? error)}.`);
        });
        const body = await response.text();
        if (!response.ok) {
          const { status } = response;
          const isOutage =
            (status !== 500 && isOutageStatus(status)) || NO_SUCH_SERVICE.includes(status);
          const reason = withoutSecrets(body).slice(0, MAX_REASON);
          throw new (isOutage ? DetourError : Crash)(`The agent gave ${status}: ${reason}`);
        }
        const reply = parsedOrAsItIs(body);
        if (!isJsonObject(reply)) return typeof reply === "string" ? reply : body;
        if (typeof reply.answer === "string") return reply.answer;
        throw new Crash('The agent must give its last words as text, or as {"answer": "…"}.');
      }),
  };
}
