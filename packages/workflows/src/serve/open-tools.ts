import { dirname, resolve } from "node:path";
import { digest, parseInput, readYaml } from "@detour/core";
import { localRateLimiter } from "@detour/queue";
import { openToolbox, type Toolbox, type ToolSettings, toolSettingsSchema } from "@detour/tools";

export interface ToolOptions {
  /** A YAML or JSON file of tool settings, or the settings. The default is the embedded world. */
  tools?: string | ToolSettings;
}

/** The settings that options name. A file's recording lies relative to that file. */
export async function readToolSettings({ tools = {} }: ToolOptions): Promise<ToolSettings> {
  if (typeof tools !== "string") return tools;
  const settings = await readYaml(tools, toolSettingsSchema);
  if (settings.recording)
    settings.recording.file = resolve(dirname(tools), settings.recording.file);
  return settings;
}

/** Opens the ten tools and any mounted ones. Close the toolbox when done. */
export async function openTools(options: ToolOptions = {}): Promise<Toolbox> {
  return openToolbox(await readToolSettings(options), { limiter: localRateLimiter() });
}

/** What of the settings decides a tool's results. Limits, caches and recordings do not. */
export function toolIdentity(given: ToolSettings) {
  const { backends, services, mcp } = parseInput(toolSettingsSchema, given, "tools");
  const hostOf = (url?: string) => url && new URL(url).hostname;
  const live = Object.entries(backends).flatMap(([tool, name]) =>
    name === "embedded"
      ? []
      : [[tool, [name, hostOf(services[name].url)].filter(Boolean).join(" at ")]],
  );
  // A command's arguments may hold a secret, so a run folder gets only their digest.
  const mounted = Object.entries(mcp).map(([name, { command, args, url, tools }]) => [
    name,
    digest([command, args, hostOf(url), tools]),
  ]);
  return { ...Object.fromEntries(live), mcp: Object.fromEntries(mounted) };
}

/** A line for each tool that has been called: how many calls its cache answered. */
export function describeCache(toolbox: Toolbox): string[] {
  return Object.entries(toolbox.cacheCounts()).flatMap(([tool, counts]) => {
    const saved = counts.hits + counts.sharedHits + counts.joined;
    const calls = saved + counts.misses + counts.uncached;
    return calls > 0 ? `${tool}: ${saved} of ${calls} calls answered from the cache.` : [];
  });
}
