import { spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { createInterface } from "node:readline";
import { FatalError, packagePath } from "@detour/core";
import { eventSchema, type TrainerEvent } from "./protocol.ts";

/** Where a trainer or a server runs. */
export interface Host {
  python: string;
  /** The GPUs that it may see. The default is all of them. */
  gpus?: number[];
  /** For a trainer: data-parallel processes, one for each GPU. The default is 1. */
  processes?: number;
  /** Runs it on another machine, with that machine's Python. */
  dispatch?: Dispatch;
}

/** From `openDispatch`. */
export type Dispatch = (host: Host, launch: Launch) => PythonProcess;

export interface PythonProcess {
  /** Settles when it has gone, and rejects unless it finished its work or was stopped. */
  ended: Promise<void>;
  stop(): Promise<void>;
}

interface Launch {
  /** What to call it in a message. */
  role: string;
  args: string[];
  log: string;
  /** For a server: the key to its route that loads weights. */
  loadKey?: string;
  onEvent?(event: TrainerEvent): void;
}

/** Starts `detour_trainer`. It exits when its stdin closes, and so never outlives this process. */
export function startPython(host: Host, launch: Launch): PythonProcess {
  if (host.dispatch) return host.dispatch(host, launch);
  const { python, gpus, processes = 1 } = host;
  const torchrun = ["-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"];
  const launcher = processes > 1 ? [...torchrun, `--nproc-per-node=${processes}`] : [];
  const paths = [packagePath("apps", "trainer"), process.env.PYTHONPATH].filter(Boolean);
  const env = {
    // OpenMP's idle threads otherwise spin for long enough to starve the rollouts.
    GOMP_SPINCOUNT: "10000",
    ...process.env,
    ...(gpus ? { CUDA_VISIBLE_DEVICES: gpus.join(",") } : {}),
    PYTHONPATH: paths.join(delimiter),
    PYTHONSAFEPATH: "1",
    DETOUR_LOAD_KEY: launch.loadKey,
  };
  mkdirSync(dirname(launch.log), { recursive: true });
  const log = openSync(launch.log, "a");
  const args = [...launcher, "-m", "detour_trainer", "--child", ...launch.args];
  const child = spawn(python, args, { env, stdio: ["pipe", "pipe", log] });
  closeSync(log);

  let cause: string | undefined;
  let isStopped = false;
  child.on("error", (error) => (cause ??= `${error.message}.`));
  child.stdin?.on("error", () => {});
  if (child.stdout) {
    createInterface(child.stdout).on("line", (line) => {
      const event = readEvent(line);
      if (event?.event === "error") cause ??= event.message;
      else if (event) launch.onEvent?.(event);
    });
  }
  const ended = new Promise<void>((resolve, reject) => {
    child.on("close", (code, signal) => {
      if (code === 0 || isStopped) return resolve();
      const way = `See ${launch.log}. Finished work is kept: run the command again to go on.`;
      reject(new FatalError(`The ${launch.role} failed: ${cause ?? death(code, signal)} ${way}`));
    });
  });
  const gone = ended.catch(() => {});
  return {
    ended,
    stop() {
      isStopped = true;
      child.stdin?.end();
      return gone;
    },
  };
}

function death(code: number | null, signal: string | null): string {
  if (signal === "SIGKILL") return "it was killed (SIGKILL), as happens when memory runs out.";
  return signal ? `it was ended by ${signal}.` : `it exited with code ${code}.`;
}

function readEvent(line: string): TrainerEvent | undefined {
  try {
    return eventSchema.parse(JSON.parse(line));
  } catch {
    // Libraries print on stdout too.
    return undefined;
  }
}
