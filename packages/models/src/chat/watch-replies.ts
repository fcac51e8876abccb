import type { ChatTool, Message, Turn } from "@detour/core";
import { hasCallMarkup } from "./text-protocol.ts";

type Watch = (
  request: { messages: readonly Message[]; tools?: readonly ChatTool[] },
  turn: Turn,
) => void;

/** Looks for the two faults of a server's set-up that answer 200 and ruin a score. */
export function watchReplies(model: string, warn: (message: string) => void): Watch {
  // A conversation is known by its first message, which is the same object in every request.
  const prompts = new WeakMap<Message, { messages: number; tokens: number }>();
  return ({ messages, tools }, { message, usage }) => {
    if (tools?.length && !message.tool_calls?.length && hasCallMarkup(message.content)) {
      warn(
        `${model} wrote a tool call as text, so the server's tool-call parser is probably off. ` +
          "Start vLLM with --enable-auto-tool-choice and --tool-call-parser, or llama.cpp with " +
          "--jinja, or pass --tool-protocol text.",
      );
    }
    const [first] = messages;
    if (!first || !usage?.promptTokens) return;
    // A new message from the user may rightly shrink a prompt: templates drop old reasoning.
    const earlier = messages.at(-1)?.role === "tool" ? prompts.get(first) : undefined;
    if (earlier && messages.length > earlier.messages && usage.promptTokens <= earlier.tokens) {
      warn(
        `${model}'s prompt stopped growing while its history grew, so the server is probably ` +
          "cutting it. Raise the context length (for Ollama, OLLAMA_CONTEXT_LENGTH).",
      );
    }
    prompts.set(first, { messages: messages.length, tokens: usage.promptTokens });
  };
}
