import { packagePath, readText } from "@detour/core";
import { type Block, figuresIn, type Page } from "./page.ts";

/** The page runs no script and fetches nothing, whatever its text holds. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

const escapeHtml = (text: string) =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

function blockHtml(block: Block): string {
  if (typeof block === "string") return `<p>${escapeHtml(block)}</p>`;
  const figures = figuresIn(block);
  const rows = block.map((row, place) => {
    const tag = place === 0 ? "th" : "td";
    const cells = row.map(
      (cell, at) => `<${tag}${figures[at] ? ' class="figure"' : ""}>${escapeHtml(cell)}</${tag}>`,
    );
    return `<tr>${cells.join("")}</tr>`;
  });
  return `<div class="table"><table>${rows.join("\n")}</table></div>`;
}

/** A page as one HTML file that works offline. */
export async function renderPage({ title, sections }: Page): Promise<string> {
  // The chart library takes longer to load than most commands take to run.
  const [{ drawChart }, { parseHTML }] = await Promise.all([
    import("./draw-chart.ts"),
    import("linkedom"),
  ]);
  const { document } = parseHTML("<html></html>");
  const body = sections.flatMap(({ heading, parts }) => [
    heading === undefined ? "" : `<h2>${escapeHtml(heading)}</h2>`,
    ...parts.map((part) =>
      typeof part === "string" || Array.isArray(part)
        ? blockHtml(part)
        : `<figure class="${part.kind}"><figcaption>${escapeHtml(part.title)}</figcaption>${drawChart(part, document)}</figure>`,
    ),
  ]);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${escapeHtml(title)}</title>
<style>${await readText(packagePath("packages", "report", "assets", "report.css"))}</style>
<main>
<h1>${escapeHtml(title)}</h1>
${body.join("\n")}
</main>
</html>
`;
}
