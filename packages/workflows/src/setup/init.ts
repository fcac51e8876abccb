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
import { draftWorld, isAddress, type ServerAddress, specText } from "@detour/environments";

const starter = (name: string) =>
  readText(packagePath("packages", "workflows", "assets", "starter", name), undefined, "utf-8");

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
  const [written, kept]: [string[], string[]] = [[], []];
  async function write(path: string, draft: () => Promise<string>): Promise<void> {
    if (existsSync(path)) return void kept.push(path);
    // As bytes, since a world needs any key that its command was given.
    await writeAtomically(path, [Buffer.from(await draft())]);
    written.push(path);
  }
  async function world(address: ServerAddress): Promise<string> {
    // An API that each episode starts for itself must not need another one running for its spec.
    const served = address.start && isAddress(address.openapi ?? "") && address.openapi;
    const copy = served && join(folder, /\.ya?ml$/.test(served) ? "openapi.yaml" : "openapi.json");
    if (served && copy) await write(copy, () => specText(served));
    const openapi = copy || address.openapi;
    const { text, warnings } = await draftWorld({ ...address, openapi }, folder);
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
  for (const [name, draft] of files) await write(join(folder, name), draft);
  return { written, kept };
}
