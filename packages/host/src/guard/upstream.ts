import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { messagesIn, onLines, type RpcMessage } from "./json-lines.ts";

/** How long a server gets to leave once its input has ended, and again after SIGTERM. */
const GRACE_MS = 2_000;

type OnMessage = (message: RpcMessage, line: string) => void;

/** The server behind a proxy, as a process that takes and gives lines. */
export class Upstream {
  /** Settles when the process has gone, with the reason. */
  readonly ended: Promise<{ reason: string; code: number | null }>;
  readonly #process;
  readonly #prefix = `detour-${randomUUID()}-`;
  readonly #asked = new Map<RpcMessage["id"], (reply: RpcMessage) => void>();
  #count = 0;

  /** `onMessage` gets all but the replies to `ask`. */
  constructor(command: string, args: string[], onMessage: OnMessage) {
    this.#process = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
    this.#process.stdin.on("error", () => {});
    this.ended = new Promise((resolve) => {
      this.#process.on("error", ({ message }) => resolve({ reason: message, code: 1 }));
      this.#process.on("close", (code, signal) =>
        resolve({ reason: `it ended with ${signal ?? `code ${code}`}`, code }),
      );
    });
    onLines(this.#process.stdout, (text) => {
      for (const { message, line } of messagesIn(text)) {
        const { id, method } = message;
        if (method || !String(id).startsWith(this.#prefix)) onMessage(message, line);
        else this.#asked.get(id)?.(message);
      }
    });
  }

  send(line: string): void {
    this.#process.stdin.write(`${line}\n`);
  }

  /** A request of the proxy's own, of which the client hears nothing. */
  async ask(method: string, params: object): Promise<RpcMessage> {
    const id = `${this.#prefix}${this.#count++}`;
    const reply = new Promise<RpcMessage>((resolve) => this.#asked.set(id, resolve));
    this.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
    return reply.finally(() => this.#asked.delete(id));
  }

  async close(): Promise<void> {
    this.#process.stdin.end();
    const timers = [
      setTimeout(() => this.#process.kill(), GRACE_MS),
      setTimeout(() => {
        this.#process.kill("SIGKILL");
        // A child of its own may keep the pipe open.
        this.#process.stdout.destroy();
      }, 2 * GRACE_MS),
    ];
    await this.ended;
    for (const timer of timers) clearTimeout(timer);
  }
}
