// Runs a harness as a process of its own, and says what that process used.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "@detour/core";
import { z } from "zod";
import { FOLDER, TASKS, type Workload } from "./workload.ts";

const REPORT = `import { writeSync } from "node:fs";
process.on("exit", () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const cpuSeconds = (userCPUTime + systemCPUTime) / 1e6;
  writeSync(3, JSON.stringify({ cpuSeconds, megabytes: maxRSS / 1024 }));
});`;
/** Node, made to report to file descriptor 3 as it exits. The CPU time is that of all threads. */
export const NODE = [
  process.execPath,
  `--import=data:text/javascript,${encodeURIComponent(REPORT)}`,
];
export const DETOUR = [...NODE, packagePath("dist", "cli.js")];
const KEPT_OUTPUT = 10_000;

const usageSchema = z.object({ cpuSeconds: z.number(), megabytes: z.number().default(0) });

export function start([program = "", ...args]: string[]) {
  const began = performance.now();
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe", "pipe"] });
  const stop = () => child.kill();
  process.once("exit", stop);
  const texts = ["", "", "", ""];
  for (const [at, stream] of child.stdio.entries()) {
    stream?.on("data", (chunk) => {
      texts[at] = (texts[at] + chunk).slice(-KEPT_OUTPUT);
    });
  }
  const ended = once(child, "close").then(([code]) => {
    process.off("exit", stop);
    if (code !== 0) throw new Error(`${program} ended with ${code}:\n${texts.join("\n")}`);
    const seconds = (performance.now() - began) / 1000;
    return { seconds, ...usageSchema.parse(JSON.parse(texts[3] ?? "")) };
  });
  return { child, ended, stop };
}

export interface Load {
  baseUrl: string;
  episodes: number;
  concurrency: number;
}

/** `detour eval` as a user runs it, with every episode stored. It throws unless all pass. */
export async function runDetour(
  workload: Workload,
  load: Load | (Omit<Load, "baseUrl"> & { agent: string }),
  flags: string[] = [],
) {
  const out = join(FOLDER, "run");
  const settings = {
    suite: workload.suiteFile,
    ...("agent" in load ? { agent: load.agent } : { model: "m", "base-url": load.baseUrl }),
    runs: load.episodes / TASKS,
    concurrency: load.concurrency,
    "min-pass": 1,
    "max-errors": 0,
    out,
  };
  const args = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  const clear = () => rmSync(out, { recursive: true, force: true });
  clear();
  const command = [...DETOUR, "eval", "--no-probe", ...args, ...workload.domainFlags, ...flags];
  return start(command).ended.finally(clear);
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** Prints a figure beside its target. A miss makes the benchmark exit with 1. */
export function judge(name: string, value: number, target: { min?: number; max?: number }): void {
  const { min = -Infinity, max = Infinity } = target;
  const isMet = value >= min && value <= max;
  const bound = target.min === undefined ? `at most ${max}` : `at least ${min}`;
  console.log(`${name}: ${value.toFixed(2)} (target: ${bound})${isMet ? "" : " MISSED"}`);
  if (!isMet) process.exitCode = 1;
}
