// How the check with no judge grades agents on a pool's queries of difficulty 1 or more.
// Run: tsx scripts/bench/curation/answers.ts POOL [--passes]
import { readPool } from "@detour/curation";
import { taskOfRow } from "@detour/rollout";
import { evaluate } from "@detour/workflows";
import { CARELESS_ANSWERERS } from "../../../tests/support/careless-answerers.ts";

const [path = "", showsPasses] = process.argv.slice(2);
const rows = (await readPool(path)).filter(({ difficulty }) => difficulty > 0);
const suite = rows.map((row) => taskOfRow(row, row.id));
const grounded = new Set(rows.filter((row) => row.grounding?.expected).map(({ id }) => id));

for (const agent of ["replanner", ...CARELESS_ANSWERERS]) {
  const run = await evaluate({ suite, agent, runs: 1 });
  const passes = run.rows.filter(({ outcome }) => outcome === "pass").map(({ taskId }) => taskId);
  const known = passes.filter((id) => grounded.has(id)).length;
  console.log(
    `${run.agent}: passes ${passes.length} of ${rows.length}, and ${known} of the ` +
      `${grounded.size} with a right answer; ${run.errored} errors`,
  );
  if (!showsPasses || agent === "replanner") continue;
  for (const row of rows) if (passes.includes(row.id)) console.log(`  ${row.text}`);
}
