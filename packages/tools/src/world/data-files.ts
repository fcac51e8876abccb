import { existsSync, readFileSync } from "node:fs";
import { DetourError, packagePath } from "@detour/core";

/** Whether this is the source, which has the development dependencies, and not the build. */
export const IS_SOURCE = import.meta.url.endsWith(".ts");

/** A file of a data package. The build has its own copy, cut down to what `data-used.ts` names. */
export function dataPath(name: string, ...parts: string[]): string {
  const path = packagePath(IS_SOURCE ? "node_modules" : "dist/data", name, ...parts);
  if (existsSync(path)) return path;
  const cure = IS_SOURCE ? "Run scripts/setup." : "Install Detour again.";
  throw new DetourError(`The world's data (${name}) is missing. ${cure}`);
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
