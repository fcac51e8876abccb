// The CPU of `fuzz`, beside another build's, on 40 tasks of arena-2 and on four cases on FastAPI.
// Usage: tsx scripts/bench/worlds/beside-release.ts OTHER/dist/cli.js
// It needs a Python with ../incidents/servers/requirements.txt first on the path.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { packagePath } from "@detour/core";
import { parse } from "yaml";
import { cpuSeconds } from "./cpu-seconds.ts";

const folder = mkdtempSync(join(tmpdir(), "detour-bench-"));
cpSync(packagePath("scripts", "bench", "incidents", "servers"), folder, { recursive: true });
const cwd = join(folder, "fastapi");
const world = parse(readFileSync(join(cwd, "world.yaml"), "utf8"));
const cases = [0, 1, 2, 3].map((sold) => ({
  ...world.cases[0],
  id: `sold-${sold}`,
  setup: sold > 0 ? [{ tool: "sell", args: { item_id: 1, body: { count: sold } } }] : [],
}));
writeFileSync(join(cwd, "world.yaml"), JSON.stringify({ ...world, cases }));

const BUILDS = { other: resolve(process.argv[2] ?? ""), this: packagePath("dist", "cli.js") };
const WORK = {
  readme: ["--suite arena-2 --limit 40 --agent stale", ""],
  fastapi: ["--world world.yaml --agent ./hasty.mjs --runs 1", " --world world.yaml"],
};

for (const [name, [played, own]] of Object.entries(WORK)) {
  for (const [build, cli] of Object.entries(BUILDS)) {
    const detour = (line: string) =>
      execFileSync(process.execPath, [cli, ...line.split(" "), "--json"], { cwd, stdio: "pipe" });
    const run = `${name}-${build}`;
    detour(`eval ${played} --out ${run}`);
    const before = cpuSeconds();
    const { findings } = JSON.parse(
      `${detour(`fuzz ${run}${own} --threads 1 --out ${run}-found`)}`,
    );
    const changes = findings.flatMap((it: Record<string, unknown>) =>
      [it.changes ?? (it.verdict === "blind" ? it.change : [])]
        .flat()
        .map((one) => `${it.domain} ${one}`),
    );
    const cpu = (cpuSeconds() - before).toFixed(1);
    console.log(
      `${run}: ${cpu} s of CPU, ${findings.length} findings, of ${new Set(changes).size} kinds of change`,
    );
  }
}
rmSync(folder, { recursive: true });
