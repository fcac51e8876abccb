// Tasks generated and certified a second, on one core. Usage: tsx scripts/bench/generate-tasks.ts [DOMAIN…]
import type { Domain, Level } from "@detour/core";
import { arenaDomains, travelMicro2 } from "@detour/domains";
import { generateTasks } from "@detour/injector";

const SOLVABLE: Level[] = ["easy", "medium", "hard"];

/** By CPU time, over all threads, so that a busy machine does not blur it. */
async function rate(domains: readonly Domain[], levels: Level[], count: number): Promise<number> {
  const began = process.cpuUsage();
  let made = 0;
  for await (const _task of generateTasks({ domains, levels, count, seed: count })) made += 1;
  const { user, system } = process.cpuUsage(began);
  return Math.round(made / ((user + system) / 1e6));
}

const wanted = process.argv.slice(2);
const chosen = [...arenaDomains, travelMicro2].filter(
  ({ name }) => wanted.length === 0 || wanted.includes(name),
);
const rows: Record<string, object> = {};
for (const domain of chosen) {
  await rate([domain], SOLVABLE, 60);
  rows[domain.name] = {
    solvable: await rate([domain], SOLVABLE, 180),
    impossible: await rate([domain], ["impossible"], 15),
  };
}
if (wanted.length === 0) {
  rows.arena = {
    solvable: await rate(arenaDomains, SOLVABLE, 1080),
    impossible: await rate(arenaDomains, ["impossible"], 72),
  };
}
console.table(rows);
