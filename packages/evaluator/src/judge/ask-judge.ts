import {
  type CheckResult,
  DetourError,
  type Episode,
  type Message,
  type Usage,
} from "@detour/core";
import type { Model } from "@detour/models";
import { totalUsage } from "../summary/episode-row.ts";

/** What a judge is asked about an episode. It answers with one flat JSON object. */
export interface Question {
  instructions: string;
  /** Sent once, after a reply that cannot be read. */
  reminder: string;
  /** Gives checks of the kind `judge`. It throws if the object is no verdict. */
  read(written: unknown): CheckResult[];
}

function readVerdict(text: string, question: Question): CheckResult[] | undefined {
  // The last object is the answer: a model that thinks aloud may quote others first.
  const written = text.match(/\{[^{}]*\}/g)?.at(-1) ?? "";
  try {
    return question.read(JSON.parse(written));
  } catch {
    return undefined;
  }
}

/** What was said and done, without the agent's private reasoning. */
function publicPart(message: Message): object {
  const calls = message.role === "assistant" ? message.tool_calls : undefined;
  const { role, content } = message;
  return { role, content, calls: calls?.map((call) => call.function) };
}

/** The episode with the judge's answers as its checks. It throws if the judge gives no verdict. */
export async function askJudge(
  judge: Pick<Model, "complete">,
  question: Question,
  episode: Episode,
): Promise<Episode> {
  const messages: Message[] = [
    { role: "system", content: question.instructions },
    { role: "user", content: JSON.stringify(episode.messages.map(publicPart)) },
  ];
  const usages: (Usage | undefined)[] = [episode.overhead];
  for (let asked = 0; asked < 2; asked++) {
    const { message, usage, finishReason } = await judge.complete({ messages });
    if (finishReason === "context") throw new DetourError("The episode is too long for the judge.");
    usages.push(usage);
    const checks = readVerdict(message.content ?? "", question);
    if (checks) return { ...episode, checks, overhead: totalUsage(usages) };
    messages.push(
      { role: "assistant", content: message.content || "(nothing)" },
      { role: "user", content: question.reminder },
    );
  }
  throw new DetourError("The judge gave no verdict in two tries.");
}
