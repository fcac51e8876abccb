import { basename } from "node:path";
import { digest, type Episode, InputError } from "@detour/core";
import type { RunRecord, StoredTask } from "../run-record.ts";
import { type FieldNames, type ForeignEpisode, IMPORT_FORMATS } from "./formats.ts";
import { readRecords } from "./read-records.ts";
import { readTranscript } from "./read-transcript.ts";

/** As in tau-bench, a reward this near to 1 is a pass. */
const PASS_MARK = 1 - 1e-6;

export interface ImportOptions extends FieldNames {
  format: keyof typeof IMPORT_FORMATS;
  /** What tables call the agent. The default is the file's name. */
  name?: string;
}

type Records = () => AsyncGenerator<ForeignEpisode & { trial: number; place: string }>;

/** Another harness's results as a run, with the grades that they came with. */
export async function readForeignRun(path: string, options: ImportOptions) {
  const { format, name, rewardField, taskField } = options;
  const { split, read } = IMPORT_FORMATS[format];
  const records: Records = async function* () {
    const counts = new Map<string, number>();
    for await (const record of split(readRecords(path))) {
      const episode = read(record, options);
      const earlier = counts.get(episode.taskId) ?? 0;
      counts.set(episode.taskId, earlier + 1);
      yield { ...episode, trial: episode.trial ?? earlier, place: record.place };
    }
  };
  // The first pass finds any bad record before the folder is touched.
  const { tasks, trials, content } = await survey(records);
  if (tasks.length === 0) throw new InputError(`${path}: holds no records.`);
  // In a chat file the first message may be a simulated user's, and differ from run to run.
  const known = tasks.map(({ id, query }) => (format === "tau-bench" ? `${id} ${query}` : id));
  const settings = {
    suite: { name: format, hash: digest(known.sort()) },
    agent: { kind: "imported", name: basename(path).replace(/\.jsonl?(\.gz)?$/i, "") },
    name,
    content,
    rewardField,
    taskField,
  };
  async function* episodes() {
    for await (const record of records()) yield episodeOf(record, trials.get(record.trial) ?? 0);
  }
  const record: RunRecord = { kind: "import", settings, tasks };
  return { record, episodes: episodes() };
}

async function survey(records: Records) {
  const tasks = new Map<string, StoredTask>();
  const places = new Map<string, string>();
  const numbers = new Set<number>();
  let content = "";
  for await (const { place, ...record } of records()) {
    const { taskId: id, query, trial } = record;
    const first = places.get(`${trial} ${id}`);
    if (first) {
      throw new InputError(
        `${place}: trial ${trial} of task ${id} is also at ${first}. Remove or renumber one.`,
      );
    }
    places.set(`${trial} ${id}`, place);
    numbers.add(trial);
    if (!tasks.get(id)?.query) tasks.set(id, { format: 1, kind: "imported", id, query });
    content = digest([content, record]);
  }
  // Some harnesses count trials from 1, and some use seeds.
  const trials = new Map([...numbers].sort((a, b) => a - b).map((trial, at) => [trial, at]));
  return { tasks: [...tasks.values()], trials, content };
}

function episodeOf({ taskId, grade, messages, tools }: ForeignEpisode, trial: number): Episode {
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
