// How long `detour --help` takes beside bare Node. Usage: tsx scripts/bench/start-up.ts
import { execFileSync } from "node:child_process";
import { packagePath } from "@detour/core";

const ROUNDS = 41;
const COMMANDS = { node: ["-e", ""], detour: [packagePath("dist", "cli.js"), "--help"] };

const times = { node: [] as number[], detour: [] as number[] };
// In turn, so that a busy moment falls on both.
for (let round = 0; round < ROUNDS; round++) {
  for (const name of ["node", "detour"] as const) {
    const began = performance.now();
    execFileSync(process.execPath, COMMANDS[name]);
    times[name].push(performance.now() - began);
  }
}
const median = (values: number[]) => values.toSorted((a, b) => a - b)[(ROUNDS - 1) / 2] ?? 0;
const [node, detour] = [median(times.node), median(times.detour)];
console.log(
  `node ${node.toFixed(0)} ms, detour --help ${detour.toFixed(0)} ms: ${(detour / node).toFixed(2)}×`,
);
