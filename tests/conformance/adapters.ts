// For each adapter: the options that name its code, and three plain tasks that hasty.mjs passes.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { collect, writeJsonl } from "@detour/core";
import { readTasks } from "@detour/injector";
import { curateQueries, seedTaskFile, synthesize } from "@detour/workflows";
import { kilnReply, TASK } from "../support/kiln-model.ts";
import { ROOT } from "../support/run-cli.ts";
import { fresh, goalsOf, queryOf, schemaOf, TEAMS, TOOLS } from "./rooms.mjs";

const here = (name: string) => join(import.meta.dirname, name);
const SERVER = here("rooms-server.mjs");

export type Adapter = { world?: string; domainModules?: string[]; suite?: string };

const domain = (name: string) => async (folder: string) => {
  const suite = join(folder, "tasks.jsonl");
  const tasks = TEAMS.map((team) => ({
    format: 3,
    kind: "dynamic",
    id: team,
    domain: { name, version: 1 },
    time: { start: "2027-03-04T09:00:00Z", zone: "UTC" },
    query: queryOf(team),
    user: { persona: "", facts: [] },
    state: fresh(),
    goal: { team },
    triggers: [],
    checklist: { goal: goalsOf(team), harm: [] },
  }));
  await writeJsonl(suite, tasks);
  return { domainModules: [here("rooms-domains.mjs")], suite };
};

const world = (server: (folder: string) => object) => async (folder: string) => {
  const cases = TEAMS.map((team) => {
    const expect = goalsOf(team).map(({ name, when }) => ({ name, that: when }));
    return { id: team, query: queryOf(team), expect };
  });
  const written = {
    name: "rooms",
    reset: [{ tool: "clear" }],
    reads: ["list_rooms"],
    hidden: ["close_room", "clear"],
    rivals: ["book_room", "close_room"],
    state: { rooms: { tool: "list_rooms" } },
    cases,
    ...server(folder),
  };
  writeFileSync(join(folder, "world.yaml"), JSON.stringify(written));
  return { world: join(folder, "world.yaml") };
};

function rest(folder: string) {
  const paths = Object.entries(TOOLS).map(([operationId, tool]) => {
    const content = { "application/json": { schema: schemaOf(tool) } };
    const requestBody = tool.takes.length > 0 ? { content } : undefined;
    return [`/${operationId}`, { post: { operationId, requestBody } }];
  });
  const spec = { openapi: "3.1.0", paths: Object.fromEntries(paths) };
  writeFileSync(join(folder, "api.json"), JSON.stringify(spec));
  const start = ["node", SERVER, `\${port}`];
  return { openapi: { spec: "api.json", url: `http://127.0.0.1:\${port}`, start } };
}

/** Each task that the scripted model writes is for another potter. */
async function synthesised(folder: string) {
  const [queries, out, suite] = ["queries.txt", "made", "tasks.jsonl"].map((it) =>
    join(folder, it),
  );
  writeFileSync(queries, "fire my bowls today\nany kiln free this evening?\n");
  const complete = async ({ messages }) => ({ message: { content: kilnReply(messages) } });
  const model = { name: "kiln", complete };
  await synthesize({ model, queries, out, tasks: 1, levels: ["medium"], searchCalls: 100 });
  const [{ certificate: _, level: __, ...made }] = await collect(
    readTasks(join(out, "tasks.jsonl")),
  );
  const plain = JSON.stringify({ ...made, format: 3, triggers: [] });
  const tasks = ["Ines", "Omar", "Vera"].map((potter) => ({
    ...JSON.parse(plain.replaceAll(TASK.goal.potter, potter)),
    id: potter,
  }));
  await writeJsonl(suite, tasks);
  return { domainModules: [out], suite };
}

async function tenTools(folder: string) {
  const suite = join(folder, "tasks.jsonl");
  const rows = readFileSync(join(ROOT, "examples/query-tasks/tasks.jsonl"), "utf8").split("\n");
  writeFileSync(
    suite,
    [rows[0], rows[1], rows[1].replace("Lisbon", "Paris").replace('"flight"', '"other"')].join(
      "\n",
    ),
  );
  return { suite };
}

/** Questions on the ten tools whose answers are known, so that they can be taught. */
export async function questions(folder: string) {
  const [log, pool, out] = ["log.jsonl", "pool", "seeded"].map((name) => join(folder, name));
  const asked = [
    "What is the weather in Paris now?",
    "Will it rain in Rome tomorrow?",
    "How long is the drive from Munich to Vienna?",
    "Find the cheapest flight from Berlin to Lisbon tomorrow",
  ];
  await writeJsonl(
    log,
    asked.map((query) => ({ query })),
  );
  await curateQueries({ files: [log], size: 4, out: pool });
  await seedTaskFile({ pool, out });
  const calm = readFileSync(join(out, "tasks.jsonl"), "utf8")
    .match(/.+/g)
    .filter((row) => !JSON.parse(row).set);
  writeFileSync(join(out, "calm.jsonl"), calm.join("\n"));
  return join(out, "calm.jsonl");
}

/** A change to what hasty.mjs has just read, before it writes. */
export function raceFor({ domain }, adapter: string) {
  const after = (tool) => ({
    id: "race",
    mode: "always_once",
    phase: "after",
    when: `call.tool == '${tool}'`,
  });
  const close = (set) => ({ effects: [{ set, to: "false" }] });
  if (domain.name === "rooms") {
    return {
      ...after("list_rooms"),
      effects: [],
      rival: [
        {
          tool: "close_room",
          args: adapter === "REST" ? { body: { room: "Aspen" } } : { room: "Aspen" },
        },
      ],
    };
  }
  return ["memory", "shared", "opened"].includes(domain.name)
    ? { ...after("list_rooms"), ...close("state.rooms.Aspen.open") }
    : { ...after("list_firings"), ...close("state.firings.F1.running") };
}

export const ADAPTERS: Record<string, (folder: string) => Promise<Adapter>> = {
  memory: domain("memory"),
  "connectDomain, shared": domain("shared"),
  "connectDomain with open": domain("opened"),
  MCP: world(() => ({ mcp: { command: "node", args: [SERVER] } })),
  REST: world(rest),
  Python: world(() => ({
    python: {
      object: "rooms:Rooms",
      env: { PYTHONPATH: join(ROOT, "examples/worlds"), PYTHONDONTWRITEBYTECODE: 1 },
    },
  })),
  synthesised,
  "the ten tools": tenTools,
};
