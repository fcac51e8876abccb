// Opens a large run with `detour view`. Usage: tsx scripts/bench/viewer.ts [EPISODES]
// The run is the arena's episodes by `stale`, repeated as further trials. It needs Linux's /proc.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { type Episode, packagePath, writeJsonl } from "@detour/core";
import { evaluate } from "@detour/workflows";

const count = Number(process.argv[2] ?? 100_000);
const root = mkdtempSync(join(tmpdir(), "detour-viewer-"));
const [small, large] = [join(root, "small"), join(root, "large")];

const played: Episode[] = [];
await evaluate({
  agent: "stale",
  runs: 1,
  out: small,
  onEpisode: (episode) => void played.push(episode),
});
let last = "";
function* repeated(): Generator<Episode> {
  for (let made = 0; made < count; made++) {
    const [episode, trial] = [played[made % played.length], Math.floor(made / played.length)];
    last = `${episode?.taskId}/dynamic/${trial}`;
    if (episode) yield { ...episode, id: last, trial };
  }
}
await writeJsonl(join(large, "episodes.jsonl"), repeated());
for (const name of ["run.json", "tasks.jsonl", "summary.json"])
  copyFileSync(join(small, name), join(large, name));

const began = performance.now();
const viewer = spawn(process.execPath, [packagePath("dist", "cli.js"), "view", large]);
try {
  const [line] = await once(createInterface(viewer.stdout), "line");
  const ask = async (route: string, body: object = {}) => {
    const request = { method: "POST", body: JSON.stringify({ run: ".", ...body }) };
    return (await fetch(`${/http\S+/.exec(line)?.[0]}${route}`, request)).text();
  };
  const since = (start: number) => `${((performance.now() - start) / 1000).toFixed(2)} s`;
  const timed = async (route: string, body: object) => {
    const start = performance.now();
    await ask(route, body);
    return since(start);
  };
  await ask("run");
  const overview = since(began);
  const early = await timed("episode", { episode: played[0]?.id });
  while ((await ask("run")).includes('"pending"')) await setTimeout(2_000);
  const allListed = since(began);
  const search = await timed("episodes", { search: "clinic stopped", level: "hard" });
  const late = await timed("episode", { episode: last });
  const peak = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${viewer.pid}/status`, "utf8"))?.[1];
  console.log({
    episodes: JSON.parse(await ask("episodes")).total,
    fileMiB: Math.round(statSync(join(large, "episodes.jsonl")).size / 2 ** 20),
    ...{ overview, early, allListed, search, late, peakMiB: Math.round(Number(peak) / 1024) },
  });
} finally {
  viewer.kill();
  rmSync(root, { recursive: true });
}
