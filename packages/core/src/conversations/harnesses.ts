import { InputError } from "../errors.ts";
import { isJsonObject, type Json, type JsonObject } from "../json.ts";
import { digest } from "../seeds.ts";
import { sum } from "../sum.ts";
import { callsIn, type LoggedConversation, type Note } from "./conversation.ts";
import { asText, decoded, listIn, objectIn, objectsIn, pick, word } from "./loose-json.ts";
import { itemsIn, readMessages, withAllCalls } from "./read-messages.ts";
import { readCall, readTools } from "./read-parts.ts";

type Read = (record: JsonObject, note: Note) => LoggedConversation[];

function listed(record: JsonObject, name: string): JsonObject[] {
  const value = decoded(record[name]) ?? [];
  if (Array.isArray(value) && value.every(isJsonObject)) return value;
  throw new InputError(`"${name}" is not a list of objects`);
}

function causeOf(error: Json | undefined): string | undefined {
  if (!error) return undefined;
  return word(objectIn(error), "message", "error_chain_str", "error") ?? asText(error);
}

/** A row of chat messages, or a request with its reply. */
export const readChat: Read = (record) => {
  const request = objectIn(pick(record, "request", "body"));
  const [whole] = ["messages", "conversations"].filter((key) => key in record);
  if (whole && !Array.isArray(decoded(record[whole])))
    throw new InputError(`"${whole}" is not a list of messages`);
  const asked = readMessages(itemsIn(record));
  // Beside a whole conversation, a reply is its last message over again.
  const hasEnded = whole && asked.at(-1)?.role === "assistant";
  const { completion, response, output, outputs, choices } = hasEnded ? objectIn(null) : record;
  const replied = itemsIn({ completion, response, output, outputs, choices }, "reply");
  const messages = [...asked, ...readMessages(replied, "assistant")];
  const tools = readTools(
    pick({ ...request, ...record }, "tools", "functions", "tool_defs", "oai_tools"),
  );
  return [{ messages, tools, fields: record }];
};

export const readTauBench: Read = (record) => {
  const info = objectIn(record.info);
  const query = objectIn(info.task).instruction ?? "";
  const messages = readMessages(listed(record, "traj"));
  // tau-bench gives a run that crashed a reward of 0, which is no measure of the agent.
  return [{ messages, tools: [], fields: { ...record, query }, error: causeOf(info.error) }];
};

export const readTau2: Read = (record, note) => {
  const all = listed(record, "messages").flatMap((it) => objectsIn(it.tool_messages ?? it));
  // In some domains the user has tools too, and the agent sees nothing of those calls.
  const usersCalls = (it: JsonObject) => (it.role === "user" ? listIn(it.tool_calls).length : 0);
  note("calls that the simulated user made, left out", sum(all.map(usersCalls)));
  const messages = readMessages(all.filter((it) => it.requestor !== "user" && !usersCalls(it)));
  const fields = { ...record, reward: objectIn(record.reward_info).reward };
  const isOutage = record.termination_reason === "infrastructure_error";
  return [{ messages, tools: [], fields, error: isOutage ? "infrastructure_error" : undefined }];
};

/** As Inspect's `value_to_float` has them. */
const INSPECT_GRADES = new Map(
  Object.entries({ C: 1, P: 0.5, I: 0, N: 0, yes: 1, true: 1, no: 0, false: 0 }),
);

function scoreOf(value: Json | undefined): Json {
  if (Array.isArray(value)) return value.map(scoreOf);
  if (isJsonObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, it]) => [key, scoreOf(it)]));
  const text = asText(value);
  const grade = INSPECT_GRADES.get(text) ?? INSPECT_GRADES.get(text.toLowerCase());
  return grade ?? (text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : null);
}

function withAttachments(value: Json | undefined, attachments: JsonObject): Json {
  return JSON.parse(JSON.stringify(value ?? null), (_, inner) => {
    const name = typeof inner === "string" && /^attachment:\/\/(\w+)$/.exec(inner)?.[1];
    return (name && word(attachments, name)) || inner;
  });
}

/** The grade is the first scorer's. */
export const readInspect: Read = (sample) => {
  const whole = (value: Json | undefined) => withAttachments(value, objectIn(sample.attachments));
  const events = (kind: string) => objectsIn(sample.events).filter(({ event }) => event === kind);
  const told = readMessages(listIn(whole(listed(sample, "messages"))));
  // A sub-agent's calls, and those before a compaction, are only among the events.
  const made = objectsIn(whole(events("tool"))).map(readCall);
  const written = Object.entries(objectIn(sample.scores));
  const scores = Object.fromEntries(
    written.map(([name, it]) => [name, scoreOf(objectIn(it).value)]),
  );
  const { id, epoch, metadata } = sample;
  const reward = Object.values(scores)[0];
  const tools = events("model").findLast((event) => listIn(event.tools).length > 0)?.tools;
  return [
    {
      messages: withAllCalls(told, made),
      tools: readTools(whole(tools)),
      fields: { task_id: id, trial: epoch, reward, scores, metadata },
      error: causeOf(sample.error),
    },
  ];
};

function readVerifiersTrace(trace: JsonObject): LoggedConversation {
  const nodes = listed(trace, "nodes");
  // The messages are a tree. Its newest branch is the conversation as it ended.
  const branch: Json[] = [];
  for (let at = nodes.length - 1, node = nodes[at]; node; node = nodes[at]) {
    branch.push(objectIn(node.message));
    const parent = Number(node.parent ?? -1);
    if (!(parent < at)) throw new InputError(`node ${at} has no earlier parent`);
    at = parent;
  }
  // A call with a result was made, even on a branch that a compaction left behind.
  const all = callsIn(readMessages(nodes.map(({ message }) => objectIn(message))));
  const made = new Map(
    all.flatMap((it) => (it.result === undefined ? [] : [[it.id, it] as const])),
  );
  const parts = Object.values(objectIn(trace.rewards)).filter(isJsonObject);
  const weightOf = ({ weight }: JsonObject) => Number(weight ?? 1);
  const earned = sum(parts.map((part) => Number(part.score) * weightOf(part)));
  const most = Math.max(1, sum(parts.map((part) => Math.max(0, weightOf(part)))));
  const task = objectIn(trace.task);
  const reward = parts.length > 0 ? Math.max(0, earned) / most : undefined;
  return {
    messages: withAllCalls(readMessages(branch.reverse()), [...made.values()]),
    tools: readTools(trace.tools),
    fields: { ...trace, task_id: task.key ?? digest(task.data), reward },
    error: trace.ok ? undefined : (causeOf(listIn(trace.errors).at(-1)) ?? "It did not finish."),
  };
}

/** An episode with its traces, one trace, or a row of the versions before 0.4. */
export const readVerifiers: Read = (record, note) => {
  if ("prompt" in record) {
    const task_id = pick(record, "example_id", "task_id");
    return readChat({ ...record, task_id }, note).map((it) => ({
      ...it,
      error: causeOf(record.error),
    }));
  }
  if (!("traces" in record)) return [readVerifiersTrace(record)];
  const traces = listed(record, "traces");
  // An episode that broke off before its first trace is an error of its task.
  if (traces.length === 0) return [readVerifiersTrace({ ...record, ok: false })];
  const trained = traces.filter(({ agent }) => objectIn(agent).trainable !== false);
  if (trained.length === 0) return traces.map(readVerifiersTrace);
  note(
    "traces of agents that are not trained, such as judges, left out",
    traces.length - trained.length,
  );
  return trained.map(readVerifiersTrace);
};
