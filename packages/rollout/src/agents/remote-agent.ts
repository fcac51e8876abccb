import type { TurnAgent } from "@detour/core";
import { asItCame, type Endpoint } from "@detour/models";
import { Crash } from "../engine/crash.ts";
import { turnOf } from "./own-agent.ts";

const ITS_OWN = ["rejected", "overflow", "malformed"];

/** An agent behind a URL, which is sent `{ messages, tools, seed }` and gives the next message. */
export function remoteAgent(endpoint: Endpoint, name: string): TurnAgent {
  return {
    name,
    next: ({ messages, tools, seed, signal }) =>
      endpoint.post({
        path: "",
        body: { messages: messages.map(asItCame), tools, seed },
        read: turnOf,
        onFailure(failure) {
          // A service answers 500 when its own code throws. To ask again would give it another go.
          if (failure.status === 500 || ITS_OWN.includes(failure.kind)) {
            throw new Crash(`The agent ${failure.message}.`);
          }
        },
        signal,
      }),
  };
}
