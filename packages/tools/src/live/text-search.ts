import { DetourError } from "@detour/core";
import pLimit from "p-limit";
import { z } from "zod";
import type { Handler } from "../backend.ts";
import type { Get } from "./service.ts";

const MAX_RESULTS = 5;
const ENTITIES: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  nbsp: " ",
  "#039": "'",
};

const wikipediaSchema = z.object({
  query: z.object({ search: z.array(z.object({ title: z.string(), snippet: z.string() })) }),
});

const searxngSchema = z.object({
  results: z.array(z.object({ url: z.string(), title: z.string(), content: z.string().nullish() })),
  unresponsive_engines: z.array(z.unknown()).default([]),
});

/** MediaWiki marks the matches with tags, and escapes the rest. */
function plainText(html: string): string {
  return html
    .replace(/<[^>]*>/g, "")
    .replace(/&(#?\w+);/g, (whole, name) => ENTITIES[name] ?? whole);
}

export function wikipediaSearch(get: Get): Handler<"web_search"> {
  // Wikimedia asks that a request be sent only when the last one has been answered.
  const inTurn = pLimit(1);
  return async ({ query }) => {
    const parameters = {
      action: "query",
      list: "search",
      srsearch: query,
      srlimit: MAX_RESULTS,
      format: "json",
    };
    const reply = await inTurn(() => get("/w/api.php", parameters, wikipediaSchema));
    const results = reply.query.search.map(({ title, snippet }) => ({
      title,
      snippet: plainText(snippet),
      source: "Wikipedia, CC BY-SA 4.0",
    }));
    return { results };
  };
}

export function searxngSearch(get: Get): Handler<"web_search"> {
  return async ({ query }) => {
    const reply = await get("/search", { q: query, format: "json" }, searxngSchema);
    if (reply.results.length === 0 && reply.unresponsive_engines.length > 0) {
      throw new DetourError(
        `searxng: its engines did not answer: ${reply.unresponsive_engines.join("; ")}.`,
      );
    }
    const results = reply.results
      .slice(0, MAX_RESULTS)
      .map(({ title, content, url }) => ({ title, snippet: content ?? "", source: url }));
    return { results };
  };
}
