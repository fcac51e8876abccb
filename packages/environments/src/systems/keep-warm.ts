import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { basename, delimiter, resolve } from "node:path";
import { packagePath } from "@detour/core";

const PYTHON = /^python[\d.]*$/;
const MAX_SHEBANG = 256;

/** The interpreter that a script, such as `uvicorn`, names in its first line. */
function interpreterOf(script: string): string | undefined {
  const [file, head] = [openSync(script, "r"), Buffer.alloc(MAX_SHEBANG)];
  try {
    readSync(file, head);
    return /^#!(?:\S*\/env +)?(\S+)\n/.exec(head.toString())?.[1];
  } finally {
    closeSync(file);
  }
}

/**
 * For a command that runs a Python program, one that can start it again in a fork. Most of the time
 * that such a server takes to start goes on importing its libraries.
 */
export function keptWarm(words: readonly string[], folder: string): string[] | undefined {
  const [command = "", first = "-"] = words;
  const keeper = packagePath("packages", "environments", "assets", "keep_warm.py");
  if (PYTHON.test(basename(command))) {
    return first === "-m" || !first.startsWith("-")
      ? [command, keeper, ...words.slice(1)]
      : undefined;
  }
  const places = command.includes("/") ? [""] : (process.env.PATH ?? "").split(delimiter);
  const script = places.map((place) => resolve(folder, place, command)).find(existsSync);
  const python = script && interpreterOf(script);
  return script && python && PYTHON.test(basename(python))
    ? [python, keeper, script, ...words.slice(1)]
    : undefined;
}
