import { existsSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { packagePath, readText, writeAtomically } from "@detour/core";

/** Writes a starter config and agent into a folder. A file that is there already is kept. */
export async function init(folder: string): Promise<{ written: string[]; kept: string[] }> {
  const schema = relative(resolve(folder), packagePath("configs", "schemas", "training.json"));
  const headers = {
    "detour.yaml": `# yaml-language-server: $schema=${schema.replaceAll(sep, "/")}\n`,
    "agent.mjs": "",
  };
  const [written, kept]: [string[], string[]] = [[], []];
  for (const [name, header] of Object.entries(headers)) {
    const path = join(folder, name);
    (existsSync(path) ? kept : written).push(path);
    if (kept.includes(path)) continue;
    const text = await readText(packagePath("packages", "workflows", "assets", "starter", name));
    await writeAtomically(path, header + text);
  }
  return { written, kept };
}
