import { mkdtemp, readdir, realpath, rm, stat } from "node:fs/promises";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { digest } from "../seeds.ts";
import { isRunning, startedAt } from "./lock-folder.ts";

/** Containers can share a temporary folder, and each numbers its own processes. */
const PREFIX = `detour-scratch-${digest(hostname()).slice(0, 8)}-`;

let cleared: Promise<void> | undefined;

/** A new temporary folder, which the caller removes. Those that killed runs left are cleared. */
export async function scratchFolder(): Promise<string> {
  // Another user's folder cannot be removed, and is not ours to worry about.
  cleared ??= readdir(tmpdir()).then(async (names) => {
    await Promise.allSettled(names.filter((name) => name.startsWith(PREFIX)).map(clearIfLeft));
  });
  await cleared;
  return realpath(await mkdtemp(join(tmpdir(), `${PREFIX}${process.pid}-`)));
}

async function clearIfLeft(name: string): Promise<void> {
  const [path, owner] = [join(tmpdir(), name), Number.parseInt(name.slice(PREFIX.length), 10)];
  const isLeft =
    owner === process.pid ? (await stat(path)).ctimeMs < startedAt() : !isRunning(owner);
  if (isLeft) await rm(path, { recursive: true, force: true });
}
