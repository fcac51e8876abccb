import { DetourError } from "@detour/core";
import { proxiedFetch } from "@detour/models";

/** Of one reply of a user's server. MCP may carry a result twice, as text and as data. */
export const MAX_REPLY_BYTES = 64_000_000;
export const TOO_LARGE = `its reply is over ${MAX_REPLY_BYTES / 1e6} MB. Ask it for less at a time`;

/** A `fetch` whose bodies break off past `MAX_REPLY_BYTES`. */
export function cappedFetch(onExcess?: () => void): ReturnType<typeof proxiedFetch> {
  const fetch = proxiedFetch();
  return async (url, init) => {
    const response = await fetch(url, init);
    // A stream of events that was asked for with GET holds all of a session's replies.
    const isSession = /^text\/event-stream$/.test(new Headers(init?.headers).get("accept") ?? "");
    if (!response.body || isSession) return response;
    let size = 0;
    const counter = new TransformStream<Uint8Array>({
      transform(chunk, controller) {
        size += chunk.length;
        if (size <= MAX_REPLY_BYTES) return controller.enqueue(chunk);
        onExcess?.();
        controller.error(new DetourError(TOO_LARGE));
      },
    });
    return new Response(response.body.pipeThrough(counter), response);
  };
}
