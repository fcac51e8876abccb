import { existsSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import {
  type BaseTask,
  type Domain,
  digest,
  InputError,
  messageOf,
  type Progress,
} from "@detour/core";
import { builtInDomains } from "@detour/domains";
import { openWorldFile, type WorldFile } from "@detour/environments";
import { type TaskKind, withBuiltInKinds } from "@detour/evaluator";
import { loadAnySuite, suiteOf, type TaskCode } from "@detour/rollout";
import { domainFiles, loadDomainFolders } from "@detour/synthesis";
import { folderDigest, programDigests, sourceDigest } from "./source-digest.ts";

const has = (value: unknown, ...keys: string[]) =>
  typeof value === "object" && value !== null && keys.every((key) => key in value);
const isDomain = (value: unknown): value is Domain => has(value, "open", "scenarios");
const isKind = (value: unknown): value is TaskKind => has(value, "schema", "start", "grade");

/** The exports of a user's own module. */
export async function importModule(path: string): Promise<Record<string, unknown>> {
  if (!existsSync(path)) throw new InputError(`${path}: no such file.`);
  const url = pathToFileURL(resolve(path)).href;
  try {
    return await import(url);
  } catch (error) {
    const hint = /\.[cm]?ts$/.test(path) ? " For TypeScript, set NODE_OPTIONS='--import tsx'." : "";
    throw new InputError(`${path}: cannot be loaded (${messageOf(error)}).${hint}`, {
      cause: error,
    });
  }
}

/** The domains and kinds that the given modules export, or that the given folders hold. */
export async function importOwn(paths: readonly string[]) {
  const all = new Set<unknown>();
  for (const path of paths) {
    const exported = domainFiles(path)
      ? await loadDomainFolders(path)
      : Object.values(await importModule(path)).flat();
    if (!exported.some((value) => isDomain(value) || isKind(value))) {
      throw new InputError(`${path}: exports no domain. Export what defineDomain gives.`);
    }
    for (const value of exported) all.add(value);
  }
  return { domains: [...all].filter(isDomain), kinds: [...all].filter(isKind) };
}

/** Every domain that the given modules export, or that the given folders hold. */
export async function importDomains(paths: readonly string[] = []): Promise<Domain[]> {
  return (await importOwn(paths)).domains;
}

/** A user's own code, beside what comes with Detour. */
export interface OwnCode {
  /** Your own domains, beside the built-in ones. */
  domains?: readonly Domain[];
  /** Your own kinds of task. */
  kinds?: readonly TaskKind[];
  /** Modules that export more of either. */
  domainModules?: readonly string[];
}

export interface OwnWorld {
  /** A YAML file that names your own tools and test cases. It starts the programs that it names. */
  world?: string;
}

/** As `loadWorld`, with the world of a file too, if one is named. */
export async function loadOwnWorld(
  options: OwnCode & OwnWorld & { progress?: Progress },
): Promise<TaskCode & { own?: WorldFile }> {
  const { world: path } = options;
  if (path === undefined) return loadWorld(options);
  const sources: string[] = [];
  const own = await openWorldFile(path, async (module) => {
    const exported = await importModule(module);
    sources.push(sourceDigest(module));
    return exported;
  });
  for (const warning of own.warnings) options.progress?.warn(warning);
  const world = await loadWorld(options);
  const mine = world.domains.filter((domain) => !builtInDomains.includes(domain));
  const { cases: _cases, rivals: _rivals, testSystem: _isTest, ...server } = own.settings;
  const source = digest([server, sources, serverDigests(own, dirname(path))]);
  const file = { source, isShared: own.domain.isShared, close: own.close };
  return { ...world, domains: withBuiltInDomains([...mine, own.domain]), file, own };
}

/** The tasks that a command names: a suite, a file, or by default a world's cases or the newest suite. */
export async function suiteIn(
  world: TaskCode & { own?: WorldFile },
  given?: string | readonly BaseTask[],
) {
  if (typeof given === "object") return suiteOf(given, world);
  if (given !== undefined || !world.own) return loadAnySuite(given, world);
  const { cases, domain } = world.own;
  if (cases.length === 0)
    throw new InputError(`The world ${domain.name} has no case. Add one under cases.`);
  return { ...(await suiteOf(cases, world)), name: domain.name };
}

/** All that can be seen of a world's servers: their tools, first data and, if they are started, code. */
function serverDigests({ settings, tools, servers, domain }: WorldFile, folder: string): string[] {
  const { copy, instructions } = settings;
  return [
    digest([...tools].map(([name, { description, schema }]) => [name, description, schema])),
    ...(copy ? [folderDigest(resolve(folder, copy))] : []),
    ...servers.flatMap(({ spec, code, env, folder }) => {
      const searched = env.PYTHONPATH?.split(":").map((it) =>
        relative(folder, resolve(folder, it)),
      );
      return [
        ...(spec ? [sourceDigest(spec)] : []),
        ...(code ? programDigests([...code, ...(searched ?? [])], folder) : []),
      ];
    }),
    ...(domain.instructions === instructions ? [] : [digest(domain.instructions ?? "")]),
  ];
}

/** All the domains and kinds of task that a command may meet. */
export async function loadWorld({
  domains = [],
  kinds = [],
  domainModules = [],
}: OwnCode): Promise<TaskCode> {
  const imported = await importOwn(domainModules);
  return {
    domains: withBuiltInDomains([...domains, ...imported.domains]),
    kinds: withBuiltInKinds([...kinds, ...imported.kinds]),
    modules: domainModules.map((path) => ({ path, source: sourceDigest(path) })),
    hasObjects: domains.length + kinds.length > 0,
  };
}

/** A user's domains, then the built-in ones. A user's takes the place of its namesake. */
export function withBuiltInDomains(own: readonly Domain[] = []): Domain[] {
  const twice = own.find((domain) =>
    own.some((other) => other !== domain && other.name === domain.name),
  );
  if (twice) throw new InputError(`Two domains are named ${twice.name}.`);
  return [
    ...own,
    ...builtInDomains.filter(({ name }) => !own.some((other) => other.name === name)),
  ];
}
