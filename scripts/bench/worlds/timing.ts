// Times `fuzz` on cases of ten calls, on a Python object and on the MCP project's memory server.
// Usage: tsx scripts/bench/worlds/timing.ts
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Desk, packagePath } from "@detour/core";
import { evaluate, fuzz } from "@detour/workflows";
import { parse } from "yaml";
import { cpuSeconds } from "./cpu-seconds.ts";

const examples = packagePath("examples", "worlds");
const folder = mkdtempSync(join(tmpdir(), "detour-bench-"));

async function timed(name: string, world: string, run: (desk: Desk) => Promise<string>) {
  const out = join(folder, name);
  await evaluate({ world, agent: { run }, runs: 1, limits: { turns: 200 }, out });
  const before = cpuSeconds();
  const { blindSpots } = await fuzz(out, { world, out: `${out}-fuzz`, threads: 1 });
  console.log(`${name}: ${(cpuSeconds() - before).toFixed(1)} s of CPU, ${blindSpots} blind spots`);
}

/** The rooms, with so many cases, each for a team of its own. */
function rooms(count: number): string {
  const world = parse(readFileSync(join(examples, "rooms.yaml"), "utf8"));
  const first = JSON.stringify(world.cases[0]);
  const cases = Array.from({ length: count }, (_, at) =>
    JSON.parse(first.replaceAll("design", `t${at}`)),
  );
  const python = { ...world.python, env: { PYTHONPATH: examples, PYTHONDONTWRITEBYTECODE: 1 } };
  const path = join(folder, `rooms-${count}.yaml`);
  writeFileSync(path, JSON.stringify({ ...world, python, cases }));
  return path;
}

/** It books a room and changes its mind, again and again. Every other call is a write. */
const dithering =
  (calls: number) =>
  async ({ call, query }: Desk) => {
    const team = /\w+(?= team)/.exec(query)?.[0] ?? "";
    const writes = calls / 2;
    for (let left = writes; left > 0; left--) {
      await call("list_rooms");
      if (left % 2 === 1) await call("book_room", { room: "Aspen", team });
      else await call("release_room", { room: "Aspen" });
    }
    return "Done.";
  };

async function tenNotes({ call }: Desk) {
  const note = (text: string) => ({ observations: [{ entityName: "Ann", contents: [text] }] });
  const job = (from: string) => ({ relations: [{ from, to: "Acme", relationType: "works at" }] });
  await call("read_graph");
  await call("search_nodes", { query: "Ann" });
  await call("open_nodes", { names: ["Acme"] });
  await call("create_entities", {
    entities: [{ name: "Bo", entityType: "person", observations: [] }],
  });
  await call("create_relations", job("Bo"));
  await call("search_nodes", { query: "Bo" });
  await call("add_observations", note("knows Bo"));
  await call("open_nodes", { names: ["Ann"] });
  await call("add_observations", note("starts in May"));
  await call("create_relations", job("Ann"));
  return "Done.";
}

await timed("Python, one case", rooms(1), dithering(10));
await timed("Python, ten cases", rooms(10), dithering(10));
await timed("Python, 100 calls", rooms(1), dithering(100));
await timed("stdio, one case", join(examples, "memory.yaml"), tenNotes);
rmSync(folder, { recursive: true });
