import { basename } from "node:path";
import {
  ConversationReader,
  digest,
  type Episode,
  type FormatName,
  InputError,
  MAX_USER_TURNS,
  type PlacedConversation,
  readConversations,
  speakerOf,
  sum,
  wordsOf,
} from "@detour/core";
import type { RunRecord, StoredTask } from "../run-record.ts";
import { type FieldOptions, type Graded, readGrade } from "./read-grade.ts";
import { gapsIn, readTranscript } from "./read-transcript.ts";

/** As in tau-bench, a reward this near to 1 is a pass. */
const PASS_MARK = 1 - 1e-6;

export interface ImportOptions extends FieldOptions {
  /** The file tells its format. This is only for records that would fit several. */
  format?: FormatName;
  /** What tables call the agent. The default is the file's name. */
  name?: string;
}

/** How a file was read. */
export interface ImportReading {
  format: string;
  conversations: number;
  calls: number;
  /** What was left out or is missing, and how often. */
  notes: Record<string, number>;
}

type Foreign = Graded & Pick<PlacedConversation, "messages" | "tools"> & { trial: number };

/** Another harness's results as a run, with the grades that they came with unless `isRegraded`. */
export async function readForeignRun(path: string, options: ImportOptions, isRegraded = false) {
  const { name, rewardField, taskField, maxReward } = options;
  async function* records(reader: ConversationReader) {
    const counts = new Map<string, number>();
    for await (const conversation of readConversations(path, reader)) {
      const { messages, tools, place } = conversation;
      const graded = readGrade(conversation, options, isRegraded);
      const earlier = counts.get(graded.taskId) ?? 0;
      counts.set(graded.taskId, earlier + 1);
      yield { ...graded, messages, tools, trial: graded.trial ?? earlier, place };
    }
  }
  // The first pass finds any bad record before the folder is touched.
  const reader = new ConversationReader(options);
  const { tasks, turns, trials, content, ungraded, ...counts } = await survey(
    records(reader),
    reader,
  );
  const { format } = reader;
  if (tasks.length === 0) throw new InputError(`${path}: ${whyEmpty(reader)}`);
  if (rewardField && ungraded && !isRegraded) throw new InputError(ungraded);
  // In a chat file the first message may be a simulated user's, and differ from run to run.
  const known = tasks.map(({ id, query }) => (format === "tau-bench" ? `${id} ${query}` : id));
  const settings = {
    suite: { name: format, hash: digest(known.sort()) },
    agent: { kind: "imported", name: basename(path).replace(/\.(jsonl?|eval)(\.gz)?$/i, "") },
    name,
    content,
    rewardField,
    taskField,
    maxReward,
  };
  async function* episodes() {
    for await (const record of records(new ConversationReader(options)))
      yield episodeOf(record, trials.get(record.trial) ?? 0);
  }
  const record: RunRecord = { kind: "import", settings, tasks };
  const read: ImportReading = { format, ...counts, notes: Object.fromEntries(reader.notes) };
  return { record, episodes: episodes(), read, turns };
}

function whyEmpty({ notes }: ConversationReader): string {
  if (notes.size === 0) return "holds no records.";
  return (
    "its spans hold no messages. Have the instrumentation record them, as with " +
    "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT, and export its log records too if it writes any."
  );
}

async function survey(
  records: AsyncIterable<Foreign & { place: string }>,
  { note }: ConversationReader,
) {
  const tasks = new Map<string, StoredTask>();
  /** What the user said after the query, in each task's first conversation. */
  const turns = new Map<string, string[]>();
  const places = new Map<string, string>();
  const numbers = new Set<number>();
  let [content, calls] = ["", 0];
  /** Why the first has no grade, until one has. */
  let ungraded: string | false | undefined;
  for await (const { place, ...record } of records) {
    const { taskId: id, query, trial, messages, grade } = record;
    ungraded = typeof grade !== "number" && (ungraded ?? `${place}: ${grade.error}`);
    const first = places.get(`${trial} ${id}`);
    if (first) {
      throw new InputError(
        `${place}: trial ${trial} of task ${id} is also at ${first}. Remove or renumber one.`,
      );
    }
    const stranger = messages.find(({ role }) => !speakerOf(role));
    if (stranger) {
      throw new InputError(
        `${place}: the role ${JSON.stringify(stranger.role.slice(0, 40))} is not known. ` +
          "Rename it to system, user, assistant or tool.",
      );
    }
    places.set(`${trial} ${id}`, place);
    numbers.add(trial);
    if (!tasks.get(id)?.query) tasks.set(id, { format: 1, kind: "imported", id, query });
    if (!turns.has(id)) turns.set(id, wordsOf(messages, "user").slice(1, 1 + MAX_USER_TURNS));
    content = digest([content, record]);
    calls += sum(messages.map((message) => message.calls.length));
    for (const gap of gapsIn(messages)) note(gap);
  }
  // Some harnesses count trials from 1, and some use seeds.
  const trials = new Map([...numbers].sort((a, b) => a - b).map((trial, at) => [trial, at]));
  return {
    tasks: [...tasks.values()],
    turns,
    trials,
    content,
    ungraded,
    conversations: places.size,
    calls,
  };
}

function episodeOf({ taskId, grade, messages, tools }: Foreign, trial: number): Episode {
  const verdict =
    typeof grade === "number"
      ? ({
          outcome: grade >= PASS_MARK ? "pass" : "fail",
          reward: grade,
          stopReason: "answered",
        } as const)
      : ({ outcome: "error", reward: null, stopReason: "error", error: grade.error } as const);
  const names = { format: 3, id: `${taskId}/${trial}`, taskId, variant: "dynamic", trial } as const;
  return { ...names, ...verdict, checks: [], minute: 0, ...readTranscript(messages), tools };
}
