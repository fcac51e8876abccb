import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import {
  type Progress,
  packagePath,
  readText,
  silentProgress,
  writeAtomically,
} from "@detour/core";
import { draftWorld, type ServerAddress } from "@detour/environments";

const starter = (name: string) =>
  readText(packagePath("packages", "workflows", "assets", "starter", name));

/**
 * Writes a starter agent into a folder, with a training config, or with a first world for a server.
 * A file that is there already is kept.
 */
export async function init(
  folder: string,
  server?: ServerAddress,
  progress: Progress = silentProgress,
): Promise<{ written: string[]; kept: string[] }> {
  const schema = relative(resolve(folder), packagePath("configs", "schemas", "training.json"));
  const header = `# yaml-language-server: $schema=${schema.replaceAll(sep, "/")}\n`;
  async function world(address: ServerAddress): Promise<string> {
    const { text, warnings } = await draftWorld(address, folder);
    for (const warning of warnings) progress.warn(warning);
    return text;
  }
  const files: [string, () => Promise<string>][] = [
    server
      ? ["world.yaml", () => world(server)]
      : ["detour.yaml", async () => header + (await starter("detour.yaml"))],
    ["agent.mjs", () => starter("agent.mjs")],
  ];
  // A world's server is started in its folder.
  await mkdir(folder, { recursive: true });
  const [written, kept]: [string[], string[]] = [[], []];
  for (const [name, draft] of files) {
    const path = join(folder, name);
    (existsSync(path) ? kept : written).push(path);
    // As bytes, since a world needs any key that its command was given.
    if (written.includes(path)) await writeAtomically(path, [Buffer.from(await draft())]);
  }
  return { written, kept };
}
