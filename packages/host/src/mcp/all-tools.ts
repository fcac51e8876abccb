import { DetourError } from "@detour/core";
import type { ListToolsResult, Tool } from "@modelcontextprotocol/sdk/types.js";

const MAX_TOOLS = 1_000;

/** The tools on every page of an MCP server's list. */
export async function allTools(
  server: string,
  pageAt: (cursor?: string) => Promise<ListToolsResult>,
): Promise<Tool[]> {
  const tools: Tool[] = [];
  let cursor: string | undefined;
  do {
    const page = await pageAt(cursor);
    tools.push(...page.tools);
    cursor = page.tools.length > 0 ? page.nextCursor : undefined;
    if (tools.length > MAX_TOOLS) {
      throw new DetourError(
        `The MCP server ${server} failed: it lists more than ${MAX_TOOLS} tools.`,
      );
    }
  } while (cursor !== undefined);
  return tools;
}
