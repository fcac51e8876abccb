import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import {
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
import { kindOf, refuseUnjudged, withoutReport } from "@detour/evaluator";
import { domainOf, Names } from "@detour/injector";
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
import { loadOwnWorld, type OwnWorld, suiteIn } from "../domain-registry.ts";

const MOVES = "moves.json";

// The folder holds only the player's own moves, and where the task is. The world is rebuilt from
// them for each command, so there is no hidden state in the folder to come across.
const settingsSchema = z.object({
  /** Absent for a world's own cases. */
  suite: z.string().optional(),
  world: z.string().optional(),
  taskId: z.string(),
  taskDigest: z.string(),
  variant: z.enum(["dynamic", "twin"]),
  domainModules: z.array(z.string()),
  hideGrade: z.literal(true).optional(),
  /** A folder of format 2 lacks it: its player was asked for no report. */
  reports: z.literal(true).optional(),
});
type Settings = z.infer<typeof settingsSchema>;

const movesSchema = z.object({
  /** 3 adds `shown`. */
  format: formatVersion(1, 3),
  moves: z.array(replySchema),
  /** Where each instance makes its own ids: what each move showed, so that the player's ids stay. */
  shown: z.array(z.unknown()).default([]),
});

export interface StartPlayOptions extends OwnWorld {
  out: string;
  /** Neither the grade nor what changed is shown, until the plays are collected. */
  hideGrade?: boolean;
  /** A shipped suite or a JSONL file. */
  suite?: string;
  variant?: Settings["variant"];
  domainModules?: readonly string[];
}

/** Starts on a task, or shows how far it has come if the folder has it already. */
export async function startPlay(taskId: string, options: StartPlayOptions): Promise<PlayView> {
  const { out, world: file, variant = "dynamic", domainModules = [] } = options;
  const { suite = file === undefined ? DEFAULT_SUITE : undefined } = options;
  const world = await loadOwnWorld({ domainModules, world: file });
  const task = taskNamed(
    (await suiteIn(world, suite).finally(() => world.file?.close())).tasks,
    taskId,
  );
  domainOf(task, world.domains);
  refuseUnjudged([task], undefined, world.kinds);
  const settings: Settings = {
    suite: suite && (isShipped(suite) ? suite : resolve(suite)),
    world: file && resolve(file),
    taskId,
    taskDigest: digest(task),
    variant,
    domainModules: domainModules.map((path) => resolve(path)),
    hideGrade: options.hideGrade || undefined,
    reports: withoutReport(task) !== task || undefined,
  };
  await (await claimFolder(out, { kind: "play", settings })).release();
  return showPlay(out);
}

/** The whole conversation so far, and the tools. */
export async function showPlay(folder: string): Promise<PlayView> {
  const { live, names, close, view } = await replayFolder(folder);
  return { ...names.toTheirs(await view().finally(close)), tools: live.attempt.tools };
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
  let close = async () => {};
  try {
    const { live, moves, shown, names, ...played } = await replayFolder(folder);
    const { attempt } = live;
    close = played.close;
    if (attempt.stopReason) {
      throw new InputError(`${folder}: the episode is over. See it with detour play show.`);
    }
    const own = attempt.messages.length;
    const seen = names.toTheirs(await attempt.act({ message: names.toOurs(message) }));
    await saveMoves(folder, [...moves, message], played.mintsIds ? [...shown, seen] : undefined);
    return names.toTheirs(await played.view(own + 1));
  } finally {
    await close().finally(release);
  }
}

export function saveMoves(
  folder: string,
  moves: readonly Reply[],
  shown?: unknown[],
): Promise<void> {
  return writeJson(join(folder, MOVES), { format: shown ? 3 : 1, moves, shown });
}

async function readSettings(folder: string): Promise<Settings> {
  const { kind, settings } = await readManifest(folder);
  if (kind === "play") return parseInput(settingsSchema, settings, join(folder, "run.json"));
  throw new InputError(`${folder}: was made by ${kind}. Give a folder from play start.`);
}

/** The episode that a folder's moves have led to. The caller ends it. */
export async function replayFolder(folder: string, load = loadAnySuite) {
  const {
    suite: source,
    taskId,
    taskDigest,
    variant,
    hideGrade,
    reports,
    ...code
  } = await readSettings(folder);
  const world = await loadOwnWorld(code);
  const { tasks, ...suite } = await (source
    ? load(source, { kinds: world.kinds })
    : suiteIn(world));
  const task = taskNamed(tasks, taskId);
  if (digest(task) !== taskDigest) {
    throw new InputError(
      `${source ?? code.world}: task ${taskId} has changed since ${folder} was started.`,
    );
  }
  const path = join(folder, MOVES);
  const { moves = [], shown = [] } = existsSync(path) ? await readJson(path, movesSchema) : {};
  const [engine, domain] = [new Engine(world), domainOf(task, world.domains)];
  const live = await engine.start(episodeJob(reports ? task : withoutReport(task), { variant }));
  const names = new Names(domain);
  for (const [at, message] of moves.entries()) {
    const seen = await live.attempt.act({ message: names.toOurs(message) });
    if (shown[at]) names.match(seen, shown[at]);
  }
  const close = () => live.attempt.close().finally(() => engine.close());
  async function view(from?: number): Promise<PlayView> {
    const { grade, changes, ...seen } = await viewOf(live, from);
    return hideGrade ? seen : { ...seen, grade, changes };
  }
  const kind = kindOf(task, world.kinds);
  return { suite, task, kind, live, view, moves, shown, names, mintsIds: domain.mintsIds, close };
}
