import { Connection } from "@detour/host";
import type { System } from "./system.ts";

/** An MCP server at a URL, or on the pipes of a program. */
export function mcpSystem(...details: ConstructorParameters<typeof Connection>): System {
  const connection = new Connection(...details);
  return {
    call: (tool, args) => connection.call(tool, args),
    close: () => connection.close(),
    instructions: () => connection.instructions(),
    async list() {
      return (await connection.list()).map((tool) => ({
        name: tool.name,
        description: tool.description ?? "",
        schema: tool.inputSchema,
        isRead: tool.annotations?.readOnlyHint === true,
        leftOut: tool.leftOut,
      }));
    },
  };
}
