/** How a call ended. After `unclear` and `lost`, nobody knows whether it did anything. */
export type Outcome =
  { kind: "answered"; data: unknown } | { kind: "refused" | "unclear" | "lost"; error: string };

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const LOST =
  /timed?[ _-]?out|no (reply|response|answer)|deadline|abort|hang up|socket|network|connection|fetch failed|\bE(CONN|PIPE|AI_)|service (is )?unavailable|temporar|gateway|internal (server )?error|rate.?limit|too many requests|(^|HTTP |status |code |Error: )(5\d\d|408|429)\b/i;
const REFUSED =
  /not.?found|no such|there is no|unknown \w+ |no longer|(does not|doesn't) exist|is gone|deleted|\bE(NOENT|EXIST|ACCES|ISDIR|NOTDIR)|invalid|bad (argument|request)|validation|required|must |already|not allowed|denied|forbidden|unauthori[sz]ed|refused|rejected|declined|insufficient|not enough|conflict|precondition|(^|HTTP |status |code |Error: )4\d\d\b/i;
/** The OpenAI Agents SDK catches what a tool throws, and gives these words as its result. */
const CAUGHT = /^(An error occurred while running the tool\.|Tool '.*' timed out after)/;

/** The outcome of a call that threw or gave an error. Only a plain refusal shows that nothing was done. */
export function failureOf(thrown: unknown): Outcome {
  const { message, status, statusCode } = isObject(thrown) ? thrown : { message: thrown };
  const code = status ?? statusCode;
  const words = typeof message === "string" ? message : textOf(thrown);
  const error = typeof code === "number" ? `${code} ${words}` : words;
  return { kind: LOST.test(error) ? "lost" : REFUSED.test(error) ? "refused" : "unclear", error };
}

/** The outcome of a call that returned. It is a copy, so the tool may go on to change its result. */
export function outcomeOf(result: unknown): Outcome {
  if (typeof result === "string" && CAUGHT.test(result)) return failureOf(result);
  let data: unknown;
  try {
    data = typeof result === "string" ? parsed(result) : JSON.parse(jsonOf(result));
  } catch {
    return { kind: "unclear", error: "its result cannot be written as JSON" };
  }
  if (!isObject(data)) return { kind: "answered", data };
  if (isMcpResult(data)) {
    const parts = Array.isArray(data.content) ? data.content.map(dataOfPart) : [];
    const content = parts.length === 1 ? parts[0] : parts;
    if (data.isError) return failureOf(content);
    return { kind: "answered", data: unwrapped(data.structuredContent) ?? content };
  }
  const isError = data.error && Object.keys(data).every((key) => ERROR_FIELD.test(key));
  return isError ? failureOf(data.error) : { kind: "answered", data };
}

const ERROR_FIELD = /^(error|ok|success|code|status|message|details?|retryable)$/;
const MCP_FIELD = /^(content|structuredContent|isError|_meta|resultType)$/;

const isMcpResult = ({ content, structuredContent, ...rest }: Record<string, unknown>) =>
  Array.isArray(content)
    ? content.every((part) => isObject(part) && "type" in part) &&
      Object.keys(rest).every((key) => MCP_FIELD.test(key))
    : structuredContent !== undefined;

function dataOfPart(part: unknown): unknown {
  const body = isObject(part) && isObject(part.resource) ? part.resource : part;
  return isObject(body) && typeof body.text === "string" ? parsed(body.text) : body;
}

/** Servers wrap a text in one field, since structured content must be an object. */
function unwrapped(structured: unknown): unknown {
  const text = isObject(structured) && Object.keys(structured).length === 1;
  const inner = text ? (structured.content ?? structured.result) : undefined;
  return typeof inner === "string" ? parsed(inner) : structured;
}

/** Many tools give their JSON as text. */
export function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function plain(_: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  if (value instanceof Map) return Object.fromEntries(value);
  return value instanceof Set ? [...value] : value;
}

const jsonOf = (value: unknown) => JSON.stringify(value, plain) ?? "null";

/** Any value as text, with the keys of its objects in order. */
export function textOf(value: unknown): string {
  try {
    return JSON.stringify(value ?? null, (key, part) =>
      isObject(part) && Object.getPrototypeOf(part) === Object.prototype
        ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
        : plain(key, part),
    );
  } catch {
    return String(value);
  }
}
