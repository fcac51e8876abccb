import { spawn } from "node:child_process";
import { Duplex, type Readable, type Writable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { messageOf, withoutSecrets } from "@detour/core";

/** Far more is kept than shown, so that no secret is cut in two before it is known as one. */
const STDERR = { kept: 16_000, shown: 600 };
const GRACE_MS = 1_000;

/** Descriptor 3 closes when Detour ends, however it does. The program's whole group then ends too. */
const WATCHED = '(read _ <&3; kill -s KILL 0) </dev/null >/dev/null 2>&1 & exec "$@" 3<&-';

export interface Launched {
  stdin: Writable;
  stdout: Readable;
  /** Its descriptor 4, if it was asked for. */
  control?: Duplex;
  /** Settles when it has ended. `how` follows its name: `exited with 1: …`. */
  ended: Promise<{ code: number | null; how: string }>;
  /** Ends it, and all that it started. */
  stop(): Promise<void>;
}

/** Starts a program that cannot outlive this process. */
export function launch(
  words: readonly string[],
  { hasControl, ...options }: { cwd?: string; env: NodeJS.ProcessEnv; hasControl?: boolean },
): Launched {
  const child = spawn("/bin/sh", ["-c", WATCHED, "sh", ...words], {
    ...options,
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe", hasControl ? "pipe" : "ignore"],
  });
  const { stdin, stdout, stderr } = child;
  if (!stdin || !stdout || !stderr) throw new Error("A program was started without its pipes.");
  let said = "";
  stdin.on("error", () => {});
  stderr.setEncoding("utf8").on("data", (text) => {
    said = (said + text).slice(-STDERR.kept);
  });
  const drained = new Promise((resolve) => stderr.once("close", resolve));
  let isRunning = true;

  function signal(name: NodeJS.Signals): void {
    try {
      if (child.pid !== undefined) process.kill(-child.pid, name);
    } catch {
      // Nothing of the group is left.
    }
  }

  const ended: Launched["ended"] = new Promise((resolve) => {
    child.once("error", (error) => resolve({ code: null, how: `failed (${messageOf(error)})` }));
    child.once("exit", async (code, cause) => {
      isRunning = false;
      signal("SIGKILL");
      await Promise.race([drained, setTimeout(GRACE_MS, undefined, { ref: false })]);
      const how = code === null ? `was ended by ${cause}` : `exited with ${code}`;
      const last = withoutSecrets(said).slice(-STDERR.shown).trim();
      resolve({ code, how: last ? `${how}: ${last}` : how });
    });
  });

  async function stop(): Promise<void> {
    if (isRunning) signal("SIGTERM");
    await Promise.race([ended, setTimeout(GRACE_MS, undefined, { ref: false })]);
    if (isRunning) signal("SIGKILL");
    await ended;
    for (const stream of child.stdio) stream?.destroy();
  }
  const control =
    child.stdio[4] instanceof Duplex ? child.stdio[4].on("error", () => {}) : undefined;
  return { stdin, stdout, control, ended, stop };
}
