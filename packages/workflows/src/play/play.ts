import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  type Attempt,
  claimFolder,
  digest,
  formatVersion,
  InputError,
  parseInput,
  type Reply,
  readJson,
  readManifest,
  replySchema,
  writeJson,
} from "@detour/core";
import { domainOf } from "@detour/injector";
import { setThoughtsApart } from "@detour/models";
import {
  DEFAULT_SUITE,
  Engine,
  episodeJob,
  isShipped,
  loadAnySuite,
  type PlayView,
  taskNamed,
  viewOf,
} from "@detour/rollout";
import { z } from "zod";
import { loadWorld } from "../domain-registry.ts";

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

export interface StartPlayOptions {
  out: string;
  /** `arena-2` (the default), `arena` or a JSONL file. */
  suite?: string;
  variant?: Settings["variant"];
  domainModules?: readonly string[];
}

/** Starts on a task, or shows how far it has come if the folder has it already. */
export async function startPlay(taskId: string, options: StartPlayOptions): Promise<PlayView> {
  const { out, suite = DEFAULT_SUITE, variant = "dynamic", domainModules = [] } = options;
  const { domains, kinds } = await loadWorld({ domainModules });
  const task = taskNamed((await loadAnySuite(suite, { kinds })).tasks, taskId);
  domainOf(task, domains);
  const settings: Settings = {
    suite: isShipped(suite) ? suite : resolve(suite),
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
  const { live } = await replayFolder(folder);
  const view = await viewOf(live).finally(() => live.attempt.close());
  return { ...view, tools: live.attempt.tools };
}

/** Calls a tool. The arguments are JSON text, and are answered as an agent's would be. */
export function playCall(folder: string, tool: string, args = "{}"): Promise<PlayView> {
  return move(folder, { tool_calls: [{ function: { name: tool, arguments: args } }] });
}

/** Says something to the user. Unless they have an answer, that ends the episode. */
export function playSay(folder: string, text: string): Promise<PlayView> {
  return move(folder, setThoughtsApart({ content: text }));
}

/** Keeps other processes out of a play folder until it is released. */
export async function claimPlay(folder: string) {
  return claimFolder(folder, { kind: "play", settings: await readSettings(folder) });
}

async function move(folder: string, message: Reply): Promise<PlayView> {
  const { release } = await claimPlay(folder);
  let attempt: Attempt | undefined;
  try {
    const { live, moves } = await replayFolder(folder);
    attempt = live.attempt;
    if (attempt.stopReason) {
      throw new InputError(`${folder}: the episode is over. See it with detour play show.`);
    }
    const own = attempt.messages.length;
    await attempt.act({ message });
    await saveMoves(folder, [...moves, message]);
    return await viewOf(live, own + 1);
  } finally {
    await Promise.all([attempt?.close(), release()]);
  }
}

export function saveMoves(folder: string, moves: readonly Reply[]): Promise<void> {
  return writeJson(join(folder, MOVES), { format: 1, moves });
}

async function readSettings(folder: string): Promise<Settings> {
  const { kind, settings } = await readManifest(folder);
  if (kind === "play") return parseInput(settingsSchema, settings, join(folder, "run.json"));
  throw new InputError(`${folder}: was made by ${kind}. Give a folder from play start.`);
}

/** The episode that a folder's moves have led to. The caller ends it. */
export async function replayFolder(folder: string, load = loadAnySuite) {
  const { suite: source, taskId, taskDigest, variant, domainModules } = await readSettings(folder);
  const world = await loadWorld({ domainModules });
  const { tasks, ...suite } = await load(source, { kinds: world.kinds });
  const task = taskNamed(tasks, taskId);
  if (digest(task) !== taskDigest) {
    throw new InputError(`${source}: task ${taskId} has changed since ${folder} was started.`);
  }
  const path = join(folder, MOVES);
  const moves: Reply[] = existsSync(path) ? (await readJson(path, movesSchema)).moves : [];
  const live = await new Engine(world).start(episodeJob(task, { variant }));
  for (const message of moves) await live.attempt.act({ message });
  return { suite, live, moves };
}
