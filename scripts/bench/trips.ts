// Draws requests on the ten tools, and plays the teacher and the careless agents on them.
// Usage: tsx scripts/bench/trips.ts [SEED]
import { generateRequests, REQUEST_SHAPES } from "@detour/tools";
import { evaluate } from "detour";
import { answerer, FAULTS } from "../../tests/support/careless-answerers.ts";

const [seed = "bench"] = process.argv.slice(2);
const cpu = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
const suite = [
  ...generateRequests({ count: 1_300, seed }),
  ...generateRequests({ count: 220, seed: `${seed} sets`, sets: true }),
].flat();

const lookUps = ["place", "top", "route", "timetable", "weather", "fact"];
for (const [name, shapes, count] of [
  ["look-ups", lookUps, 600],
  ["requests of all kinds", REQUEST_SHAPES, 260],
  ["itineraries", ["itinerary"], 100],
] as const) {
  const start = cpu();
  const { length } = [...generateRequests({ count, seed: `${seed} speed`, shapes })];
  console.log(`${name}: ${(length / (cpu() - start)).toFixed(0)} drawn and solved a CPU second`);
}

const { passed, rows } = await evaluate({ suite, agent: "replanner", runs: 1 });
console.log(`replanner: ${passed} of ${suite.length}`);
for (const { taskId } of rows.filter(({ outcome }) => outcome !== "pass").slice(0, 20))
  console.log(`  ${taskId}: ${suite.find(({ id }) => id === taskId)?.query}`);
for (const [name, fault] of Object.entries(FAULTS)) {
  const own = suite.filter(fault.shows);
  const run = await evaluate({ suite: own, agent: answerer(own, fault), runs: 1 });
  console.log(`${name}: ${run.passed} of ${own.length}, ${run.errored} errors`);
  const passes = run.rows.filter(({ outcome }) => outcome === "pass").slice(0, 8);
  for (const { taskId } of passes) console.log(`  ${own.find(({ id }) => id === taskId)?.query}`);
}
