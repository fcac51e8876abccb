import { type Agent, Aliases, type Message, mintedPairs, parsedOrAsItIs } from "@detour/core";

/** An agent that first takes the turns of an earlier episode again, with the ids that it now meets. */
export function goingOn(agent: Agent, opening: readonly Message[] = []): Agent {
  if (!("next" in agent) || opening.length === 0) return agent;
  const dataOf = ({ content }: Message) => parsedOrAsItIs(content ?? "");
  return {
    name: agent.name,
    async next(view) {
      const recorded = opening[view.messages.length];
      if (recorded?.role !== "assistant") return agent.next(view);
      const pairs = view.messages.flatMap((message, at) => {
        const then = opening[at];
        return (
          (message.role === "tool" && then && mintedPairs(dataOf(message), dataOf(then))) || []
        );
      });
      return { message: new Aliases(pairs).toOurs(recorded) };
    },
  };
}
