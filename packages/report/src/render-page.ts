import { hash } from "node:crypto";
import { dataWithoutSecrets, packagePath, readText } from "@detour/core";
import type { Page } from "./page.ts";
import { escapeHtml, renderSections } from "./render-sections.ts";
import type { Embedded } from "./view-data.ts";

interface Shell {
  title: string;
  main: string;
  /** Whether it runs the viewer's script, and whether that may ask the server that it came from. */
  script?: "offline" | "online";
}

const ownFile = (...parts: string[]) => readText(packagePath(...parts), undefined, "utf-8");

/** Whatever its text holds, the page runs no script but the viewer's, and fetches nothing else. */
async function renderShell({ title, main, script }: Shell): Promise<string> {
  const code = script && (await ownFile("dist", "browser", "viewer.js"));
  const sheets = ["report", ...(script ? ["viewer", "episode"] : [])];
  const styles = await Promise.all(
    sheets.map((name) => ownFile("packages", "report", "assets", `${name}.css`)),
  );
  const policy = [
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'",
    code && `script-src 'sha256-${hash("sha256", code, "base64")}'`,
    script === "online" && "connect-src 'self'",
  ];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy.filter(Boolean).join("; ")}">
<link rel="icon" href="data:,">
<title>${escapeHtml(title)}</title>
<style>${styles.join("")}</style>
${main}
${code ? `<script>${code}</script>` : ""}
</html>
`;
}

/** A page as one HTML file that works offline. With `embedded`, its episodes can be browsed. */
export async function renderPage(given: Page, embedded?: Embedded): Promise<string> {
  // Once it is escaped as HTML, a secret may no longer be known as one.
  const page = dataWithoutSecrets(given);
  const { title } = page;
  const main = `<main>\n<h1>${escapeHtml(title)}</h1>\n${await renderSections(page)}\n</main>`;
  if (!embedded) return renderShell({ title, main });
  const json = JSON.stringify(embedded).replaceAll("<", "\\u003c");
  const data = `<script type="application/json" id="embedded">${json}</script>`;
  return renderShell({ title, main: `${main}\n${data}`, script: "offline" });
}

/** The page of `detour view`. It opens on the run `only`, or else on the list of runs. */
export function renderViewer(only?: string): Promise<string> {
  const main =
    only === undefined ? "<main></main>" : `<main data-only="${escapeHtml(only)}"></main>`;
  return renderShell({ title: "Detour", main, script: "online" });
}
