import { codeOf, DetourError, messageOf } from "@detour/core";

/**
 * What a failed try means for the next one.
 *
 * - `unreachable`: no server took the request.
 * - `limited`: we are over a rate limit.
 * - `busy`: the server is overloaded.
 * - `passing`: another try may work.
 * - `overflow`: the prompt does not fit the model's context.
 * - `malformed`: the model wrote a call that the host could not read.
 * - `filtered`: the host refuses this prompt, or withholds its reply.
 * - `forbidden`: the key, or a filter that does not say what it is.
 * - `rejected`: this request will never work.
 * - `fatal`: no request will.
 */
export type FailureKind =
  | "unreachable"
  | "limited"
  | "busy"
  | "passing"
  | "overflow"
  | "malformed"
  | "filtered"
  | "forbidden"
  | "rejected"
  | "fatal";

/** One request that gave no usable reply. */
export class RequestFailure extends DetourError {
  override name = "RequestFailure";
  /** Whether a model may have worked on the request, which a host then charges for. */
  wasBegun = false;
  /** What the server sent, which may hold its count of tokens. */
  reply: unknown;
  /** Of a refusal. */
  status: number | undefined;

  constructor(
    readonly kind: FailureKind,
    message: string,
    /** How long the server asks us to wait, in milliseconds. */
    readonly retryAfter?: number,
  ) {
    super(message);
  }

  begun(): this {
    this.wasBegun = true;
    return this;
  }
}

const UNREACHABLE =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/;
const BAD_TLS = /CERT|SSL|TLS|UNABLE_TO_VERIFY/;

/** A stale connection is one that the server was closing as the request left. */
export function connectionFailure(error: unknown, isStale = false): RequestFailure {
  const code = codeOf(error) ?? "";
  if (UNREACHABLE.test(code)) return new RequestFailure("unreachable", `is unreachable (${code})`);
  if (BAD_TLS.test(code)) {
    return new RequestFailure("fatal", `has no TLS that can be trusted (${code}). Check the URL`);
  }
  if (/^Proxy (response|Authentication).*\(40[37]\)/.test(messageOf(error))) {
    return new RequestFailure("fatal", `is refused by the proxy (${messageOf(error)})`);
  }
  const said = `broke off (${messageOf(error) || code})`;
  return isStale
    ? new RequestFailure("passing", said, 0)
    : new RequestFailure("passing", said).begun();
}

export function lateFailure(timeoutMs: number): RequestFailure {
  return new RequestFailure("passing", `gave no whole reply in ${timeoutMs / 1000} s`).begun();
}

/** Whether an error is a host's refusal of one prompt, which says nothing of the next. */
export function isFiltered(error: unknown): boolean {
  return (
    error instanceof RequestFailure && (error.kind === "filtered" || error.kind === "forbidden")
  );
}
