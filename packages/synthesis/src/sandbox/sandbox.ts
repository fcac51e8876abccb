import { once } from "node:events";
import {
  MessageChannel,
  type MessagePort,
  receiveMessageOnPort,
  Worker,
} from "node:worker_threads";
import { DetourError, FatalError, messageOf, packagePath } from "@detour/core";
import pLimit from "p-limit";
import { type Answer, FAULTS, type FaultKind, type Job, LIMITS } from "./protocol.ts";

/** A domain is never closed, so its thread ends by itself after this long without a call. */
const IDLE_MS = 10_000;
const THREAD_HEAP_MB = 128;
const WATCH_MS = 100;

/** A failure of sandboxed code. It ends the call, and leaves the sandbox fit for the next. */
export class SandboxFault extends DetourError {
  override name = "SandboxFault";

  constructor(
    readonly kind: FaultKind,
    readonly detail: string,
  ) {
    super(`In the sandbox, ${FAULTS[kind]}: ${detail}.`);
  }
}

interface Thread {
  worker: Worker;
  port: MessagePort;
}

/** Runs untrusted code in QuickJS, one call at a time, on a thread that it ends at a limit. */
export class Sandbox {
  #thread: Thread | undefined;
  #idle: NodeJS.Timeout | undefined;
  readonly #inTurn = pLimit(1);
  readonly #late: Answer;

  constructor(private readonly seconds = LIMITS.seconds) {
    this.#late = { fault: "time", detail: `it was stopped after ${seconds} s` };
  }

  /** The guest's reply, as JSON text. */
  run(job: Job): Promise<string> {
    return this.#inTurn(async () => {
      const wasFresh = this.#thread === undefined;
      let answer = await this.#try(job);
      // The memory may have been full of what earlier calls left, which is no fault of this one.
      if (!wasFresh && "fault" in answer && answer.fault === "memory")
        answer = await this.#try(job);
      if ("text" in answer) return answer.text;
      throw new SandboxFault(answer.fault, answer.detail);
    });
  }

  /** Ends the thread. A later call starts another. */
  async close(): Promise<void> {
    const thread = this.#thread;
    this.#thread = undefined;
    clearTimeout(this.#idle);
    await thread?.worker.terminate();
  }

  async #try(job: Job): Promise<Answer> {
    clearTimeout(this.#idle);
    this.#thread ??= await startThread();
    const answer = await this.#send(this.#thread, job);
    this.#idle = setTimeout(() => this.close(), IDLE_MS).unref();
    // Other faults leave the engine idle and whole.
    const spoilt = "fault" in answer && ["memory", "host"].includes(answer.fault);
    if (spoilt || answer === this.#late) await this.close();
    return answer;
  }

  #send({ worker, port }: Thread, job: Job): Promise<Answer> {
    return new Promise((resolve) => {
      const settle = (answer: Answer) => {
        clearInterval(watch);
        port.off("message", settle);
        worker.off("error", crash);
        resolve(answer);
      };
      const crash = (error: Error) => settle({ fault: "memory", detail: error.message });
      const started = [performance.now(), cpuMs()] as const;
      const watch = setInterval(() => {
        // Wall time alone would blame the code for a busy machine.
        const spent = Math.min(performance.now() - started[0], cpuMs() - started[1]);
        // If this thread was the busy one, the answer came in time and is waiting.
        if (spent > this.seconds * 1000) settle(receiveMessageOnPort(port)?.message ?? this.#late);
      }, WATCH_MS);
      port.on("message", settle);
      worker.on("error", crash);
      port.postMessage(job);
    });
  }
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function startThread(): Promise<Thread> {
  const { port1: port, port2 } = new MessageChannel();
  const worker = new Worker(packagePath("dist", "workers", "sandbox.js"), {
    workerData: port2,
    transferList: [port2],
    env: {},
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB },
  });
  await new Promise((resolve, reject) => {
    once(port, "message").then(resolve, reject);
    worker.on("error", (error) =>
      reject(new FatalError(`The sandbox does not start: ${messageOf(error)}`, { cause: error })),
    );
  });
  worker.unref();
  return { worker, port };
}
