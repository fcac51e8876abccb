import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { gradeTask } from "@detour/arena";
import {
  type AnyTask,
  type Attempt,
  type ChatTool,
  claimFolder,
  digest,
  formatVersion,
  type Grade,
  InputError,
  type Message,
  parseInput,
  type Reply,
  readJson,
  readManifest,
  replySchema,
  type StopReason,
  settingOf,
  writeJson,
} from "@detour/core";
import { domainOf, startAttempt } from "@detour/injector";
import { z } from "zod";
import { importDomains, withBuiltInDomains } from "../domain-registry.ts";
import { taskNamed } from "../evaluate/select-tasks.ts";
import { loadAnySuite, type Suite } from "../tasks/load-suite.ts";

const MOVES = "moves.json";

// The folder holds only the player's own moves, and where the task is. The world is rebuilt from
// them for each command, so there is no hidden state in the folder to come across.
const settingsSchema = z.object({
  suite: z.string(),
  taskId: z.string(),
  taskDigest: z.string(),
  variant: z.enum(["dynamic", "twin"]),
  domainModules: z.array(z.string()),
});
type Settings = z.infer<typeof settingsSchema>;

const movesSchema = z.object({ format: formatVersion(1), moves: z.array(replySchema) });

/** A trigger that fired: on which of the player's moves, and on which it first showed. */
interface PlayedChange {
  trigger: string;
  firedAt: number;
  seenAt?: number;
}

/** What an agent would see next. */
export interface PlayView {
  /** New since the player's last move. From `startPlay` and `showPlay`, all of them. */
  messages: Message[];
  tools?: ChatTool[];
  /** The moves made so far. */
  turns: number;
  over: boolean;
  /** Once it is over. */
  grade?: Grade & { stopReason: StopReason };
  /** Once it is over. */
  changes?: PlayedChange[];
}

export interface StartPlayOptions {
  out: string;
  /** `arena` (the default) or a JSONL file. */
  suite?: string;
  variant?: Settings["variant"];
  domainModules?: readonly string[];
}

/** Starts on a task, or shows how far it has come if the folder has it already. */
export async function startPlay(taskId: string, options: StartPlayOptions): Promise<PlayView> {
  const { out, suite = "arena", variant = "dynamic", domainModules = [] } = options;
  const task = taskNamed((await loadAnySuite(suite)).tasks, taskId);
  domainOf(task, withBuiltInDomains(await importDomains(domainModules)));
  const settings: Settings = {
    suite: suite === "arena" ? suite : resolve(suite),
    taskId,
    taskDigest: digest(task),
    variant,
    domainModules: domainModules.map((path) => resolve(path)),
  };
  await (await claimFolder(out, { kind: "play", settings })).release();
  return showPlay(out);
}

/** The whole conversation so far, and the tools. */
export async function showPlay(folder: string): Promise<PlayView> {
  const { task, attempt, moves } = await replayFolder(folder);
  return { ...viewOf(task, attempt, moves.length, 0), tools: attempt.tools };
}

/** Calls a tool. The arguments are JSON text, and are answered as an agent's would be. */
export function playCall(folder: string, tool: string, args = "{}"): Promise<PlayView> {
  return move(folder, { tool_calls: [{ function: { name: tool, arguments: args } }] });
}

/** Says something to the user. Unless they have an answer, that ends the episode. */
export function playSay(folder: string, text: string): Promise<PlayView> {
  return move(folder, { content: text });
}

/** Keeps other processes out of a play folder until it is released. */
export async function claimPlay(folder: string) {
  return claimFolder(folder, { kind: "play", settings: await readSettings(folder) });
}

async function move(folder: string, message: Reply): Promise<PlayView> {
  const { release } = await claimPlay(folder);
  try {
    const { task, attempt, moves } = await replayFolder(folder);
    if (attempt.stopReason) {
      attempt.environment.close?.();
      throw new InputError(`${folder}: the episode is over. See it with detour play show.`);
    }
    const own = attempt.messages.length;
    await attempt.act({ message });
    await saveMoves(folder, [...moves, message]);
    return viewOf(task, attempt, moves.length + 1, own + 1);
  } finally {
    await release();
  }
}

export function saveMoves(folder: string, moves: readonly Reply[]): Promise<void> {
  return writeJson(join(folder, MOVES), { format: 1, moves });
}

function viewOf(task: AnyTask, attempt: Attempt, turns: number, from: number): PlayView {
  const over = attempt.stopReason !== undefined;
  const { outcome, reward, checks, stopReason, messages, events } = attempt.finish((record) =>
    gradeTask(task, record),
  );
  const view = { messages: messages.slice(from), turns, over };
  if (!over) return view;
  const ofTriggers = events.filter((event) => "trigger" in event);
  const changes = ofTriggers
    .filter(({ type }) => type === "fired")
    .map(({ trigger, turn }) => ({
      trigger,
      firedAt: turn,
      seenAt: ofTriggers.find((other) => other.type === "seen" && other.trigger === trigger)?.turn,
    }));
  return { ...view, grade: { outcome, reward, checks, stopReason }, changes };
}

async function readSettings(folder: string): Promise<Settings> {
  const { kind, settings } = await readManifest(folder);
  if (kind === "play") return parseInput(settingsSchema, settings, join(folder, "run.json"));
  throw new InputError(`${folder}: was made by ${kind}. Give a folder from play start.`);
}

interface Replayed {
  suite: Suite<AnyTask>;
  task: AnyTask;
  attempt: Attempt;
  moves: Reply[];
}

/** The attempt that a folder's moves have led to. The caller finishes it. */
export async function replayFolder(folder: string, load = loadAnySuite): Promise<Replayed> {
  const { suite: source, taskId, taskDigest, variant, domainModules } = await readSettings(folder);
  const suite = await load(source);
  const task = taskNamed(suite.tasks, taskId);
  if (digest(task) !== taskDigest) {
    throw new InputError(`${source}: task ${taskId} has changed since ${folder} was started.`);
  }
  const domain = domainOf(task, withBuiltInDomains(await importDomains(domainModules)));
  const path = join(folder, MOVES);
  const { moves } = existsSync(path) ? await readJson(path, movesSchema) : { moves: [] };
  const attempt = await startAttempt(settingOf(task), domain, { variant });
  for (const message of moves) await attempt.act({ message });
  return { suite, task, attempt, moves };
}
