import { DetourError, jsonObjectSchema } from "@detour/core";
import { z } from "zod";

const MAX_PAGES = 1_000;

/** A tool in a server's list, read leniently: one that is badly described must not cost the others. */
export const listedSchema = z.object({
  name: z.string(),
  description: z.string().optional().catch(undefined),
  inputSchema: jsonObjectSchema.catch({}),
  annotations: z.object({ readOnlyHint: z.boolean().optional() }).optional().catch({}),
  /** Why one of Detour's own hosts cannot offer it. */
  leftOut: z.string().optional().catch(undefined),
});
export type Listed = z.infer<typeof listedSchema>;

const pageSchema = z.object({ tools: z.array(listedSchema), nextCursor: z.string().nullish() });

/** The tools on every page of an MCP server's list. A page may be empty and not be the last. */
export async function allTools(pageAt: (cursor?: string) => Promise<unknown>): Promise<Listed[]> {
  const pages = new Map<string | undefined, Listed[]>();
  for (let cursor: string | undefined; !pages.has(cursor); ) {
    if (pages.size >= MAX_PAGES) throw new DetourError(`its tools fill over ${MAX_PAGES} pages`);
    const { tools, nextCursor } = pageSchema.parse(await pageAt(cursor));
    pages.set(cursor, tools);
    cursor = nextCursor || undefined;
  }
  // A server that ignores the cursor gives its one page twice.
  return [...new Map([...pages.values()].flat().map((tool) => [tool.name, tool])).values()];
}
