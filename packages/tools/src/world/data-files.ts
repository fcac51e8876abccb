import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { DetourError } from "@detour/core";

/** A file of a data package, named from the folder of the package's `entry`. */
export function dataPath(entry: string, ...parts: string[]): string {
  try {
    return join(dirname(createRequire(import.meta.url).resolve(entry)), ...parts);
  } catch (cause) {
    const message = `The world's data (${entry}) is missing. Install Detour's dependencies again.`;
    throw new DetourError(message, { cause });
  }
}

/** The JSON of a data package. The lock file fixes its shape, so it is not checked again. */
export function readData<T>(path: string): T {
  return JSON.parse(readFileSync(path, "utf8"));
}

/** Loads on first use, and keeps the result for the process: the world's data never changes. */
export function lazily<T>(load: () => T): () => T {
  let loaded: { value: T } | undefined;
  return () => {
    loaded ??= { value: load() };
    return loaded.value;
  };
}
