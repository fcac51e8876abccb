import {
  Aliases,
  type LoopAgent,
  mintedPairs,
  parsedOrAsItIs,
  type Transcript,
} from "@detour/core";
import { closingWords } from "@detour/evaluator";

/**
 * Makes a recorded conversation's calls again, with the ids that this instance gives. Where it
 * waited for the user it waits again, since that is when a world has time to change.
 */
export function replayingAgent(recorded: Transcript): LoopAgent {
  return {
    name: "recording",
    async run(desk) {
      let aliases = new Aliases();
      // A case with more turns than were recorded runs the agent again.
      const isOver = desk.messages.some(({ role }) => role === "assistant");
      let read = recorded.messages.findIndex(({ role }) => role === "assistant");
      for (const event of isOver ? [] : recorded.events) {
        if (event.type !== "call" || event.raw !== undefined) continue;
        for (; read < event.message; read++) {
          const [said, next] = recorded.messages.slice(read, read + 2);
          if (said?.role === "assistant" && next?.role === "user")
            await desk.call("ask_user", { question: aliases.toOurs(said.content || "?") });
        }
        const { result = null } = await desk.call(event.tool, aliases.toOurs(event.args));
        const then = parsedOrAsItIs(recorded.messages[event.message]?.content ?? "");
        aliases = aliases.with(mintedPairs(result, then) ?? []);
      }
      return aliases.toOurs(closingWords({ ...recorded, stopReason: "answered" }));
    },
  };
}
