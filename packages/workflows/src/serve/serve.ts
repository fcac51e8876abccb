import { InputError, type Progress, type Variant } from "@detour/core";
import { refuseUnjudged } from "@detour/evaluator";
import { type HttpOptions, type Offer, type Serving, serveMcp } from "@detour/host";
import {
  closeTools,
  Engine,
  episodeJob,
  openTools,
  type StagingOptions,
  type ToolOptions,
  taskNamed,
} from "@detour/rollout";
import { momentOf, type WorldOptions } from "@detour/tools";
import { loadOwnWorld, type OwnWorld, suiteIn } from "../domain-registry.ts";
import { claimPlay, replayFolder, saveMoves, startPlay } from "../play/play.ts";
import { type EpisodeHooks, episodeOffer } from "./episode-offer.ts";

export interface ServeOptions
  extends WorldOptions,
    ToolOptions,
    OwnWorld,
    Pick<StagingOptions, "system" | "user" | "judge"> {
  /** Without it, the server speaks on stdin and stdout. */
  http?: HttpOptions;
  /** The URL of a Redis, through which live tools share their cache and rate limits. */
  redis?: string;
  /** The id of a task whose episode is served, in place of the ten tools. */
  task?: string;
  /** `arena-3` (the default), `arena-2`, `arena` or a JSONL file. */
  suite?: string;
  variant?: Variant;
  domainModules?: readonly string[];
  /** A play folder for the episode's moves. With the same one again, the episode goes on. */
  out?: string;
  progress?: Progress;
}

interface Opened {
  offer: Offer;
  close(): Promise<void>;
}

async function toolsOffer(options: ServeOptions): Promise<Opened> {
  const moment = momentOf(options);
  const toolbox = await openTools(options);
  const offer: Offer = {
    instructions:
      "Map, travel, weather and search tools. Cities, airports and time zones are real. Unless a " +
      "result names its source, its places, routes, timetables and weather are made up: do not " +
      `plan a real trip by them.${options.time ? ` The time is fixed at ${moment().time}.` : ""}`,
    tools: toolbox.tools.map((tool) => ({ ...tool, readOnly: tool.kind === "read" })),
    async call(tool, args) {
      const result = await toolbox.call(tool, args, moment());
      return { value: result.ok ? result.value : result.error, refused: !result.ok };
    },
  };
  return { offer, close: () => closeTools(toolbox, options.progress) };
}

const announce =
  ({ progress }: ServeOptions): EpisodeHooks["onGrade"] =>
  ({ outcome, reward, error }) =>
    progress?.info(`The episode is over: ${outcome}, ${error ?? `reward ${reward}.`}`);

async function taskOffer(id: string, options: ServeOptions): Promise<Opened> {
  const { suite, variant, redis } = options;
  const world = await loadOwnWorld(options);
  const task = taskNamed((await suiteIn(world, suite)).tasks, id);
  const engine = new Engine(world, { ...options, toolsRedis: redis, probe: true });
  engine.checkTools([task]);
  refuseUnjudged([task], engine.staging.judge, world.kinds);
  const live = await engine.start(episodeJob(task, { variant })).catch(async (error) => {
    await engine.close();
    throw error;
  });
  return {
    offer: episodeOffer(live, { onGrade: announce(options), onMove: async () => {} }),
    close: () => live.attempt.close().finally(() => engine.close()),
  };
}

async function playOffer(id: string, out: string, options: ServeOptions): Promise<Opened> {
  const other = (["tools", "system", "user", "judge", "world"] as const).find(
    (name) => options[name],
  );
  if (other) {
    throw new InputError(
      `--out keeps only moves, which cannot be played again on --${other}. Leave one out.`,
    );
  }
  await startPlay(id, { ...options, out });
  const { release } = await claimPlay(out);
  const { live, moves } = await replayFolder(out);
  const onMove: EpisodeHooks["onMove"] = (move) => {
    moves.push(move);
    return saveMoves(out, moves);
  };
  return {
    offer: episodeOffer(live, { onGrade: announce(options), onMove }),
    close: () => live.attempt.close().finally(release),
  };
}

/** Starts an MCP server with the ten tools, or with one task's episode. */
export async function serve(options: ServeOptions = {}): Promise<Serving> {
  const { task, out } = options;
  const { offer, close } = await (task === undefined
    ? toolsOffer(options)
    : out === undefined
      ? taskOffer(task, options)
      : playOffer(task, out, options));
  const serving = await serveMcp(offer, options.http).catch(async (error) => {
    await close();
    throw error;
  });
  const closed = serving.closed.then(close);
  return { url: serving.url, closed, close: () => serving.close().then(() => closed) };
}
