import { type BaseTask, digest, type Progress } from "@detour/core";
import { localRateLimiter, redisCache, redisRateLimiter } from "@detour/queue";
import { openToolbox, readToolSettings, type Toolbox, type ToolSettings } from "@detour/tools";

export interface ToolOptions {
  /** A YAML or JSON file of tool settings, or the settings. The default is the embedded world. */
  tools?: string | ToolSettings;
}

/**
 * Opens the ten tools and any mounted ones. With `redis`, they share their cache and rate limits
 * with every process that uses it. Close the toolbox when done.
 */
export async function openTools({
  tools,
  redis,
}: ToolOptions & { redis?: string } = {}): Promise<Toolbox> {
  if (redis === undefined) return openToolbox(tools, { limiter: localRateLimiter() });
  const opened: { close(): Promise<void> }[] = [];
  const close = async () => {
    for (const part of opened) await part.close();
  };
  try {
    const limiter = await redisRateLimiter(redis);
    opened.unshift(limiter);
    const cache = await redisCache(redis);
    opened.unshift(cache);
    const toolbox = await openToolbox(tools, { limiter, cache });
    opened.unshift(toolbox);
    return { ...toolbox, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** What of the settings decides a tool's results. Limits, caches and recordings do not. */
export async function toolIdentity(given: string | ToolSettings) {
  const { backends, services, mcp } = await readToolSettings(given);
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

/** Closes a toolbox, and says of each tool that was called how many calls its cache answered. */
export function closeTools(toolbox: Toolbox, progress?: Progress): Promise<void> {
  for (const [tool, counts] of Object.entries(toolbox.cacheCounts())) {
    const saved = counts.hits + counts.sharedHits + counts.joined;
    const calls = saved + counts.misses + counts.uncached;
    if (calls > 0) progress?.info(`${tool}: ${saved} of ${calls} calls answered from the cache.`);
  }
  return toolbox.close();
}

/** Right answers are those of the embedded world, so they are left out where other tools answer. */
export async function forTools<T extends BaseTask>(
  tasks: T[],
  given?: string | ToolSettings,
): Promise<T[]> {
  if (!given) return tasks;
  const { backends, mcp } = await readToolSettings(given);
  const isEmbedded =
    Object.values(backends).every((name) => name === "embedded") && Object.keys(mcp).length === 0;
  return tasks.map((task) =>
    isEmbedded || !("request" in task) ? task : { ...task, request: undefined },
  );
}
