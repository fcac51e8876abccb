import { InputError, type Progress, settingOf, silentProgress, type Variant } from "@detour/core";
import { domainOf, startAttempt } from "@detour/injector";
import {
  type HttpOptions,
  momentOf,
  type Offer,
  type Serving,
  serveMcp,
  type Toolbox,
  type WorldOptions,
} from "@detour/tools";
import { importDomains, withBuiltInDomains } from "../domain-registry.ts";
import { taskNamed } from "../evaluate/select-tasks.ts";
import { claimPlay, replayFolder, saveMoves, startPlay } from "../play/play.ts";
import { loadAnySuite } from "../tasks/load-suite.ts";
import { type EpisodeHooks, episodeOffer } from "./episode-offer.ts";
import { describeCache, openTools, type ToolOptions } from "./open-tools.ts";

export interface ServeOptions extends WorldOptions, ToolOptions {
  /** Without it, the server speaks on stdin and stdout. */
  http?: HttpOptions;
  /** The URL of a Redis, through which live tools share their cache and rate limits. */
  redis?: string;
  /** The id of a task whose episode is served, in place of the ten tools. */
  task?: string;
  /** `arena` (the default) or a JSONL file. */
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

function toolsOffer(toolbox: Toolbox, options: ServeOptions): Opened {
  const moment = momentOf(options);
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
  return { offer, close: async () => {} };
}

async function taskOffer(id: string, toolbox: Toolbox, options: ServeOptions): Promise<Opened> {
  const { out, suite, variant, domainModules, progress = silentProgress } = options;
  const onGrade: EpisodeHooks["onGrade"] = ({ outcome, reward }) =>
    progress.info(`The episode is over: ${outcome}, reward ${reward}.`);
  if (out === undefined) {
    const domains = withBuiltInDomains(await importDomains(domainModules));
    const task = taskNamed((await loadAnySuite(suite)).tasks, id);
    const domain = domainOf(task, options.tools ? [toolbox.domain, ...domains] : domains);
    const attempt = await startAttempt(settingOf(task), domain, { variant });
    const offer = episodeOffer(task, attempt, { onGrade, onMove: async () => {} });
    return { offer, close: async () => attempt.environment.close?.() };
  }
  if (options.tools) {
    throw new InputError(
      "--out keeps only moves, which cannot be played again on --tools. Leave one out.",
    );
  }
  await startPlay(id, { out, suite, variant, domainModules });
  const { release } = await claimPlay(out);
  const { task, attempt, moves } = await replayFolder(out);
  const onMove: EpisodeHooks["onMove"] = (move) => {
    moves.push(move);
    return saveMoves(out, moves);
  };
  return {
    offer: episodeOffer(task, attempt, { onGrade, onMove }),
    close() {
      attempt.environment.close?.();
      return release();
    },
  };
}

/** Starts an MCP server with the ten tools, or with one task's episode. */
export async function serve(options: ServeOptions = {}): Promise<Serving> {
  const { task, progress = silentProgress } = options;
  const toolbox = await openTools(options);
  let opened: Opened | undefined;
  async function tidy(): Promise<void> {
    for (const line of describeCache(toolbox)) progress.info(line);
    await opened?.close();
    await toolbox.close();
  }
  try {
    opened =
      task === undefined ? toolsOffer(toolbox, options) : await taskOffer(task, toolbox, options);
    const serving = await serveMcp(opened.offer, options.http);
    const closed = serving.closed.then(tidy);
    return { url: serving.url, closed, close: () => serving.close().then(() => closed) };
  } catch (error) {
    await tidy();
    throw error;
  }
}
