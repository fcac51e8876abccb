import { DetourError, digest, InputError } from "@detour/core";
import { chatName } from "@detour/host";
import type { Installation } from "../systems/server.ts";
import { startInstance, type Target } from "../systems/start-instance.ts";
import type { ServedTool } from "../systems/system.ts";
import { serversOf } from "./servers-of.ts";
import type { WorldSettings } from "./world-schema.ts";

/** OpenAI's limit, less the two that Detour adds. */
export const MAX_TOOLS = 126;

export type WorldTool = ServedTool & Target;

/** Starts a world's servers once, and gives their tools by the names that agents know them by. */
export async function listTools(settings: WorldSettings, folder: string, place: string) {
  try {
    const installation: Installation = {
      ...settings,
      folder,
      servers: await serversOf(settings, folder),
    };
    const instance = await startInstance(installation);
    const described = await instance.describe().finally(() => instance.close());
    const all = [
      ...byName(
        described.flatMap(({ server, tools }) => tools.map((tool) => ({ ...tool, server }))),
      ),
    ];
    const tools = new Map(all.filter(([, tool]) => !tool.leftOut));
    const leftOut = new Map(
      all.flatMap(([name, { leftOut }]) => (leftOut ? [[name, leftOut]] : [])),
    );
    if (tools.size === 0)
      throw new InputError(["the server has no tools.", ...notesOn(leftOut)].join("\n"));
    const instructions = described.map((one) => one.instructions.trim()).filter(Boolean);
    return { installation, tools, leftOut, instructions };
  } catch (error) {
    if (!(error instanceof DetourError)) throw error;
    throw new InputError(`${place}: ${error.message}`, { cause: error });
  }
}

/** One sentence for each reason that tools cannot be offered. */
export function notesOn(leftOut: ReadonlyMap<string, string>): string[] {
  return [...new Set(leftOut.values())].map((reason) => {
    const names = [...leftOut.keys()].filter((name) => leftOut.get(name) === reason);
    return `Cannot offer ${names.join(", ")}: ${reason}.`;
  });
}

/** A name that two servers have gets its server's before it. What still clashes gets a digest. */
function byName(tools: WorldTool[]): Map<string, WorldTool> {
  const fitted = tools.map((tool) => ({ tool, name: chatName(tool.name) }));
  const named = fitted.map(({ tool, name }) => {
    const isShared = fitted.some(
      (other) => other.name === name && other.tool.server !== tool.server,
    );
    return { tool, name: isShared ? chatName(`${tool.server}_${tool.name}`) : name };
  });
  return new Map(
    named.map(({ tool, name }) => {
      const clashes =
        name !== tool.name && named.some((it) => it.name === name && it.tool !== tool);
      const mark = clashes ? `_${digest([tool.server, tool.name]).slice(0, 6)}` : "";
      return [clashes ? name.slice(0, 64 - mark.length) + mark : name, tool];
    }),
  );
}
