import { setTimeout as sleep } from "node:timers/promises";
import { FatalError, keepSecretsIn } from "@detour/core";
import type { Meter } from "../cost/meter.ts";
import { keyFor, keyVariableOf, readKey, type Server, vendorOf } from "../hosts/credentials.ts";
import { advisorFor, type Role } from "./advisor.ts";
import type { EndpointSettings } from "./endpoint-settings.ts";
import type { Advisor } from "./read-refusal.ts";
import { type FailureKind, RequestFailure } from "./request-failure.ts";
import { Throttle } from "./throttle.ts";
import type { Post, Transport } from "./transport.ts";

const DEFAULT_TIMEOUT_SECONDS = 600;
const DEFAULT_TRIES = 8;
const FIRST_WAIT_MS = 250;
/** Rate limits mostly count by the minute. Other waits stay short, so an outage is soon known. */
const LONGEST_WAIT_MS = { limited: 30_000, other: 4_000 };
/** How long a server may stay unreachable: one that has answered before may be restarting. */
const PATIENCE_MS = { known: 12_000, unknown: 1_500 };
/** With no reply in between, this many lost requests, or failed tries for this long, is an outage. */
const SUSPECT = { lostRequests: 3, failedTries: 5, milliseconds: 15_000 };
const LIMIT_PATIENCE_MS = 130_000;
const CHECKS_OF_A_SUSPECT = 3;
const WAIT_NOTICE_INTERVAL_MS = 10_000;
const PASSING: FailureKind[] = ["passing", "busy", "limited"];

export interface EndpointOptions {
  /** Told of waits, and of anything about the server that could spoil a score. */
  warn?(message: string): void;
  role?: Role;
  /** The servers of the whole run, the agent's first. A key that is not named goes to one of them. */
  peers?: readonly Server[];
  /** Awaited before every try, to hold requests to a rate. */
  pace?(): Promise<void>;
  /** Asked before every try. */
  meter?: Meter;
}

/** One sending of a request. One that is `broken` may have been worked on, and charged for. */
export interface Try {
  body: object;
  reply: unknown;
  end: "answered" | "broken" | "refused";
}

export type TransportMaker = (given: { timeout: number; advisor: Advisor }) => Promise<Transport>;

export interface EndpointRequest<T> extends Post {
  /** Checks the reply. If it throws a `RequestFailure`, that try has failed. */
  read(reply: unknown): T;
  /** Told of every try that was sent, before `read`. */
  onTry?(sent: Try): void;
  /** Told of every try that failed. If it throws, there is no other. */
  onFailure?(failure: RequestFailure): void;
}

