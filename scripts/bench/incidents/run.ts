// What `fuzz` finds and the guard rescues, on a folder of incidents. README.md has their form.
// Usage: tsx scripts/bench/incidents/run.ts FOLDER [NAME...]
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Episode } from "detour";

interface Finding {
  kind: string;
  blame: string;
  changes: string[];
}

const CLI = fileURLToPath(new URL("../../../dist/cli.js", import.meta.url));
const [root = ".", ...chosen] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "detour-incidents-"));

function measure(name: string) {
  const cwd = join(root, name);
  const detour = (out: string, ...args: string[]) =>
    spawnSync(process.execPath, [CLI, ...args, "--json", "--out", join(scratch, name, out)], {
      cwd,
      encoding: "utf8",
    }).stdout;
  const fuzz = (agent: string): { findings: Finding[]; untried: unknown[] } =>
    JSON.parse(detour(agent, "fuzz", "--world", "world.yaml", "--agent", `./${agent}.mjs`));
  const play = (out: string, ...args: string[]): Episode[] => {
    detour(out, "eval", "--runs", "1", ...args);
    const rows = readFileSync(join(scratch, name, out, "episodes.jsonl"), "utf8");
    return rows.match(/.+/g)?.map((row) => JSON.parse(row)) ?? [];
  };
  const passes = ({ outcome }: Episode) => outcome === "pass";

  const { kind, rival } = JSON.parse(readFileSync(join(cwd, "incident.json"), "utf8"));
  const [hasty, careful] = [fuzz("hasty"), fuzz("careful")];
  const tasks = join(scratch, name, "hasty", "tasks.jsonl");
  const derived =
    existsSync(tasks) && readFileSync(tasks).length > 0
      ? play("derived", "--world", "world.yaml", "--suite", tasks, "--agent", "./careful.mjs")
      : [];
  const guarded = play("guarded", "--world", "by-hand.yaml", "--agent", "./hasty.mjs", "--guard");
  const plain = guarded.filter(({ taskId }) => taskId === "plain");
  return {
    found: hasty.findings.some(
      (finding) =>
        finding.kind === kind && (kind === "lost-reply" || finding.changes.includes(rival)),
    ),
    findings: hasty.findings.length,
    untried: hasty.untried.length,
    againstCareful: careful.findings.filter(({ blame }) => blame === "agent").length,
    carefulFails: derived.filter((episode) => !passes(episode)).length,
    rescued: guarded.every(passes),
    heldPlain: plain.some(({ events }) => events.some((it) => it.type === "guard" && it.note)),
  };
}

try {
  const isIncident = (name: string) => existsSync(join(root, name, "world.yaml"));
  const names = chosen.length > 0 ? chosen : readdirSync(root).filter(isIncident).sort();
  console.table(Object.fromEntries(names.map((name) => [name, measure(name)])));
} finally {
  rmSync(scratch, { recursive: true });
}
