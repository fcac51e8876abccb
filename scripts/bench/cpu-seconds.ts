import { readFileSync } from "node:fs";
import { sum } from "@detour/core";

const TICKS_A_SECOND = 100;

/** The CPU time of this process and of its children that have ended. It needs Linux. */
export function cpuSeconds(): number {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ").at(-1)?.split(" ") ?? [];
  return sum(fields.slice(11, 15).map(Number)) / TICKS_A_SECOND;
}
