import type { UserProfile } from "../task/task.ts";
import type { User } from "./agent.ts";
import type { Message } from "./messages.ts";

const NOTHING_TO_ADD = "I have nothing to add. Please go by what I asked, and use your judgement.";

/** A passive user who gives a fact of the profile when asked for it, and volunteers nothing. */
export function profileUser({ facts, turns = [] }: UserProfile): User {
  function nextTurn(messages: readonly Message[]): string | undefined {
    let said = 0;
    // The first two are the system prompt and the query.
    for (const { role, content } of turns.length > 0 ? messages.slice(2) : []) {
      const turn = turns[said];
      const isAnswer = role === "tool" && content.includes(`"result":${JSON.stringify(turn)}`);
      if (isAnswer || (role === "user" && content === turn)) said += 1;
    }
    return turns[said];
  }
  const askedFor = (question: string) => {
    const text = question.toLowerCase();
    return facts
      .filter(({ keywords }) => keywords.some((word) => text.includes(word.toLowerCase())))
      .map(({ answer }) => answer);
  };
  return {
    async answer(question, messages) {
      const answers = askedFor(question);
      if (answers.length > 0) return answers.join(" ");
      const turn = nextTurn(messages);
      if (turn !== undefined || facts.length === 0) return turn ?? NOTHING_TO_ADD;
      // Naming the topics keeps a task from hinging on the wording of a question.
      return `I can only tell you about: ${facts.map(({ topic }) => topic).join("; ")}.`;
    },
    async reply(text, messages) {
      if (!/[?？]/.test(text)) return nextTurn(messages);
      const untold = askedFor(text).filter(
        (answer) =>
          !messages.some(({ role, content }) => role !== "assistant" && content?.includes(answer)),
      );
      return untold.length > 0 ? untold.join(" ") : nextTurn(messages);
    },
  };
}
