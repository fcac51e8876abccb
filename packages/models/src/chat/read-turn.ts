import { DetourError, isJsonObject, type Turn, turnSchema, withoutSecrets } from "@detour/core";
import { readCompletion, tidyMessage, wireMessageSchema } from "./read-completion.ts";

const messageSchema = wireMessageSchema.refine(
  ({ content, tool_calls: calls }) => content !== undefined || calls !== undefined,
);

const answerSchema = turnSchema.extend({ message: messageSchema });

/** Reads an agent's answer: text, an assistant message, `{ message, usage }` or a completion. */
export function readTurn(answer: unknown): Turn {
  if (typeof answer === "string") return { message: tidyMessage({ content: answer }) };
  if (isJsonObject(answer) && answer.choices) return readCompletion(answer, false);
  const turn = answerSchema.safeParse(
    isJsonObject(answer) && answer.message ? answer : { message: answer },
  );
  if (turn.success) return { ...turn.data, message: tidyMessage(turn.data.message) };
  throw new DetourError(
    `The agent gave ${withoutSecrets(String(JSON.stringify(answer))).slice(0, 120)}. It must give text, or a message ` +
      "with content or tool_calls: [{ function: { name, arguments } }].",
  );
}
