import {
  type Block,
  type Chart,
  type Facts,
  figuresIn,
  type Page,
  type Part,
  type Tiles,
} from "./page.ts";

export const escapeHtml = (text: string) =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

const element = (tag: string, text: string, className?: string) =>
  `<${tag}${className ? ` class="${className}"` : ""}>${escapeHtml(text)}</${tag}>`;

function blockHtml(block: Block): string {
  if (typeof block === "string") return element("p", block);
  const figures = figuresIn(block);
  const rows = block.map((row, place) => {
    const cells = row.map((cell, at) =>
      element(place === 0 ? "th" : "td", cell, figures[at] ? "figure" : undefined),
    );
    return `<tr>${cells.join("")}</tr>`;
  });
  return `<div class="table"><table>${rows.join("\n")}</table></div>`;
}

function tilesHtml({ tiles }: Tiles): string {
  const each = tiles.map(
    ({ label, value, note = "" }) =>
      `<div>${element("dt", label)}${element("dd", value, "value")}${element("dd", note, "faint")}</div>`,
  );
  return `<dl class="tiles">${each.join("")}</dl>`;
}

function factsHtml({ facts }: Facts): string {
  const each = facts.map(({ label, text, episode }) => {
    const value =
      episode === undefined
        ? element("dd", text)
        : `<dd><a data-episode="${escapeHtml(episode)}">${escapeHtml(text)}</a></dd>`;
    return element("dt", label) + value;
  });
  return `<dl class="labelled">${each.join("")}</dl>`;
}

function captionHtml(chart: Chart): string {
  const keys =
    chart.kind === "pairs"
      ? chart.series.map(([name], at) => element("span", name, `key key-${at}`))
      : [];
  return `<figcaption>${escapeHtml(chart.title)}${keys.join("")}</figcaption>`;
}

/** A page without its title, as HTML in which all text is escaped. */
export async function renderSections({ sections }: Page): Promise<string> {
  // The chart library takes longer to load than most commands take to run.
  const [{ drawChart }, { parseHTML }] = await Promise.all([
    import("./draw-chart.ts"),
    import("linkedom"),
  ]);
  const { document } = parseHTML("<html></html>");
  const partHtml = (part: Part) => {
    if (typeof part === "string" || Array.isArray(part)) return blockHtml(part);
    if (part.kind === "facts") return factsHtml(part);
    if (part.kind === "tiles") return tilesHtml(part);
    return `<figure class="${part.kind}">${captionHtml(part)}${drawChart(part, document)}</figure>`;
  };
  return sections
    .filter(({ parts }) => parts.length > 0)
    .flatMap(({ heading, subheading, parts }) => [
      heading === undefined ? "" : element("h2", heading),
      subheading === undefined ? "" : element("h3", subheading),
      ...parts.map(partHtml),
    ])
    .join("\n");
}
