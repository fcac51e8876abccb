import {
  type Cache,
  type ChatTool,
  chatToolOf,
  type Domain,
  InputError,
  type JsonObject,
  type RateLimiter,
  type ToolResult,
} from "@detour/core";
import { atlasOf, type SourcedTool, tenTools } from "./atlas.ts";
import { noRecording, openRecording } from "./cache/recording.ts";
import type { CacheCounts } from "./cache/tool-cache.ts";
import { liveHandlers } from "./live/handlers.ts";
import { readToolSettings, type Settings, type ToolSettings } from "./settings.ts";

export type ListedTool = ChatTool["function"] & { kind: "read" | "write"; backend: string };

/** The ten tools on their chosen back ends, and those of any mounted servers. */
export interface Toolbox {
  /** For episodes. It takes the place of the built-in `atlas`. */
  domain: Domain;
  tools: ListedTool[];
  /** One call outside any episode. `time` is ISO 8601, and `state` is that of the domain. */
  call(
    tool: string,
    args: JsonObject,
    at: { time: string; state?: JsonObject },
  ): Promise<ToolResult>;
  /** By tool, since the toolbox was opened. */
  cacheCounts(): Record<string, CacheCounts>;
  /** Stops the mounted servers. */
  close(): Promise<void>;
}

/** What several processes may share. With no `cache`, each keeps only its own. */
export interface Sharing {
  cache?: Cache;
  limiter: RateLimiter;
}

const UNDISTURBED = {};

function checkLifetimes({ cache }: Settings, tools: Record<string, SourcedTool>): void {
  const unknown = Object.keys(cache.seconds).find((name) => !Object.hasOwn(tools, name));
  if (unknown === undefined) return;
  const known = Object.keys(tools).join(", ");
  throw new InputError(`cache.seconds: there is no tool ${unknown}. The tools are: ${known}.`);
}

/** Opens the tools that the settings, or their file, describe. Close it when done. */
export async function openToolbox(
  given: string | ToolSettings | undefined,
  sharing: Sharing,
): Promise<Toolbox> {
  const settings = await readToolSettings(given);
  const recording = settings.recording ? await openRecording(settings.recording) : noRecording;
  const sources = { settings, shared: sharing.cache, recording };
  // The MCP SDK takes longer to load than the rest of Detour.
  const mounted =
    Object.keys(settings.mcp).length > 0
      ? await (await import("./mount.ts")).mountAll(sources)
      : { tools: {}, close: async () => {} };
  try {
    const live = liveHandlers(settings, sharing.limiter);
    const tools: Record<string, SourcedTool> = {
      ...tenTools({ ...sources, live }),
      ...mounted.tools,
    };
    checkLifetimes(settings, tools);
    const domain = atlasOf(tools);
    const entries = Object.entries(tools);
    return {
      domain,
      get tools() {
        return entries.map(([name, tool]) => {
          return { ...chatToolOf(name, tool).function, kind: tool.kind, backend: tool.backend };
        });
      },
      async call(tool, args, { time, state = UNDISTURBED }) {
        if (!Object.hasOwn(tools, tool)) {
          const known = Object.keys(tools).join(", ");
          return {
            ok: false,
            error: `There is no tool ${JSON.stringify(tool)}. The tools are: ${known}.`,
          };
        }
        const world = await domain.open({ state, goal: {}, time: { start: time, zone: "UTC" } });
        return (await world.call({ tool, args })).result;
      },
      cacheCounts: () =>
        Object.fromEntries(entries.map(([name, { cache }]) => [name, { ...cache.counts }])),
      close: mounted.close,
    };
  } catch (error) {
    await mounted.close();
    throw error;
  }
}
