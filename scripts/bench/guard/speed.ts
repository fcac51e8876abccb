// The guard's own work in one long job, on tools that take no time. One call in five is a final step.
// Usage: tsx scripts/bench/guard/speed.ts
import { guard } from "detour/guard";

const ROWS_A_PAGE = 10;

async function measure(calls: number, pages: number): Promise<void> {
  const rows = Array.from({ length: pages * ROWS_A_PAGE }, (_, id) => ({
    id,
    status: "open",
    stock: 1e6,
  }));
  const own = {
    list_parts: ({ page }: { page: number }) =>
      rows.slice(page * ROWS_A_PAGE, (page + 1) * ROWS_A_PAGE),
    take_part({ id }: { id: number }) {
      const row = rows[id];
      if (row) row.stock -= 1;
      return row;
    },
  };
  const { tools } = guard(own, { reads: ["list_parts"] });
  const start = process.cpuUsage();
  for (let call = 0; call < calls; call++) {
    if (call % 5 < 4) await tools.list_parts({ page: call % pages });
    else await tools.take_part({ id: ((call - 1) % pages) * ROWS_A_PAGE });
  }
  const { user, system } = process.cpuUsage(start);
  const each = ((user + system) / 1_000 / calls).toFixed(2);
  console.log(`${calls} calls over ${pages} pages: ${each} ms of CPU a call`);
}

for (const calls of [1_000, 10_000]) for (const pages of [31, calls]) await measure(calls, pages);
