import { dirname, resolve } from "node:path";
import {
  type Case,
  type Domain,
  type Ending,
  Evaluator,
  ExpressionError,
  functionKey,
  InputError,
  type JsonObject,
  kindOfCall,
  readYaml,
} from "@detour/core";
import { foreignInput } from "@detour/host";
import { taskOfCase } from "../cases/task-of-case.ts";
import { worldDomain } from "../replay/world-domain.ts";
import { Instances } from "../systems/instances.ts";
import type { Server } from "../systems/server.ts";
import { chosenOf, isLike, toolNamed } from "./choose-tools.ts";
import { listTools, MAX_TOOLS, notesOn, type WorldTool } from "./list-tools.ts";
import { rivalsOf } from "./rivals-of.ts";
import { schemaFaults } from "./schema-faults.ts";
import { type WorldSettings, worldSchema } from "./world-schema.ts";

const BUILT_IN_TOOLS = ["ask_user", "report_infeasible"];

/** A world whose file has been checked against its server. `close` ends what is left. */
export interface WorldFile {
  settings: WorldSettings;
  /** The hidden ones too. */
  tools: ReadonlyMap<string, WorldTool>;
  servers: Server[];
  /** What its user should know, such as which operations cannot be offered. */
  warnings: string[];
  domain: Domain;
  cases: Case[];
  /** A case with no set-up and no checks, for a conversation that none of the cases fits. */
  caseFor(id: string, turns: string[]): Case;
  close(): Promise<void>;
}

type Importer = (path: string) => Promise<Record<string, unknown>>;

/** Reads a world, and starts its server once to learn its tools. */
export async function openWorldFile(file: string, importModule: Importer): Promise<WorldFile> {
  const settings = await readYaml(file, worldSchema, "detect");
  const { cases } = settings;
  const twice = cases.find(({ id }, at) => cases.findIndex((other) => other.id === id) < at);
  if (twice) throw new InputError(`${file}: two cases have the id ${twice.id}.`);
  const { name, reads, hidden, rivals = [], reset, state } = settings;
  const folder = dirname(resolve(file));
  const functions = await importChecks(settings, (path) => importModule(resolve(folder, path)));
  const listing = await listTools(settings, folder, file);
  const { installation, tools, leftOut, instructions } = listing;
  const { servers } = installation;
  const shared = servers.find(({ words }) => !words);
  if (shared && !reset) {
    throw new InputError(
      `${file}: all episodes share the server of ${shared.name}, so it needs reset calls. Or give ` +
        "start, and each gets a server of its own.",
    );
  }

  const find = (tool: string, key: string) => toolNamed(tool, listing, `${file}: ${key}`);
  const chosen = [...chosenOf(settings.tools ?? ["*"], listing, `${file}: tools`).keys()];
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
    [...tools].map(([tool, { server, name, isRead }]) => [
      tool,
      { server, name, kind: isRead ? "read" : "write", onlyReads: conditions.get(tool) } as const,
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
    .filter(([tool]) => chosen.includes(tool) && !hidden.includes(tool))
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
  if (offered.length > MAX_TOOLS && !settings.tools) {
    throw new InputError(
      `${file}: there are ${offered.length} tools to offer, and Detour adds 2, but model hosts ` +
        'take at most 128. List those that the agent needs under tools, or write tools: ["*"].',
    );
  }
  const isAsked = (tool: string) => settings.tools?.some((it) => isLike(tool, it)) ?? true;
  const warnings = notesOn(new Map([...leftOut].filter(([tool]) => isAsked(tool))));
  if (offered.length > MAX_TOOLS)
    warnings.push(
      `With Detour's 2, ${offered.length + 2} tools are offered. Most model hosts take 128.`,
    );
  const resets = reset?.map(({ tool, args }) => ({ ...find(tool, "reset"), args }));
  const instances = new Instances(installation, resets, shared !== undefined);
  const domain = worldDomain(
    {
      name,
      instructions: [...instructions, settings.instructions].filter(Boolean).join("\n\n"),
      functions,
      tools: Object.fromEntries(offered),
      rivals: rivalsOf(settings, { tools, servers, chosen }, file),
    },
    { tools: served, instances },
  );
  const place = { state, domain, file, served: [...tools.keys()] };
  return {
    settings,
    tools,
    servers,
    warnings: warnings.map((warning) => `${file}: ${warning}`),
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
