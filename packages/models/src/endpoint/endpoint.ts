import { setTimeout as sleep } from "node:timers/promises";
import { FatalError } from "@detour/core";
import { type EndpointSettings, readKey } from "./endpoint-settings.ts";
import { RequestFailure } from "./request-failure.ts";
import { Throttle } from "./throttle.ts";
import type { Transport } from "./transport.ts";

const DEFAULT_TIMEOUT_SECONDS = 600;
const DEFAULT_TRIES = 6;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 8_000;
/** How long a server may stay unreachable: one that has answered before may be restarting. */
const PATIENCE_MS = { known: 12_000, unknown: 1_500 };
/** After this many requests in a row have failed for good, the server is suspected. */
const SUSPECT_STREAK = 3;
const WAIT_NOTICE_INTERVAL_MS = 10_000;

export interface EndpointOptions {
  /** Told of waits, and of anything about the server that could spoil a score. */
  warn?(message: string): void;
  /** The variable that holds the key, where the settings name none. */
  defaultKeyEnv?: string;
}

export interface EndpointRequest<T> {
  /** Follows the base URL. */
  path: string;
  body: object;
  /** Checks the reply. If it throws a `RequestFailure`, that try has failed. */
  read(reply: unknown): T;
  signal?: AbortSignal;
}

/** A server that takes JSON. This is the one layer that retries, waits and backs off. */
export class Endpoint {
  readonly #throttle = new Throttle();
  readonly #key: string | undefined;
  #transport: Promise<Transport> | undefined;
  #lastGood: EndpointRequest<unknown> | undefined;
  #streak = 0;
  #waitNoticeAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly settings: EndpointSettings,
    private readonly options: EndpointOptions = {},
  ) {
    this.#key = readKey(settings, options.defaultKeyEnv);
  }

  /** Throws a `RequestFailure` if this request is lost, and a `FatalError` if all would be. */
  async post<T>(request: EndpointRequest<T>): Promise<T> {
    let reachedAt = Date.now();
    for (let tried = 1; ; tried++) {
      try {
        return await this.#try(request);
      } catch (failure) {
        if (!(failure instanceof RequestFailure)) throw failure;
        if (failure.kind !== "unreachable") reachedAt = Date.now();
        if (!this.#mayRetry(failure, tried, Date.now() - reachedAt)) {
          throw await this.#giveUp(failure, tried, request.signal);
        }
        await this.#wait(failure, tried, request.signal);
      }
    }
  }

  async close(): Promise<void> {
    await (await this.#transport)?.close();
  }

  #try<T>(request: EndpointRequest<T>): Promise<T> {
    return this.#throttle.run(async (slowDown) => {
      this.#transport ??= this.#connect();
      const transport = await this.#transport;
      try {
        const reply = request.read(
          await transport.post(request.path, request.body, request.signal),
        );
        this.#lastGood = request;
        this.#streak = 0;
        return reply;
      } catch (failure) {
        if (failure instanceof RequestFailure && failure.kind === "busy") slowDown();
        throw failure;
      }
    });
  }

  async #connect(): Promise<Transport> {
    // Loading the HTTP stack takes a tenth of a second, which a run with no model need not pay.
    const { createTransport } = await import("./transport.ts");
    const { baseUrl, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = this.settings;
    const timeout = Math.ceil(timeoutSeconds * 1000);
    return createTransport({ url: new URL(baseUrl), key: this.#key, timeout });
  }

  #mayRetry({ kind }: RequestFailure, tried: number, unreachableFor: number): boolean {
    if (tried >= (this.settings.tries ?? DEFAULT_TRIES)) return false;
    if (kind !== "unreachable") return kind === "busy" || kind === "passing";
    return unreachableFor < PATIENCE_MS[this.#lastGood ? "known" : "unknown"];
  }

  async #wait(failure: RequestFailure, tried: number, signal?: AbortSignal): Promise<void> {
    const backOff = Math.min(FIRST_WAIT_MS * 2 ** tried, LONGEST_WAIT_MS);
    const wait = failure.retryAfter ?? backOff * (0.5 + Math.random() / 2);
    if (Date.now() - this.#waitNoticeAt >= WAIT_NOTICE_INTERVAL_MS) {
      this.#waitNoticeAt = Date.now();
      const next = `Trying again in ${(wait / 1000).toFixed(1)} s.`;
      this.options.warn?.(`${this.settings.baseUrl} ${failure.message}. ${next}`);
    }
    await sleep(wait, undefined, { signal }).catch(() => signal?.throwIfAborted());
  }

  async #giveUp(failure: RequestFailure, tried: number, signal?: AbortSignal): Promise<Error> {
    const { kind } = failure;
    const tries = tried > 1 ? `, after ${tried} tries` : "";
    const message = `${this.settings.baseUrl} ${failure.message}${tries}.`;
    if (kind === "fatal") return new FatalError(message);
    if (kind === "unreachable") return new FatalError(`${message} Is the server running?`);
    if (kind === "overflow" || kind === "rejected") return new RequestFailure(kind, message);
    this.#streak += 1;
    if (this.#streak >= SUSPECT_STREAK && !(await this.#stillWorks(signal))) {
      return new FatalError(`${message} Every other request fails too.`);
    }
    return new RequestFailure(kind, message);
  }

  /** Tells a broken server from a few requests that break it, by repeating one that worked. */
  async #stillWorks(signal?: AbortSignal): Promise<boolean> {
    if (!this.#lastGood) return false;
    return this.#try({ ...this.#lastGood, signal }).then(
      () => true,
      () => false,
    );
  }
}
