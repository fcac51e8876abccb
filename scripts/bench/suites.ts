// Certifies the shipped suites afresh, and plays every baseline on the whole of each.
// Usage: tsx scripts/bench/suites.ts [SUITE...]
import { loadSuite, verifySuite } from "@detour/workflows";
import { type EvaluateOptions, evaluate } from "detour";
import { BASELINES } from "detour/rollout";
import { rehearser } from "./rehearser.ts";

const named = process.argv.slice(2);
const players: [string, EvaluateOptions][] = [
  ...Object.keys(BASELINES).map((agent): [string, EvaluateOptions] => [agent, { agent }]),
  ["replanner, blindfolded", { agent: "replanner", blindfold: true }],
  ["stale, on twins", { agent: "stale", variant: "twin" }],
];

for (const suite of named.length > 0 ? named : ["arena-3", "arena-2", "arena"]) {
  const { certified, rejected, byProof } = await verifySuite(suite);
  console.log(suite, { certified, rejected, byProof });
  if (rejected.length > 0) process.exitCode = 1;
  const agent = rehearser((await loadSuite(suite)).tasks);
  for (const [name, options] of [...players, ["rehearser", { agent }] as const]) {
    const { passed, sets } = await evaluate({ ...options, suite, runs: 1 });
    console.log(`  ${name}: ${passed} tasks${sets ? `, ${sets.passed} sets` : ""}`);
  }
}
