// Rates by the wall clock, so run it on an idle machine.
// Usage: scripts/setup; tsx scripts/bench/rollouts/throughput.ts redis|busy|scale [--arena]
// `redis` takes --rounds N. `scale --no-server` leaves out HTTP, which is most of its time.
import { once } from "node:events";
import { parseArgs } from "node:util";
import { Redis } from "ioredis";
import { freePort, launchRedis } from "../../../tests/support/launch-redis.ts";
import { DETOUR, judge, median, runDetour, start } from "./measure.ts";
import { scriptedServer } from "./scripted-server.ts";
import { FOLDER, prepareWorkload } from "./workload.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    arena: { type: "boolean" },
    "no-server": { type: "boolean" },
    rounds: { type: "string", default: "3" },
  },
});
const workload = await prepareWorkload(values.arena);

interface Size {
  episodes: number;
  concurrency: number;
  latencyMs?: number;
}

async function inProcess(size: Size, flags: string[] = []) {
  const { baseUrl, finish } = await scriptedServer(workload, size.latencyMs);
  const used = await runDetour(workload, { ...size, baseUrl }, flags);
  return { ...used, ...finish(size.episodes) };
}

/** One worker, so that episodes have one event loop, as they do in process. */
async function throughRedis(size: Size) {
  const port = await freePort();
  const server = await launchRedis(port, FOLDER);
  process.once("exit", () => server.kill());
  const url = `redis://127.0.0.1:${port}`;
  const flags = [`--redis=${url}`, `--concurrency=${size.concurrency}`, ...workload.domainFlags];
  const worker = start([...DETOUR, "worker", ...flags]);
  await once(worker.child.stderr ?? worker.child, "data");
  const run = await inProcess(size, [`--redis=${url}`]);
  worker.stop();
  const client = new Redis(url);
  const info = await client.info();
  client.disconnect();
  const field = (name: string) => Number(new RegExp(`^${name}:(\\S+)`, "m").exec(info)?.[1]);
  const each = (total: number) => Number((total / size.episodes).toPrecision(3));
  const costs = {
    "worker ms": each(1000 * (await worker.ended).cpuSeconds),
    "coordinator ms": each(1000 * run.cpuSeconds),
    "Redis ms": each(1000 * (field("used_cpu_user") + field("used_cpu_sys"))),
    "Redis kB in and out": each(
      (field("total_net_input_bytes") + field("total_net_output_bytes")) / 1000,
    ),
    "Redis MB at most, in all": Number((field("used_memory_peak") / 1e6).toFixed(1)),
  };
  server.kill();
  return { ...run, costs };
}

/** Episodes a second, from the first request to the last. */
function rateOf({ requests, endings }: { requests: number[]; endings: number[] }): number {
  return (1000 * endings.length) / ((requests.at(-1) ?? 0) - (requests[0] ?? 0));
}

async function redis(): Promise<void> {
  const size = { episodes: 5_000, concurrency: 128 };
  const shares = [];
  for (let round = 0; round < Number(values.rounds); round++) {
    const [near, far] = [await inProcess(size), await throughRedis(size)];
    const rates = [near, far].map((run) => Math.round(rateOf(run)));
    console.log(`${rates.join(" episodes a second in process, and ")} through Redis`);
    console.log(`  for each episode, start-up included: ${JSON.stringify(far.costs)}`);
    shares.push(rateOf(far) / rateOf(near));
  }
  judge("through Redis / in process", median(shares), { min: 0.7 });
}

/** Busy is the share of 512 slots that hold a request, from the first request to the last reply. */
async function busy(): Promise<void> {
  const size = { episodes: 3_000, concurrency: 512, latencyMs: 1_000 };
  for (const [name, run] of Object.entries({ inProcess, throughRedis })) {
    const { requests } = await run(size);
    const span = (requests.at(-1) ?? 0) + size.latencyMs - (requests[0] ?? 0);
    const share = (requests.length * size.latencyMs) / (size.concurrency * span);
    judge(`server busy, ${name}`, share, { min: 0.9 });
  }
}

async function scale(): Promise<void> {
  async function measure(episodes: number) {
    const size = { episodes, concurrency: 64 };
    const used = values["no-server"]
      ? await runDetour(workload, { ...size, agent: workload.agentFile })
      : await inProcess(size);
    const [wall, cpu, memory] = [used.seconds, used.cpuSeconds, used.megabytes].map(Math.round);
    console.log(`${episodes} episodes: ${wall} s, ${cpu} s of CPU, ${memory} MB at most`);
    return used;
  }
  const [few, many] = [await measure(10_000), await measure(100_000)];
  judge("time", many.seconds / few.seconds, { max: 11 });
  judge("CPU time", many.cpuSeconds / few.cpuSeconds, { max: 11 });
  judge("memory", many.megabytes / few.megabytes, { max: 1.5 });
}

for (const [name, benchmark] of Object.entries({ redis, busy, scale })) {
  if (positionals.length === 0 || positionals.includes(name)) await benchmark();
}
