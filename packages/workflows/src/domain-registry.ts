import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Domain, InputError, messageOf } from "@detour/core";
import { arenaDomains, travelMicro } from "@detour/domains";
import { domainFiles, loadDomainFolders } from "@detour/synthesis";
import { atlas } from "@detour/tools";

export const builtInDomains: readonly Domain[] = [...arenaDomains, travelMicro, atlas];

function isDomain(value: unknown): value is Domain {
  return typeof value === "object" && value !== null && "open" in value && "scenarios" in value;
}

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

/** Every domain that the given modules export, or that the given folders hold. */
export async function importDomains(paths: readonly string[] = []): Promise<Domain[]> {
  const domains = new Set<Domain>();
  for (const path of paths) {
    const exported = domainFiles(path)
      ? await loadDomainFolders(path)
      : Object.values(await importModule(path))
          .flat()
          .filter(isDomain);
    if (exported.length === 0) {
      throw new InputError(`${path}: exports no domain. Export what defineDomain gives.`);
    }
    for (const domain of exported) domains.add(domain);
  }
  return [...domains];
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
