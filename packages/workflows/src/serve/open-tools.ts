import { dirname, resolve } from "node:path";
import { readYaml } from "@detour/core";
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
