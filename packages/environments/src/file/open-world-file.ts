import { dirname, resolve } from "node:path";
import {
  type Call,
  type Case,
  type Domain,
  type Ending,
  Evaluator,
  ExpressionError,
  functionKey,
  InputError,
  type JsonObject,
  kindOfCall,
  type Rivals,
  readYaml,
} from "@detour/core";
import { foreignInput } from "@detour/host";
import { taskOfCase } from "../cases/task-of-case.ts";
import { worldDomain } from "../replay/world-domain.ts";
import { Instances } from "../systems/instances.ts";
import { SCRATCH } from "../systems/scratch.ts";
import type { ServedTool } from "../systems/system.ts";
import { listTools } from "./list-tools.ts";
import { schemaFaults } from "./schema-faults.ts";
import { isShared, type WorldSettings, worldSchema } from "./world-schema.ts";

const BUILT_IN_TOOLS = ["ask_user", "report_infeasible"];

/** A world whose file has been checked against its server. `close` ends what is left. */
export interface WorldFile {
  settings: WorldSettings;
  /** The hidden ones too. */
  tools: ReadonlyMap<string, ServedTool>;
  domain: Domain;
  cases: Case[];
  /** A case with no set-up and no checks, for a conversation that none of the cases fits. */
  caseFor(id: string, query: string): Case;
  close(): Promise<void>;
}

type Importer = (path: string) => Promise<Record<string, unknown>>;

/** Reads a world, and starts its server once to learn its tools. */
export async function openWorldFile(file: string, importModule: Importer): Promise<WorldFile> {
  const settings = await readYaml(file, worldSchema, "detect");
  checkSettings(settings, file);
  const { name, instructions, reads, hidden, rivals = [], reset, state } = settings;
  const folder = dirname(resolve(file));
  const functions = await importChecks(settings, (path) => importModule(resolve(folder, path)));
  const { server, tools } = await listTools({ ...settings, folder }, file);

  const find = (tool: string, key: string): ServedTool => {
    const found = tools.get(tool);
    if (found) return found;
    const known = [...tools.keys()].join(", ");
    throw new InputError(`${file}: ${key}: the server has no tool ${tool}. It has: ${known}.`);
  };
  const conditions = new Map<string, (args: JsonObject) => boolean>();
  for (const read of reads) {
    if (typeof read === "string") find(read, "reads").isRead = true;
    else {
      find(read.tool, "reads").isRead = false;
      conditions.set(read.tool, (args) => meets(read.when, args));
    }
  }
  for (const tool of hidden) find(tool, "hidden");
  for (const rival of rivals) find(typeof rival === "string" ? rival : rival.tool, "rivals");
  const served = Object.fromEntries(
    [...tools].map(([tool, { name, isRead }]) => [
      tool,
      { name, kind: isRead ? "read" : "write", onlyReads: conditions.get(tool) } as const,
    ]),
  );
  const states = [state, ...settings.cases.map((one) => one.state ?? {})];
  for (const read of states.flatMap((one) => Object.values(one))) {
    if (find(read.tool, "state") && kindOfCall(served, read) === "read") continue;
    throw new InputError(
      `${file}: state: ${read.tool} may write. If it does not, list it under reads.`,
    );
  }

  const offered = [...tools]
    .filter(([tool]) => !hidden.includes(tool))
    .map(([tool, { description, schema, isRead }]) => {
      if (BUILT_IN_TOOLS.includes(tool)) {
        throw new InputError(
          `${file}: Detour has a tool ${tool} of its own. List it under hidden.`,
        );
      }
      const [fault] = schemaFaults(schema);
      if (fault) {
        throw new InputError(
          `${file}: the schema of ${tool} cannot be used, as ${fault}. Mend it, or list the tool under hidden.`,
        );
      }
      const kind = isRead ? "read" : "write";
      return [
        tool,
        { kind, description, input: foreignInput(schema), onlyReads: conditions.get(tool) },
      ] as const;
    });
  const resets = reset?.map(({ tool, args }) => ({ tool: find(tool, "reset").name, args }));
  const instances = new Instances(server, resets, isShared(settings));
  const domain = worldDomain(
    {
      name,
      instructions,
      functions,
      tools: Object.fromEntries(offered),
      rivals: rivalsOf(settings, tools, file),
    },
    { tools: served, instances },
  );
  const place = { state, domain, file, served: [...tools.keys()] };
  return {
    settings,
    tools,
    domain,
    cases: settings.cases.map((written) => taskOfCase(written, place)),
    caseFor: (id, query) => taskOfCase({ id, query, setup: [], changes: [], expect: [] }, place),
    close: () => instances.close(),
  };
}

/** A call whose arguments are not what the condition expects may write. */
function meets(condition: string, args: JsonObject): boolean {
  try {
    return new Evaluator({ args }).holds(condition);
  } catch (error) {
    if (error instanceof ExpressionError) return false;
    throw error;
  }
}

function rivalsOf(settings: WorldSettings, tools: WorldFile["tools"], file: string): Rivals {
  const { rivals, reset = [], cases, state, hidden, testSystem } = settings;
  const named = rivals?.map((rival) => (typeof rival === "string" ? rival : rival.tool));
  // A reset is no one's everyday work.
  const isRival = ([name, { isRead }]: [string, ServedTool]) =>
    named?.includes(name) ?? (!isRead && !reset.some(({ tool }) => tool === name));
  const written: Call[] = [
    ...(rivals ?? []).filter((rival) => typeof rival !== "string"),
    ...cases.flatMap(({ changes, setup }) => [...changes.flatMap(({ calls }) => calls), ...setup]),
    ...Object.values(state).filter(({ tool }) => !hidden.includes(tool)),
  ];
  const texts = written.map(({ tool, args }) =>
    JSON.stringify({ tool, args }).replaceAll(/\$\{scratch\}/g, SCRATCH),
  );
  const refusal =
    `${file}: this makes writes of Detour's own choosing, and Detour did not start the server. ` +
    "If it is a test system, say so with testSystem: true.";
  return {
    tools: Object.fromEntries(
      [...tools]
        .filter(isRival)
        .map(([name, { schema, description }]) => [name, { ...schema, description }]),
    ),
    calls: [...new Set(texts)]
      .filter((text) => !/"\$\{/.test(text))
      .map((text) => JSON.parse(text)),
    refusal: isShared(settings) && !testSystem ? refusal : undefined,
  };
}

function checkSettings(settings: WorldSettings, file: string): void {
  const { mcp, openapi, reset, cases } = settings;
  if (isShared(settings) && !reset) {
    throw new InputError(
      `${file}: all episodes share this server, so it needs reset calls. Or give start, and ` +
        "each gets a server of its own.",
    );
  }
  const { start, url = "" } = mcp ?? openapi ?? {};
  if (Boolean(start) !== /:\$\{port\}/.test(url)) {
    throw new InputError(
      `${file}: start and a url with :\${port} go together. Give both or neither.`,
    );
  }
  const twice = cases.find(({ id }, at) => cases.findIndex((other) => other.id === id) < at);
  if (twice) throw new InputError(`${file}: two cases have the id ${twice.id}.`);
}

async function importChecks({ cases }: WorldSettings, load: Importer) {
  const functions = new Map<string, (ending: Ending) => unknown>();
  for (const { module, export: name } of cases.flatMap(({ expect }) => expect)) {
    if (module === undefined) continue;
    const check = (await load(module))[name];
    if (typeof check !== "function")
      throw new InputError(`${module}: exports no function ${name}.`);
    functions.set(functionKey({ module, export: name }), (ending) => check(ending));
  }
  return functions;
}
