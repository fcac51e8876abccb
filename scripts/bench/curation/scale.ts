// The whole funnel on real rows that a seeded generator varies, with the static encoder.
// Run: scripts/setup; tsx scripts/bench/curation/scale.ts ROWS [THREADS] [FOLDER].
// A named folder is kept, and a run in it resumes. It takes about 1 GB for each million rows.
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Progress, packagePath, silentProgress, writeAtomically } from "@detour/core";
import { variedRows } from "./varied-rows.ts";

const [rows = "1000000", threads = "2", named] = process.argv.slice(2);

// The build, as users run it.
const { curate }: typeof import("@detour/curation") = await import(
  pathToFileURL(packagePath("dist", "exports", "curation.js")).href
);

/** The worker threads belong to this process, so its figures are those of the whole run. */
function usage() {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  return { wall: performance.now() / 1000, cpu: (userCPUTime + systemCPUTime) / 1e6, maxRSS };
}

const progress: Progress = {
  ...silentProgress,
  start(label) {
    const before = usage();
    return {
      advance() {},
      end(summary) {
        const { wall, cpu, maxRSS } = usage();
        const times = `${(wall - before.wall).toFixed(1)} s, ${(cpu - before.cpu).toFixed(1)} s of CPU`;
        console.log(`${label}: ${summary}; ${times}; peak so far ${Math.round(maxRSS / 1024)} MiB`);
      },
    };
  },
};

const folder = named ?? (await mkdtemp(join(tmpdir(), "detour-scale-")));
try {
  const file = join(folder, `${rows}.jsonl`);
  if (!existsSync(file)) await writeAtomically(file, await variedRows(Number(rows)));
  const whole = progress.start("all, with the output files");
  const { dropped, encoder } = await curate({
    files: [file],
    size: 2000,
    out: join(folder, `out-${rows}`),
    encoder: { model: "static" },
    cache: packagePath(".cache", "embeddings"),
    threads: Number(threads),
    progress,
  });
  whole.end(`${encoder}; dropped ${JSON.stringify(dropped)}`);
} finally {
  if (!named) await rm(folder, { recursive: true });
}
