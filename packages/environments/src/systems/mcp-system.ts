import { jsonObjectSchema, toJson } from "@detour/core";
import { connectMcp, type Launched } from "@detour/host";
import type { System } from "./system.ts";

/** An MCP server at a URL, or on the pipes of a program. */
export async function mcpSystem(
  name: string,
  settings: { url?: string; tokenEnv?: string; timeoutSeconds: number },
  pipes?: Launched,
): Promise<System> {
  const options = { pipes, keepsSession: true, prefersText: true };
  const connection = await connectMcp(name, { ...settings, args: [], env: [] }, options);
  return {
    call: (tool, args) => connection.call(tool, args),
    close: () => connection.close(),
    async list() {
      return (await connection.list()).map(({ name, description, inputSchema, annotations }) => ({
        name,
        description: description ?? "",
        schema: jsonObjectSchema.parse(toJson(inputSchema)),
        isRead: annotations?.readOnlyHint === true,
      }));
    },
  };
}
