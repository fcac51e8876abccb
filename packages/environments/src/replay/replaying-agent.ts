import {
  Aliases,
  type LoopAgent,
  mintedPairs,
  parsedOrAsItIs,
  type Transcript,
} from "@detour/core";
import { closingWords } from "@detour/evaluator";

/** Makes a recorded conversation's calls again, with the ids that this instance gives. */
export function replayingAgent(recorded: Transcript): LoopAgent {
  return {
    name: "recording",
    async run(desk) {
      let aliases = new Aliases();
      for (const event of recorded.events) {
        if (event.type !== "call" || event.raw !== undefined) continue;
        const { result = null } = await desk.call(event.tool, aliases.toOurs(event.args));
        const then = parsedOrAsItIs(recorded.messages[event.message]?.content ?? "");
        aliases = aliases.with(mintedPairs(result, then) ?? []);
      }
      return aliases.toOurs(closingWords({ ...recorded, stopReason: "answered" }));
    },
  };
}
