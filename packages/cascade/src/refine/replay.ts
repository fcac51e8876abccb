import {
  type AssistantMessage,
  type CallEvent,
  type Case,
  type Domain,
  type Episode,
  type JsonObject,
  observationOf,
  profileUser,
  type User,
} from "@detour/core";
import { type Attempt, startAttempt } from "@detour/injector";

/** What an agent did in one turn: a call, some words, or both. */
export interface Block {
  call?: { tool: string; args: JsonObject };
  /** The rest of its message, such as its text and its reasoning. */
  said?: Partial<AssistantMessage>;
}

/** A block, with what the environment answered. */
export interface PlayedBlock extends Block {
  event?: CallEvent;
  /** The observation without its time, so that equal answers compare equal. */
  answer?: string;
  /** Its answer was the first to show a change, or came with a notice. */
  showsChange: boolean;
}

/** An episode, with what is needed to play it again. */
export interface Scene {
  task: Case;
  domain: Domain;
  episode: Episode;
}

/** An episode as blocks. Calls that shared a message get a block each. */
export function blocksOf({ messages, events }: Episode): PlayedBlock[] {
  const shown = new Set<CallEvent | undefined>();
  const calls = new Map<number, CallEvent>();
  let latest: CallEvent | undefined;
  for (const event of events) {
    if (event.type === "call") {
      latest = event;
      calls.set(event.message, event);
    }
    if (event.type === "seen" || (event.type === "fired" && event.notice)) shown.add(latest);
  }
  return messages.flatMap((message, at): PlayedBlock[] => {
    if (message.role !== "assistant") return [];
    const { tool_calls: made = [], ...said } = message;
    if (made.length === 0) return [{ said, showsChange: false }];
    return made.map((_, index) => {
      const event = calls.get(at + 1 + index);
      const { time: _time, ...answer } = JSON.parse(messages[at + 1 + index]?.content ?? "{}");
      return {
        call: event && { tool: event.tool, args: event.args },
        said: index === 0 ? said : undefined,
        ...{ event, answer: JSON.stringify(answer), showsChange: shown.has(event) },
      };
    });
  });
}

async function act(attempt: Attempt, { call, said }: Block): Promise<void> {
  const calls = call && [{ function: { name: call.tool, arguments: call.args } }];
  await attempt.act({ message: { ...said, tool_calls: calls } });
}

/** Says what the episode's user said, who may have been a model, and asks `other` only what is new. */
function recordedUser(episode: Episode, other: User): User {
  const { messages, events } = episode;
  const answers = new Map<unknown, string>();
  for (const event of events) {
    if (event.type !== "call" || event.tool !== "ask_user" || !event.ok) continue;
    answers.set(event.args.question, String(observationOf(episode, event).result));
  }
  return {
    answer: async (question, history) => answers.get(question) ?? other.answer(question, history),
    async reply(text, history) {
      const at = messages.findIndex(
        ({ role, content }) => role === "assistant" && content === text,
      );
      const next = messages[at + 1];
      if (at < 0) return other.reply(text, history);
      return next?.role === "user" ? next.content : undefined;
    },
  };
}

/** Plays blocks in a fresh environment, so that every result is the environment's own. */
export async function replay(scene: Scene, blocks: readonly Block[]): Promise<Episode> {
  const { task, domain, episode } = scene;
  const limits = { turns: blocks.length + 1 };
  const user = recordedUser(episode, profileUser(task.user));
  const attempt = await startAttempt(task, domain, { variant: episode.variant, limits, user });
  attempt.messages[0] = episode.messages[0] ?? { role: "system", content: "" };
  try {
    for (const block of blocks) if (!attempt.stopReason) await act(attempt, block);
    // A relayed agent's prompts are of the calls as they were.
    const { prompts: _, ...rest } = episode;
    return { ...rest, ...attempt.finish() };
  } finally {
    await attempt.close();
  }
}
