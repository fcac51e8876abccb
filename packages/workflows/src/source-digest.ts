import { hash } from "node:crypto";
import { accessSync, constants, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { digest } from "@detour/core";
import { domainFiles } from "@detour/synthesis";

const RELATIVE_PATH = /["'`](\.\.?\/[^"'`\n]+)["'`]/g;
const IMPORTED = /\b(?:from|import|require)\s*\(?\s*$/;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const CODE =
  /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|scala|cs|php|exs?|swift|c|cc|cpp|h|lua|sh|sql|toml|lock)$|^(?:package(?:-lock)?\.json|pnpm-lock\.yaml|requirements\.txt|go\.sum|Makefile|Dockerfile)$/;
/** What is installed or built, and the marks of a folder that is an environment or a run. */
const NOT_SOURCE = /^(?:\..*|node_modules|__pycache__|target|vendor)$/;
const NOT_SOURCE_MARKS = ["pyvenv.cfg", "conda-meta", "run.json"];

const isFile = (path: string) => existsSync(path) && statSync(path).isFile();
const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();
const fileDigest = (path: string) => hash("sha256", readFileSync(path));

/** The files that a path in an import may mean, under Node's rules and TypeScript's. */
function candidates(path: string): string[] {
  return [
    path,
    path.replace(/js$/, "ts"),
    ...[".ts", ".js", "/index.ts", "/index.js"].map((end) => path + end),
  ];
}

/** A digest of a module, and of every file that it reaches by a relative import, or of a folder's domains. */
export function sourceDigest(entry: string): string {
  const files = domainFiles(entry);
  if (files) return digest(files.map((file) => readFileSync(file, "utf8")));
  const sources: string[] = [];
  const paths = new Set([resolve(entry)]);
  for (const path of paths) {
    const source = readFileSync(path, "utf8");
    sources.push(source);
    for (const { 1: target = "", index } of source.matchAll(RELATIVE_PATH)) {
      if (!IMPORTED.test(source.slice(Math.max(0, index - 40), index))) continue;
      const file = candidates(resolve(dirname(path), target)).find(isFile);
      if (file) paths.add(file);
    }
  }
  return digest(sources);
}

/** A digest of the files below a folder: its code, or all of them. */
export function folderDigest(folder: string, only?: RegExp): string {
  // A folder that we may not read holds nothing that the program could run.
  const entries = canRead(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const parts = entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) {
      const counts = (only?.test(entry.name) ?? true) && isFile(path) && canRead(path);
      return counts ? [[entry.name, fileDigest(path)]] : [];
    }
    const isOther =
      NOT_SOURCE.test(entry.name) || NOT_SOURCE_MARKS.some((it) => existsSync(join(path, it)));
    const inner = only && isOther ? EMPTY : folderDigest(path, only);
    return inner === EMPTY ? [] : [[entry.name, inner]];
  });
  return digest(Object.fromEntries(parts));
}

const EMPTY = digest({});

function canRead(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Digests of what a command runs, from its words. A script's imports can be followed. What any other
 * program loads cannot, so all the code counts: in its folder, and in those that it names.
 */
export function programDigests(words: readonly string[], folder: string): string[] {
  const named = words.flatMap((word) => word.split(/[=:]/)).filter(Boolean);
  const files = named
    .filter((word) => (!isAbsolute(word) || /\.[a-z]\w*$/i.test(word)) && !word.endsWith(".log"))
    .map((word) => resolve(folder, word))
    .filter(isFile);
  const own = files.map((file) => (SCRIPT.test(file) ? sourceDigest(file) : fileDigest(file)));
  if (files.some((file) => SCRIPT.test(file))) return own;
  const folders = [
    resolve(folder),
    ...files.filter((file) => CODE.test(file)).map(dirname),
    ...named.filter((word) => !isAbsolute(word)).map((word) => resolve(folder, word)),
  ];
  return [...own, ...[...new Set(folders)].filter(isFolder).map((it) => folderDigest(it, CODE))];
}
