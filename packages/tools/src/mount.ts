import { canonicalJson, InputError, type JsonObject } from "@detour/core";
import { Connection, chatName, foreignInput, listedSchema } from "@detour/host";
import { z } from "zod";
import type { SourcedTool, Sources } from "./atlas.ts";
import { ToolCache } from "./cache/tool-cache.ts";
import type { MountSettings } from "./settings.ts";

type MountSources = Sources & Required<Pick<Sources, "recording">>;

async function toolsOf(
  server: string,
  mount: MountSettings,
  connection: Connection,
  sources: MountSources,
) {
  const { settings, shared, recording } = sources;
  const listed = await recording({ server }, () => connection.list());
  const offered = z.array(listedSchema).parse(listed);
  const missing = mount.tools?.find((name) => !offered.some((tool) => tool.name === name));
  if (missing !== undefined) {
    const known = offered.map(({ name }) => name).join(", ");
    throw new InputError(
      `mcp.${server}.tools: the server has no tool ${missing}. It has: ${known}.`,
    );
  }
  const taken = offered.filter(({ name }) => mount.tools?.includes(name) ?? true);
  // Only a tool that says it is read-only is taken to be. One write can change what any read gives.
  const changes = taken.some(({ annotations }) => annotations?.readOnlyHint !== true);

  return taken.map(
    ({ name, description = "", inputSchema, annotations }): [string, SourcedTool] => {
      const seconds = settings.cache.seconds[chatName(name)] ?? 0;
      if (changes && seconds > 0) {
        throw new InputError(
          `cache.seconds.${name}: the server ${server} has tools that may write, so nothing of it ` +
            `can be cached. List only its read-only tools under mcp.${server}.tools.`,
        );
      }
      const cache = new ToolCache({ entries: settings.cache.entries, seconds, shared });
      const tool: SourcedTool = {
        kind: annotations?.readOnlyHint ? "read" : "write",
        ...{ description, minutes: 1, backend: `mcp:${server}`, cache },
        input: foreignInput(inputSchema),
        run(args: JsonObject) {
          const request = { server, tool: name, args };
          const fetch = () => recording(request, () => connection.call(name, args), { changes });
          return cache.answer(canonicalJson([request, mount]), fetch);
        },
      };
      return [chatName(name), tool];
    },
  );
}

/** The tools of every server in the settings. */
export async function mountAll(sources: MountSources) {
  const connections: Connection[] = [];
  const close = async () => void (await Promise.all(connections.map((open) => open.close())));
  const tools = new Map<string, SourcedTool>();
  try {
    for (const [server, mount] of Object.entries(sources.settings.mcp)) {
      const connection = new Connection(server, mount);
      connections.push(connection);
      for (const [name, tool] of await toolsOf(server, mount, connection, sources)) {
        const other = tools.get(name)?.backend;
        if (other) {
          throw new InputError(
            `mcp.${server}: ${other} has a tool ${name} too. Choose with tools.`,
          );
        }
        tools.set(name, tool);
      }
    }
  } catch (error) {
    await close();
    throw error;
  }
  return { tools: Object.fromEntries(tools), close };
}
