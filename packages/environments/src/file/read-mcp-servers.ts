import { homedir } from "node:os";
import { basename, dirname, resolve } from "node:path";
import { parseEnv } from "node:util";
import { InputError, isJsonObject, parseInput, parseJson, readText } from "@detour/core";
import stripJsonComments from "strip-json-comments";
import { z } from "zod";
import type { Server } from "../systems/server.ts";
import { expanded } from "./variables.ts";
import { type McpEntries, mcpEntriesSchema } from "./world-schema.ts";

/** Claude, Cursor, Windsurf and Gemini write `mcpServers`. VS Code writes `servers`, or `mcp.servers`. */
async function entriesIn(file: string): Promise<McpEntries> {
  const text = stripJsonComments(await readText(file, undefined, "detect"), {
    trailingCommas: true,
  });
  const root = parseInput(z.looseObject({}), parseJson(text, file), file);
  const entries = root.mcpServers ?? root.servers ?? (isJsonObject(root.mcp) && root.mcp.servers);
  if (entries) return parseInput(mcpEntriesSchema, entries, file);
  const found = Object.keys(root).join(", ") || "nothing";
  throw new InputError(`${file}: has no mcpServers or servers. It has: ${found}.`);
}

/** The servers of a client's config: its file, or its entries as a world holds them. */
export async function readMcpServers(given: string | McpEntries, world: string): Promise<Server[]> {
  const file = typeof given === "string" ? resolve(world, given) : undefined;
  const entries = typeof given === "string" ? await entriesIn(resolve(world, given)) : given;
  // An editor keeps the file in a folder of its own, and starts servers in the project's.
  const holder = file ? dirname(file) : world;
  const project = /^\.(?:vscode|cursor|gemini|roo)$/.test(basename(holder))
    ? dirname(holder)
    : holder;
  const known = { workspaceFolder: project, userHome: homedir() };

  const servers: Server[] = [];
  for (const [name, entry] of Object.entries(entries)) {
    if (entry.disabled) continue;
    const place = `${file ?? "mcpServers"}: ${name}`;
    const fill = (text: string) => expanded(text, place, known);
    const filled = (values: Record<string, string>) =>
      Object.fromEntries(Object.entries(values).map(([key, value]) => [key, fill(value)]));
    const { command, args, cwd = ".", envFile, url = entry.serverUrl ?? entry.httpUrl } = entry;
    const words = command ? [command, ...args].map(fill) : undefined;
    const address = words ? undefined : fill(url ?? "");
    if (address !== undefined && !/^https?:\/\//.test(address))
      throw new InputError(`${place}: give a command, or an http or https url.`);
    const saved = envFile
      ? parseEnv(await readText(resolve(project, fill(envFile)), undefined, "detect"))
      : {};
    const env = { ...z.record(z.string(), z.string()).parse(saved), ...filled(entry.env) };
    servers.push({
      name,
      folder: resolve(project, fill(cwd)),
      words,
      code: words,
      env,
      url: address,
      headers: filled(entry.headers),
      // Such a file is written for everyday work, on real data.
      mayBeLive: !words || !/\$\{scratch\}/.test(JSON.stringify([words, env])),
    });
  }
  return servers;
}
