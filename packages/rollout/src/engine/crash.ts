import { codeOf, DetourError, messageOf, withoutSecrets } from "@detour/core";

const MAX_CAUSES = 8;
const LOST_CONNECTION =
  /^(?:ECONN(?:REFUSED|RESET|ABORTED)|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)UNREACH|UND_ERR_(?:SOCKET|\w+_TIMEOUT))$/;
/** The clients of OpenAI and Anthropic give these no status and no code. */
const NO_REPLY = ["APIConnectionError", "APIConnectionTimeoutError"];
/** A key, a quota, a time-out or a rate limit. */
const NOT_LET_IN = [401, 402, 403, 408, 429];

/** An agent's own failure to go on. Its episode fails, and is never tried again. */
export class Crash extends Error {
  override name = "Crash";

  constructor(cause: unknown) {
    super(withoutSecrets(messageOf(cause ?? "The agent failed.")), { cause });
  }
}

/** Whether a server's status says that the same request may work another time. */
export const isOutageStatus = (status: number) => status >= 500 || NOT_LET_IN.includes(status);

/** An outage is told by an error's data, or that of its causes, and never by its words. */
function isOutage(error: unknown, depth = 0): boolean {
  if (typeof error !== "object" || error === null || depth > MAX_CAUSES) return false;
  if (error instanceof Crash) return false;
  if (error instanceof DetourError || NO_REPLY.includes(error.constructor?.name)) return true;
  if (LOST_CONNECTION.test(codeOf(error) ?? "")) return true;
  const field = (name: string): unknown => Reflect.get(error, name);
  const status = field("status") ?? field("statusCode");
  if (typeof status === "number") return isOutageStatus(status);
  // The AI SDK has `lastError`, the Agents SDK `error`, and axios `response`.
  return ["cause", "lastError", "error", "response"].some((it) => isOutage(field(it), depth + 1));
}

/** Runs an agent's code. What it throws is a `Crash`, unless a server or Detour was at fault. */
export async function blaming<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof Crash || isOutage(error) ? error : new Crash(error);
  }
}