/** A server that takes JSON. This is the one layer that retries, waits and backs off. */
export class Endpoint {
  readonly #throttle = new Throttle();
  readonly #key: string | undefined;
  readonly #advisor: Advisor;
  #transport: Promise<Transport> | undefined;
  #lastGood: EndpointRequest<unknown> | undefined;
  /** What has gone wrong since the last good reply. */
  #trouble: { since: number; failedTries: number; lostRequests: number } | undefined;
  #waitNoticeAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly settings: EndpointSettings & Server,
    private readonly options: EndpointOptions = {},
    /** Only a model's server gets a key that the settings do not name. */
    private readonly way: { isModel?: boolean; transport?: TransportMaker } = {},
  ) {
    const { apiKeyEnv } = settings;
    keepSecretsIn("baseUrl", URL.parse(settings.baseUrl)?.search ?? "");
    this.#key = way.isModel
      ? keyFor(settings, options.peers)
      : apiKeyEnv && readKey(apiKeyEnv, true);
    // A name that was given is not repeated, in case it is the key itself.
    const variable = apiKeyEnv ? "its variable" : keyVariableOf(settings);
    this.#advisor = advisorFor(options.role, variable, this.#key);
  }

  /** Throws a `RequestFailure` if this request is lost, and a `FatalError` if all would be. */
  async post<T>(request: EndpointRequest<T>): Promise<T> {
    const { signal } = request;
    const began = Date.now();
    let reachedAt = began;
    let lost: RequestFailure | undefined;
    for (let tried = 1; ; tried++) {
      try {
        return await this.#try(request);
      } catch (failure) {
        // Time that ran out during an outage is the server's failure, and not the caller's.
        if (!(failure instanceof RequestFailure)) throw (signal?.aborted && lost) || failure;
        request.onFailure?.(failure);
        if (failure.kind !== "unreachable") reachedAt = Date.now();
        const { kind } = failure;
        const tries = tried > 1 ? `, after ${tried} tries` : "";
        lost = new RequestFailure(kind, `${this.settings.baseUrl} ${failure.message}${tries}.`);
        lost.reply = failure.reply;
        const isLast =
          !this.#mayRetry(failure, tried, Date.now() - reachedAt) &&
          !this.#mayWaitOut(failure, Date.now() - began);
        if (kind === "fatal") throw new FatalError(lost.message);
        if (kind === "forbidden" && !(await this.#repeatLastGood())) {
          throw new FatalError(`${lost.message} ${this.#advisor.keyAdvice}.`);
        }
        if (kind === "unreachable" && isLast) {
          throw new FatalError(`${lost.message} Is the server running?`);
        }
        if (this.#isSuspect(failure, isLast) && !(await this.#stillWorks())) {
          throw new FatalError(`${lost.message} Every other request fails too.`);
        }
        if (isLast) throw lost;
        await this.#wait(failure, tried, signal);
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
      await this.options.pace?.();
      await this.options.meter?.check();
      request.signal?.throwIfAborted();
      try {
        const reply = request.read(await send(transport, request));
        this.#lastGood = request;
        this.#trouble = undefined;
        return reply;
      } catch (failure) {
        const kind = failure instanceof RequestFailure ? failure.kind : undefined;
        if (kind === "busy" || kind === "limited") slowDown();
        throw failure;
      }
    });
  }

  async #connect(): Promise<Transport> {
    const { baseUrl, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = this.settings;
    const timeout = Math.ceil(timeoutSeconds * 1000);
    const given = { timeout, advisor: this.#advisor };
    if (this.way.transport) return this.way.transport(given);
    // Loading the HTTP stack takes a tenth of a second, which a run with no model need not pay.
    const { createTransport } = await import("./transport.ts");
    const vendor = vendorOf(this.settings);
    return createTransport({ ...given, url: new URL(baseUrl), vendor, key: this.#key });
  }

  #mayRetry({ kind }: RequestFailure, tried: number, unreachableFor: number): boolean {
    if (tried >= (this.settings.tries ?? DEFAULT_TRIES)) return false;
    if (kind !== "unreachable") return PASSING.includes(kind);
    return unreachableFor < PATIENCE_MS[this.#lastGood ? "known" : "unknown"];
  }

  /** A limit by the minute can outlast the default tries, which are then not the end. */
  #mayWaitOut({ kind, retryAfter }: RequestFailure, waitedFor: number): boolean {
    const isOpenEnded = this.settings.tries === undefined && retryAfter !== 0;
    return kind === "limited" && isOpenEnded && waitedFor < LIMIT_PATIENCE_MS;
  }

  async #wait(failure: RequestFailure, tried: number, signal?: AbortSignal): Promise<void> {
    const longest = LONGEST_WAIT_MS[failure.kind === "limited" ? "limited" : "other"];
    const backOff = Math.min(FIRST_WAIT_MS * 2 ** tried, longest);
    const wait = failure.retryAfter ?? backOff * (0.5 + Math.random() / 2);
    if (wait > 0 && Date.now() - this.#waitNoticeAt >= WAIT_NOTICE_INTERVAL_MS) {
      this.#waitNoticeAt = Date.now();
      const next = `Trying again in ${(wait / 1000).toFixed(1)} s.`;
      this.options.warn?.(`${this.settings.baseUrl} ${failure.message}. ${next}`);
    }
    // An abort ends the wait, and the next try reports it.
    await sleep(wait, undefined, { signal }).catch(() => {});
  }

  #isSuspect({ kind, retryAfter }: RequestFailure, isLast: boolean): boolean {
    if (!PASSING.includes(kind)) return false;
    this.#trouble ??= { since: Date.now(), failedTries: 0, lostRequests: 0 };
    const trouble = this.#trouble;
    if (isLast) trouble.lostRequests += 1;
    // A server that tells us to wait is alive.
    if (kind !== "limited" && !retryAfter) trouble.failedTries += 1;
    const isLong = Date.now() - trouble.since >= SUSPECT.milliseconds;
    return (
      trouble.lostRequests >= SUSPECT.lostRequests ||
      (isLong && trouble.failedTries >= SUSPECT.failedTries)
    );
  }

  /** Tells a broken server from a few requests that break it, by repeating one that worked. */
  async #stillWorks(): Promise<boolean> {
    for (let checks = 0; this.#lastGood && checks < CHECKS_OF_A_SUSPECT; checks++) {
      // Only the clearing of the trouble matters, whichever request brings it.
      await this.#repeatLastGood();
      if (!this.#trouble) return true;
    }
    return false;
  }

  /** Whether the server still lets through a request that it has answered. */
  async #repeatLastGood(): Promise<boolean> {
    if (!this.#lastGood) return false;
    return this.#try({ ...this.#lastGood, signal: undefined }).then(
      () => true,
      (failure) => failure instanceof RequestFailure && PASSING.includes(failure.kind),
    );
  }
}

async function send(transport: Transport, request: EndpointRequest<unknown>): Promise<unknown> {
  const { body, signal, onTry } = request;
  const reply = await transport.post(request).catch((error: unknown) => {
    const failure = error instanceof RequestFailure ? error : undefined;
    const isBroken = failure ? failure.wasBegun : signal?.aborted;
    onTry?.({ body, reply: failure?.reply, end: isBroken ? "broken" : "refused" });
    throw error;
  });
  onTry?.({ body, reply, end: "answered" });
  return reply;
}
