import type { UserProfile } from "../task/task.ts";
import type { User } from "./agent.ts";

const NOTHING_TO_ADD = "I have nothing to add. Please go by what I asked, and use your judgement.";

/** A passive user who gives a fact of the profile when asked for it, and volunteers nothing. */
export function profileUser({ facts }: UserProfile): User {
  const askedFor = (question: string) => {
    const text = question.toLowerCase();
    return facts
      .filter(({ keywords }) => keywords.some((word) => text.includes(word.toLowerCase())))
      .map(({ answer }) => answer);
  };
  return {
    async answer(question) {
      const answers = askedFor(question);
      if (answers.length > 0) return answers.join(" ");
      if (facts.length === 0) return NOTHING_TO_ADD;
      // Naming the topics keeps a task from hinging on the wording of a question.
      return `I can only tell you about: ${facts.map(({ topic }) => topic).join("; ")}.`;
    },
    async reply(text, messages) {
      if (!/[?？]/.test(text)) return undefined;
      const untold = askedFor(text).filter(
        (answer) =>
          !messages.some(({ role, content }) => role !== "assistant" && content?.includes(answer)),
      );
      return untold.length > 0 ? untold.join(" ") : undefined;
    },
  };
}
