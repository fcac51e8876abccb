import { resolve } from "node:path";
import { DetourError, InputError } from "@detour/core";
import { chatName } from "@detour/host";
import { readOperations } from "../systems/read-operations.ts";
import { type Server, startInstance } from "../systems/start-instance.ts";
import type { ServedTool } from "../systems/system.ts";

const MAX_NAME_LENGTH = 64;

/** Starts a server once, and gives its tools by the names that agents know them by. */
export async function listTools(settings: Omit<Server, "operations">, place: string) {
  const { openapi, folder } = settings;
  const operations = openapi ? await readOperations(resolve(folder, openapi.spec)) : [];
  const server: Server = { ...settings, operations };
  const tools = new Map<string, ServedTool>();
  try {
    const instance = await startInstance(server);
    for (const tool of await instance.list().finally(() => instance.close())) {
      const name = chatName(tool.name).slice(0, MAX_NAME_LENGTH);
      if (tools.has(name)) throw new InputError(`two tools would both be called ${name}.`);
      tools.set(name, tool);
    }
  } catch (error) {
    if (!(error instanceof DetourError)) throw error;
    throw new InputError(`${place}: ${error.message}`, { cause: error });
  }
  if (tools.size === 0) throw new InputError(`${place}: the server has no tools.`);
  return { server, tools };
}
