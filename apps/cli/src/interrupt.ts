import type { Progress } from "@detour/core";

const SIGNALS = ["SIGINT", "SIGTERM"];
const LINGER_MS = 1_000;

/** Lends work a signal that the first Ctrl-C or SIGTERM aborts. A second one ends the process. */
export async function untilInterrupted<Result>(
  progress: Pick<Progress, "info">,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { DetourError } = await import("@detour/core");
  const stopping = new AbortController();
  const release = () => {
    for (const name of SIGNALS) process.off(name, stop);
  };
  function stop(): void {
    release();
    progress.info("Finishing the episodes under way. Press Ctrl-C again to stop at once.");
    stopping.abort(new DetourError("Stopped. Run the same command to resume."));
  }
  for (const name of SIGNALS) process.on(name, stop);
  return work(stopping.signal).finally(release);
}

/** A user's agent may leave a socket or a timer open, which would keep the process for ever. */
export function exitSoon(): void {
  process.stdout.write("", () => setTimeout(() => process.exit(), LINGER_MS).unref());
}
