import { type JsonObject, type Observation, type Reply, toJson } from "@detour/core";
import type { Offer } from "@detour/host";
import { setThoughtsApart } from "@detour/models";
import { type LiveEpisode, type Verdict, verdictOf } from "@detour/rollout";

const READ_TASK = {
  name: "read_task",
  description: "Read your instructions and the user's request. It takes no time and no turn.",
  parameters: { type: "object", properties: {} },
  readOnly: true,
};

const ANSWER_USER = {
  name: "answer_user",
  description: "Send the user your answer. Unless they reply, this ends your work.",
  parameters: { type: "object", properties: { text: { type: "string" } }, required: ["text"] },
  readOnly: false,
};

export interface EpisodeHooks {
  /** Called after each move, before the client hears its result. */
  onMove(move: Reply): Promise<void>;
  onGrade(grade: Verdict): void;
}

/** One attempt as MCP tools. A client has no plain messages, so two more tools stand for them. */
export function episodeOffer(live: LiveEpisode, hooks: EpisodeHooks): Offer {
  const { attempt } = live;
  const [instructions = "", request = ""] = attempt.messages.map(({ content }) => content ?? "");
  const refusal = (error: string) => ({ value: { error }, refused: true });
  let last: Promise<unknown> = Promise.resolve();

  async function move(tool: string, args: JsonObject) {
    if (tool === READ_TASK.name) return { value: { instructions, request }, refused: false };
    if (attempt.stopReason) return refusal("The episode is over.");
    const isAnswer = tool === ANSWER_USER.name;
    if (isAnswer && typeof args.text !== "string") return refusal("Bad arguments. text: missing.");
    const message: Reply = isAnswer
      ? setThoughtsApart({ content: String(args.text) })
      : { tool_calls: [{ function: { name: tool, arguments: JSON.stringify(args) } }] };
    const before = attempt.messages.length;
    const episode = await live.step({ message });
    // A move that broke the episode could never be played again.
    if (episode?.outcome !== "error") await hooks.onMove(message);
    const answer = attempt.messages[before + 1];
    const seen: Observation & { user?: string | null } =
      answer?.role === "tool" ? JSON.parse(answer.content) : { user: answer?.content };
    const grade = episode && verdictOf(episode);
    if (grade) hooks.onGrade(grade);
    return {
      value: toJson({ ...seen, grade }),
      refused: (seen.error ?? grade?.error) !== undefined,
    };
  }

  const own = attempt.tools.map(({ function: tool }) => ({
    ...tool,
    readOnly: attempt.environment.tools[tool.name]?.kind === "read",
  }));
  return {
    instructions: `${instructions}\n\nGive your answer with answer_user. The user's request:\n\n${request}`,
    tools: [READ_TASK, ...own, ANSWER_USER],
    call(tool, args) {
      // Clients send calls side by side, and an attempt takes them in turn.
      const answer = last.then(() => move(tool, args));
      last = answer.catch(() => {});
      return answer;
    },
  };
}
