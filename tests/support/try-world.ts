import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { silentProgress } from "@detour/core";
import { evaluate } from "@detour/workflows";
import { stringify } from "yaml";
import { freshFolder, ROOT } from "./run-cli.ts";

/** A folder with a world of one case and some files, from which this checkout's packages can be imported. */
export function worldWith(settings, files = {}) {
  const folder = freshFolder();
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  const cases = [{ id: "a", query: "Go.", expect: ["true"] }];
  const all = { "world.yaml": stringify({ name: "own", cases, ...settings }), ...files };
  for (const [name, content] of Object.entries(all)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isBytes = typeof content === "string" || Buffer.isBuffer(content);
    writeFileSync(join(folder, name), isBytes ? content : JSON.stringify(content));
  }
  return join(folder, "world.yaml");
}

/** What an agent is offered in a world, and what it gets for some calls, each `[tool, args]`. */
export async function tryWorld(world, calls = []) {
  const seen = { tools: {}, system: "", results: [], warnings: [] };
  async function run(desk) {
    const own = desk.tools.slice(0, -2).map(({ function: tool }) => [tool.name, tool]);
    Object.assign(seen, { tools: Object.fromEntries(own), system: desk.system });
    for (const [tool, args] of calls) {
      const { result, error } = await desk.call(tool, args);
      seen.results.push(error === undefined ? result : { error });
    }
  }
  const progress = { ...silentProgress, warn: (text) => seen.warnings.push(text) };
  const { rows } = await evaluate({ world, agent: { run }, runs: 1, progress });
  return { ...seen, outage: rows[0].error, outcome: rows[0].outcome };
}
