import { readFileSync } from "node:fs";

const TICKS_PER_SECOND = 100;

/** Of this process and the programs that it has ended. It needs Linux. */
export function cpuSeconds(): number {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1]?.split(" ") ?? [];
  return fields.slice(11, 15).reduce((total, ticks) => total + Number(ticks), 0) / TICKS_PER_SECOND;
}
