import { type EpisodeEvent, type LoggedMessage, type Message, readReply } from "@detour/core";
import { hasCallMarkup, setThoughtsApart } from "@detour/models";

const NO_RESULT = "[no result was recorded]";

/** Another harness's messages as ours, with an id for each call and an event for each step. */
export function readTranscript(logged: readonly LoggedMessage[]) {
  const messages: Message[] = [];
  const events: EpisodeEvent[] = [];
  const usedIds = new Set<string>();
  let turn = 0;
  for (const { role, content: words, media = [], reasoning, calls: made, answers } of logged) {
    const content = [words, ...media.map((type) => `[${type}]`)].filter(Boolean).join("\n");
    if (role === "tool") messages.push({ role, tool_call_id: answers?.id ?? "", content });
    else if (role === "user" || role === "system") messages.push({ role, content });
    if (role !== "assistant") continue;
    const reply = {
      content: content || null,
      ...(reasoning && { reasoning_content: reasoning }),
      tool_calls: made.map(({ id, name, args }) => ({ id, function: { name, arguments: args } })),
    };
    const { message, calls } = readReply(setThoughtsApart(reply), usedIds);
    messages.push(message);
    events.push({ type: "turn", turn: ++turn, minute: 0 });
    calls.forEach(({ id, tool, args, raw }, at) => {
      const { result = NO_RESULT, failed = false } = made[at] ?? {};
      const outcome = { ok: !failed && !/^error\b/i.test(result), message: messages.length };
      events.push({ type: "call", turn, minute: 0, tool, kind: "other", args, raw, ...outcome });
      messages.push({ role: "tool", tool_call_id: id, content: result });
      usedIds.add(id);
    });
  }
  return { messages, events };
}

/** A note for each thing that a conversation lacks, or that its episode will. */
export function* gapsIn(messages: readonly LoggedMessage[]): Generator<string> {
  if (messages.length === 0) yield "conversations with no message";
  for (const { role, content, calls, media = [], answers } of messages) {
    for (const { name, args, result } of calls) {
      if (name === "") yield "calls with no recorded name";
      if (args === undefined) yield "calls with no recorded arguments";
      if (result === undefined) yield "calls with no recorded result";
    }
    if (answers) yield "results whose call is not in the file";
    for (const type of media) yield `parts of the type ${type.slice(0, 40)}, kept only as a mark`;
    if (role === "assistant" && calls.length === 0 && hasCallMarkup(content))
      yield "replies that seem to have a call in their text, kept as text";
  }
}
