import { cp, mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { InputError } from "@detour/core";
import type { WorldSettings } from "../file/world-schema.ts";

/** What agents and records call the scratch folder, so that it is the same in every instance. */
export const SCRATCH = "/detour-scratch";

type Contents = Pick<WorldSettings, "copy" | "files"> & { folder: string };

/** Makes a scratch folder hold what a world says, and nothing else. */
export async function fillScratch(
  scratch: string,
  { folder, copy, files }: Contents,
): Promise<void> {
  for (const name of await readdir(scratch))
    await rm(join(scratch, name), { recursive: true, force: true });
  if (copy) await cp(resolve(folder, copy), scratch, { recursive: true, dereference: true });
  for (const [name, content] of Object.entries(files)) {
    const path = resolve(scratch, name);
    if (!path.startsWith(scratch + sep)) {
      throw new InputError(`files: ${name} lies outside the scratch folder.`);
    }
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, typeof content === "string" ? content : JSON.stringify(content));
  }
}
