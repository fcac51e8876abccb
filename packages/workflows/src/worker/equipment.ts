import { type Domain, digest, InputError, isJsonObject } from "@detour/core";
import { importDomains, withBuiltInDomains } from "../domain-registry.ts";
import { resolveAgent } from "../evaluate/resolve-agent.ts";
import { sourceDigest } from "../evaluate/source-digest.ts";
import { openTools, type ToolOptions, toolIdentity } from "../serve/open-tools.ts";
import type { RunSetup } from "./run-setup.ts";

export interface EquipmentOptions extends ToolOptions {
  /** A `redis://` or `rediss://` URL. */
  redis: string;
  /** Modules of the agents that runs may ask for. */
  agents?: readonly string[];
  domainModules?: readonly string[];
  /** The environment variables, beside `OPENAI_API_KEY`, that a run may name as holding a key. */
  keyVariables?: readonly string[];
}

/** Every `apiKeyEnv` of a plan, whichever role it is for. */
function keyVariablesIn(value: unknown): unknown[] {
  if (!isJsonObject(value)) return [];
  return [value.apiKeyEnv ?? [], ...Object.values(value).map(keyVariablesIn)].flat();
}

/**
 * The user's code that a worker was started with. A run picks from it by digest, so that nothing
 * in Redis can make a worker load a file, start a command or read just any variable.
 */
export async function loadEquipment(options: EquipmentOptions) {
  const agents = new Map<string | undefined, unknown>();
  for (const path of options.agents ?? []) {
    const { own } = await resolveAgent(path);
    if (!own) throw new InputError(`--agent ${path}: a worker needs only agents that are modules.`);
    agents.set(own.source, own.code);
  }
  const modules = new Map<string, Domain[]>();
  for (const path of options.domainModules ?? []) {
    const domains = await importDomains([path]);
    modules.set(sourceDigest(path), domains);
  }
  const tools = options.tools === undefined ? undefined : await openSharedTools(options);

  /** Refuses settings that name a variable which this worker may not send. */
  function checkKeys(settings: unknown): void {
    const allowed = ["OPENAI_API_KEY", ...(options.keyVariables ?? [])];
    for (const name of keyVariablesIn(settings).map(String)) {
      if (allowed.includes(name)) continue;
      throw new InputError(`It may not send ${name}. Start it with --api-key-env ${name}.`);
    }
  }

  /** What a run needs, or an error that says what is missing. */
  function pickFor(setup: RunSetup): { domains: Domain[]; ownAgent: unknown } {
    const lacks = (thing: string, flag: string) =>
      new InputError(`It lacks ${thing}, or has another version. Start it with ${flag}.`);
    checkKeys(setup.plan);
    const { agent } = setup.plan;
    if (agent.kind === "own" && !agents.has(setup.agentSource)) {
      throw lacks(`the agent ${agent.path}`, "--agent and a copy of that module");
    }
    const own = setup.domainModules.flatMap(({ path, source }) => {
      const found = modules.get(source);
      if (found) return found;
      throw lacks(`the domains of ${path}`, "--domain-module and a copy of that module");
    });
    const domains = withBuiltInDomains([...new Set(own)]);
    if (setup.tools !== undefined) {
      if (tools?.identity !== setup.tools) throw lacks("the run's tool settings", "--tools");
      domains.unshift(tools.domain);
    }
    return { domains, ownAgent: agents.get(setup.agentSource) };
  }
  return { pickFor, checkKeys, close: async () => tools?.close() };
}

export type Equipment = Awaited<ReturnType<typeof loadEquipment>>;

/** Tools whose cache and rate limits are shared by every worker on the Redis. */
async function openSharedTools({ tools = {}, redis }: EquipmentOptions) {
  const identity = digest(await toolIdentity(tools));
  const { domain, close } = await openTools({ tools, redis });
  return { domain, identity, close };
}
