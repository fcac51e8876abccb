// Fuzzes tau2-bench's retail domain, with each task's gold actions as its episode.
// Usage: tsx scripts/bench/worlds/tau2-retail.ts PYTHON OUT, where PYTHON can import tau2.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { callSchema, type Desk, jsonObjectSchema, writeJson } from "@detour/core";
import { evaluate, fuzz } from "@detour/workflows";
import { z } from "zod";

const [python = "python3", out = "runs/tau2-retail"] = process.argv.slice(2);
const here = fileURLToPath(new URL(".", import.meta.url));
const printed = execFileSync(python, ["-B", join(here, "tau2_retail.py")], { encoding: "utf8" });
const all = z
  .array(z.object({ case: jsonObjectSchema, gold: z.array(callSchema) }).nullable())
  .parse(JSON.parse(printed));
const tasks = all.filter((task) => task !== null);

const file = join(out, "world.json");
const reads = `account calculate find_user_id_by_email find_user_id_by_name_zip get_order_details
  get_product_details get_user_details list_all_product_types transfer_to_human_agents`;
await writeJson(file, {
  name: "retail",
  python: {
    object: "tau2_retail:Retail",
    command: python,
    env: { PYTHONPATH: [here, process.env.PYTHONPATH].join(":"), PYTHONDONTWRITEBYTECODE: "1" },
  },
  reset: [{ tool: "reset" }],
  reads: reads.split(/\s+/),
  hidden: ["account", "reset"],
  cases: tasks.map((task) => task.case),
});

async function playGold({ query, call }: Desk): Promise<string> {
  const { gold = [] } = tasks.find((task) => task.case.query === query) ?? {};
  for (const { tool, args } of gold) await call(tool, args);
  return "Done.";
}

const gold = { world: file, agent: { run: playGold }, runs: 1, concurrency: 1 };
const calm = await evaluate({ ...gold, out: join(out, "gold") });
const found = await fuzz(join(out, "gold"), { world: file, out: join(out, "found") });
for (const { blame, says, remedy } of found.findings) console.log(`${blame}: ${says} ${remedy}`);
const { episodes, episodesWithBlindSpots, blindSpots } = found;
console.log({
  tasks: all.length,
  goldPassAt1: calm.passAt1,
  episodes,
  episodesWithBlindSpots,
  blindSpots,
});
