import { spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { createInterface } from "node:readline";
import { FatalError, packagePath } from "@detour/core";
import { type Order, ROLES, type RunningOrder } from "./order.ts";
import { eventSchema, type TrainerEvent } from "./protocol.ts";

const TRAINER = ["-m", "detour_trainer", "--child"];
const TORCHRUN = ["-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"];
/** In bf16 on a CPU, torch keeps kernels for each length of batch: gigabytes, and seldom used twice. */
const FEW_KERNELS = { ONEDNN_PRIMITIVE_CACHE_CAPACITY: "64", LRU_CACHE_CAPACITY: "64" };

function commandOf(order: Order): string[] {
  if (order.work !== "train") return [...TRAINER, order.work, ...argsOf(order)];
  const { folder, processes = 1, hosts } = order;
  if (hosts) {
    const flags = [`--hosts=${hosts.count}`, `--rendezvous=${hosts.rendezvous}`];
    return [...TRAINER, "host", ...flags, `--processes=${processes}`, folder];
  }
  const launcher = processes > 1 ? [...TORCHRUN, `--nproc-per-node=${processes}`] : [];
  return [...launcher, ...TRAINER, "train", folder];
}

function argsOf(order: Exclude<Order, { work: "train" }>): string[] {
  if (order.work === "survey") return [order.folder, order.conversations];
  if (order.work === "merge") return [order.checkpoint, order.folder];
  const { first, runtime, slots, vllm } = order;
  const { device, precision, maxLength, threads, thinking, template, history } = runtime;
  const flags = {
    name: first.name,
    port: 0,
    slots,
    device,
    precision,
    threads,
    template,
    history,
    "max-length": maxLength,
    engine: vllm && "vllm",
    "lora-rank": vllm?.loraRank,
  };
  return [
    ...Object.entries(flags).flatMap(([flag, value]) =>
      value === undefined ? [] : `--${flag}=${value}`,
    ),
    ...(thinking ? ["--thinking"] : []),
    ...(vllm?.flags ?? []).map((flag) => `--vllm-flag=${flag}`),
    "--",
    first.path,
  ];
}

/** Starts `detour_trainer`. It exits when its stdin closes, and so never outlives this process. */
export function startPython(
  python: string,
  order: Order,
  onEvent?: (event: TrainerEvent) => void,
): RunningOrder {
  const { gpus, log, work } = order;
  const env = {
    ...(gpus ? { CUDA_VISIBLE_DEVICES: gpus.join(",") } : {}),
    ...(work === "train" ? FEW_KERNELS : {}),
    DETOUR_LOAD_KEY: work === "serve" ? order.loadKey : undefined,
  };
  return spawnTrainer(python, { args: commandOf(order), role: ROLES[work], log, env, onEvent });
}

interface Command {
  args: string[];
  /** What a message calls it. */
  role: string;
  log: string;
  env?: NodeJS.ProcessEnv;
  onEvent?(event: TrainerEvent): void;
}

export function spawnTrainer(
  python: string,
  { args, role, onEvent, ...order }: Command,
): RunningOrder & { send(line: string): void } {
  const paths = [packagePath("apps", "trainer"), process.env.PYTHONPATH].filter(Boolean);
  const env = {
    // OpenMP's idle threads otherwise spin for long enough to starve the rollouts.
    GOMP_SPINCOUNT: "10000",
    // glibc otherwise hands each pass's tensors back to the system, and faults them in again.
    MALLOC_MMAP_THRESHOLD_: "33554432",
    MALLOC_TRIM_THRESHOLD_: "268435456",
    ...process.env,
    ...order.env,
    PYTHONPATH: paths.join(delimiter),
    PYTHONSAFEPATH: "1",
  };
  mkdirSync(dirname(order.log), { recursive: true });
  const log = openSync(order.log, "a");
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
      else if (event) onEvent?.(event);
    });
  }
  const ended = new Promise<void>((resolve, reject) => {
    child.on("close", (code, signal) => {
      if (code === 0 || isStopped) return resolve();
      const way = `See ${order.log}. Finished work is kept: run the command again to go on.`;
      reject(new FatalError(`The ${role} failed: ${cause ?? death(code, signal)} ${way}`));
    });
  });
  const gone = ended.catch(() => {});
  return {
    ended,
    send: (line) => void child.stdin?.write(`${line}\n`),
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
