import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { DetourError } from "../errors.ts";

/** The path of a file that ships with Detour, in a checkout and in an installed package alike. */
export function packagePath(...parts: string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) || !existsSync(join(folder, "configs"))) {
    if (dirname(folder) === folder) {
      throw new DetourError("Detour's own files are missing. Install the package again.");
    }
    folder = dirname(folder);
  }
  return join(folder, ...parts);
}
