import { isJsonObject } from "@detour/core";
import { type Meaning, means } from "../hosts/known-hosts.ts";
import { type FailureKind, RequestFailure } from "./request-failure.ts";

const MAX_DETAIL_LENGTH = 400;
/** Enough for any error's own words, and it bounds the search of a body that repeats the prompt. */
const MAX_SEARCHED_LENGTH = 4_000;
/** A longer wait than this is a spent quota by another name. */
const MAX_RETRY_AFTER_MS = 300_000;
/** These repeat the prompt or the reply, whose words say nothing of the error. */
const ECHOES = new Set(["failed_generation", "flagged_input", "input"]);
const UNITS_MS: Record<string, number> = { ms: 1, s: 1_000, m: 60_000, h: 3_600_000 };
/** What a gateway answers when it has given up on a reply that was being written. */
const GATEWAY_TIMEOUTS = [504, 524];

export interface Refusal {
  status: number;
  body: unknown;
  headers?: Headers;
}

/** How to speak of the settings behind a request. */
export interface Advisor {
  /** A setting as its user would give it, such as `--judge-stream` for `stream`. */
  flag(name: string): string;
  keyAdvice: string;
  /** Takes the key out of any text that repeats it. */
  redact(text: string): string;
}

/** The sentence in an error body, wherever this server puts it. */
function sentenceOf(body: unknown): string {
  if (typeof body === "string") return body;
  if (Array.isArray(body) && body.length === 1) return sentenceOf(body[0]);
  const inner = isJsonObject(body) ? (body.error ?? body.message ?? body.detail) : undefined;
  return inner ? sentenceOf(inner) : (JSON.stringify(body) ?? "");
}

/** A wait that is written out, as in "try again in 1m30s" or "retry after 20 seconds". */
function waitInWords(text: string): number {
  const span = /(?:again in|retry (?:in|after)|"retryDelay":") ?((?:[\d.]+ ?[a-z]+ ?)+)/i.exec(
    text,
  );
  const parts = [...(span?.[1] ?? "").matchAll(/([\d.]+) ?(ms|[smh](?!illi|onth))/g)];
  if (parts.length === 0) return Number.NaN;
  return parts.reduce((ms, [, count, unit = ""]) => ms + Number(count) * (UNITS_MS[unit] ?? 0), 0);
}

function waitAskedFor(headers: Headers | undefined, text: string): number | undefined {
  const header = headers?.get("retry-after") ?? "";
  const waits = [
    Number.parseFloat(headers?.get("retry-after-ms") ?? ""),
    /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now(),
    waitInWords(text),
  ];
  return waits.find((wait) => wait >= 0);
}

/** Reads a server's refusal: by its words first, as hosts give one meaning under many statuses. */
export function readRefusal({ status, body, headers }: Refusal, advisor: Advisor): RequestFailure {
  const { flag, redact } = advisor;
  const error = isJsonObject(body) && isJsonObject(body.error) ? body.error : body;
  const whole = JSON.stringify(error, (name, value) => (ECHOES.has(name) ? undefined : value));
  const text = (whole ?? "").slice(0, MAX_SEARCHED_LENGTH);
  const says = (meaning: Meaning) => means(text, meaning);
  const detail = redact(sentenceOf(body)).replace(/\s+/g, " ").trim().slice(0, MAX_DETAIL_LENGTH);
  const said = `answered ${status}${detail ? ` (${detail})` : ""}`;
  const wait = waitAskedFor(headers, text);
  const as = (kind: FailureKind, advice?: string) =>
    Object.assign(new RequestFailure(kind, advice ? `${said}. ${advice}` : said, wait), {
      reply: body,
      status,
    });

  if (says("malformedCall")) return as("malformed").begun();
  if (status === 401 || says("badKey")) return as("fatal", advisor.keyAdvice);
  if (says("spent")) return as("fatal", "The quota is spent");
  if (says("overRate")) return as("rejected", "One request is over the account's limit");
  if (wait !== undefined && wait > MAX_RETRY_AFTER_MS) {
    return as("fatal", `It asks for a wait of ${Math.ceil(wait / 60_000)} minutes`);
  }
  const passes = says("byTheMinute") || wait !== undefined;
  if (status === 402 || (status < 500 && says("quota"))) {
    return passes ? as("limited") : as("fatal", "The quota is spent");
  }
  if (status === 429 || says("byTheMinute")) return as("limited");
  if (says("overflow")) return as("overflow");
  // A filter that is itself down says so with a 5xx, and may be back for the next try.
  if (says("filtered") && !/unavailable|timed? ?out/i.test(text)) return as("filtered");
  if (says("batchTooLarge")) return as("rejected");
  if (says("needsResponses")) return as("fatal", `Pass ${flag("api")} responses`);
  if (says("needsStream")) return as("fatal", `Pass ${flag("stream")}`);
  if (says("noTools")) {
    return as("fatal", `Turn on the server's tool calls, or pass ${flag("tool-protocol")} text`);
  }
  if (status === 403) return as("forbidden");
  if (status === 407) return as("fatal", "Check the user and the password in the proxy's URL");
  if (status === 404 || status === 405 || (status >= 300 && status < 400)) {
    return as("fatal", "Check the model's name and the URL, which for most servers ends in /v1");
  }
  if (status === 503 || status === 529) return as("busy");
  if (GATEWAY_TIMEOUTS.includes(status)) {
    return as("passing", `If long replies are cut off, pass ${flag("stream")}`).begun();
  }
  return as(status >= 500 || status === 408 || status === 409 ? "passing" : "rejected");
}

/** The status that an error stands for, where it comes in a reply that began with 200. */
export function statusWithin(error: unknown): number {
  const { code, type } = isJsonObject(error) ? error : {};
  if (Number(code) >= 400 && Number(code) < 600) return Number(code);
  const names = `${code} ${type}`;
  if (/rate_limit|too_many_requests/.test(names)) return 429;
  if (/overloaded/.test(names)) return 529;
  return /invalid_/.test(names) ? 400 : 500;
}
