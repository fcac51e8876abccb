import { readdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { codeOf, explainFileError, InputError } from "../errors.ts";

const LOCK = /^\.lock-(\d+)@(.*)$/;
const HEARTBEAT_MS = 5_000;
const STALE_MS = 60_000;

export function isLockFile(name: string): boolean {
  return LOCK.test(name);
}

/**
 * Makes this process the folder's only writer, and gives the function that ends that.
 *
 * Each claimant leaves a file and then looks for others, so two can never both win. A lock names
 * its process, which lets a run restart straight after a SIGKILL; locks that only time out, as
 * the usual libraries' do, would make it wait. The heartbeat is for holders on other hosts.
 */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const own = `.lock-${process.pid}@${encodeURIComponent(hostname())}`;
  const path = join(folder, own);
  await writeFile(path, "", { flag: "wx" }).catch(async (error) => {
    if (codeOf(error) !== "EEXIST") throw explainFileError(error, folder);
    if ((await stat(path)).mtimeMs >= startedAt()) throw inUse(folder, own);
    await writeFile(path, "");
  });
  const heartbeat = setInterval(() => {
    // A missed beat only makes the lock look older.
    utimes(path, new Date(), new Date()).catch(() => {});
  }, HEARTBEAT_MS).unref();
  const release = async () => {
    clearInterval(heartbeat);
    await rm(path, { force: true });
  };
  for (const name of await readdir(folder)) {
    if (name === own || !isLockFile(name)) continue;
    if (await isHeld(folder, name)) {
      await release();
      throw inUse(folder, name);
    }
    await rm(join(folder, name), { force: true });
  }
  return release;
}

/** Whether a process that is still alive is writing to the folder. */
export async function isLocked(folder: string): Promise<boolean> {
  const locks = (await readdir(folder)).filter(isLockFile);
  return (await Promise.all(locks.map((name) => isHeld(folder, name)))).includes(true);
}

async function isHeld(folder: string, name: string): Promise<boolean> {
  const [, pid, host] = LOCK.exec(name) ?? [];
  if (host !== encodeURIComponent(hostname())) {
    const beat = await stat(join(folder, name)).catch(() => undefined);
    return beat !== undefined && Date.now() - beat.mtimeMs < STALE_MS;
  }
  return isRunning(Number(pid));
}

/** In a container, a restarted process often has the id of the one that was killed. */
export const startedAt = () => Date.now() - process.uptime() * 1000;

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

function inUse(folder: string, name: string): InputError {
  const [, pid, host] = LOCK.exec(name) ?? [];
  return new InputError(
    `${folder}: in use by process ${pid} on ${host}. Wait for it, or pass another --out. ` +
      `If that process is not Detour, delete ${join(folder, name)}.`,
  );
}
