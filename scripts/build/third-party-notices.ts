import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Rolldown } from "tsdown";

const PACKAGE_FOLDER = /^[^\0]*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;
const HEADING = "Detour's build holds code or data from these packages, under their own terms.";

function noticeOf(folder: string, credit?: string): string {
  const read = (file: string) => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license, author } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  if (!license && texts.length === 0) throw new Error(`${name} has no licence. Do not bundle it.`);
  const title = [`${name} ${version}`, author?.name ?? author, license].filter(Boolean).join(", ");
  return [title, credit, ...texts.map(read)].filter(Boolean).join("\n\n");
}

/**
 * Writes to `path` the licence of each package that has code in a bundle, and of each in `credits`.
 * Builds that share the plugin share the file: the last to finish writes it whole.
 */
export function thirdPartyNotices(path: string, credits: Record<string, string>): Rolldown.Plugin {
  const notices = new Set(
    Object.entries(credits).map(([name, credit]) => noticeOf(join("node_modules", name), credit)),
  );
  return {
    name: "third-party-notices",
    writeBundle(_options, bundle) {
      const folders = Object.values(bundle)
        .flatMap((file) => (file.type === "chunk" ? file.moduleIds : []))
        .flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? []);
      for (const folder of new Set(folders)) notices.add(noticeOf(folder));
      const sections = [HEADING, ...[...notices].sort()];
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, `${sections.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
    },
  };
}
