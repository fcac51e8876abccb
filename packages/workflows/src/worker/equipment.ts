import { digest, InputError, isJsonObject } from "@detour/core";
import { isHome, keyVariableOf, LOOPBACK, vendorOf } from "@detour/models";
import {
  type AgentSpec,
  openTools,
  type RunSetup,
  type TaskCode,
  type ToolOptions,
  toolIdentity,
} from "@detour/rollout";
import { z } from "zod";
import { importOwn, loadOwnWorld, loadWorld } from "../domain-registry.ts";
import { resolveAgent } from "../evaluate/resolve-agent.ts";
import { sourceDigest } from "../source-digest.ts";

export interface EquipmentOptions extends ToolOptions {
  /** A `redis://` or `rediss://` URL. */
  redis: string;
  /** Modules of the agents that runs may ask for. */
  agents?: readonly string[];
  domainModules?: readonly string[];
  /** The file of a world that runs may ask for. */
  world?: string;
  /** The environment variables whose keys a run may send to a server of its choice. */
  keyVariables?: readonly string[];
}

const lacks = (thing: string, flag: string) =>
  new InputError(`It lacks ${thing}, or has another version. Start it with ${flag}.`);

const serverSchema = z.object({
  baseUrl: z.string(),
  apiKeyEnv: z.string().optional(),
  api: z.string().optional(),
  model: z.string().optional(),
});

/** Every variable whose key a run's settings would send away from its own server, in any role. */
function keyVariablesIn(value: unknown): string[] {
  if (!isJsonObject(value)) return [];
  const inner = Object.values(value).flatMap(keyVariablesIn);
  const server = serverSchema.safeParse(value).data;
  // Only a model's server gets a key that the settings do not name.
  if (!server || !(server.model || server.apiKeyEnv)) return inner;
  const name = keyVariableOf(server);
  const isSent = server.apiKeyEnv !== undefined || Boolean(process.env[name]);
  const isUsual = name === `${vendorOf(server)}_API_KEY`;
  const isLocal =
    name === "OPENAI_API_KEY" && LOOPBACK.test(URL.parse(server.baseUrl)?.hostname ?? "");
  const staysHome = isUsual && (isLocal || isHome(server.baseUrl, vendorOf(server)));
  return isSent && !staysHome ? [name, ...inner] : inner;
}

/**
 * The user's code that a worker was started with. A run picks from it by digest, so that nothing
 * in Redis can make a worker load a file, start a command or read just any variable.
 */
export async function loadEquipment(options: EquipmentOptions) {
  const agents = new Map<string, AgentSpec>();
  for (const path of options.agents ?? []) {
    const own = await resolveAgent(path);
    if (own.kind !== "own")
      throw new InputError(`--agent ${path}: a worker needs only agents that are modules.`);
    agents.set(own.source, own);
  }
  const modules = new Map<string, Awaited<ReturnType<typeof importOwn>>>();
  for (const path of options.domainModules ?? []) {
    const own = await importOwn([path]);
    modules.set(sourceDigest(path), own);
  }
  const served =
    options.world === undefined ? undefined : await loadOwnWorld({ world: options.world });
  const tools = options.tools === undefined ? undefined : await openSharedTools(options);

  /** Refuses settings that name a variable which this worker may not send. */
  function checkKeys(settings: unknown): void {
    for (const name of keyVariablesIn(settings)) {
      if (options.keyVariables?.includes(name)) continue;
      throw new InputError(`It may not send ${name}. Start it with --api-key-env ${name}.`);
    }
  }

  function worldFor({
    modules: asked,
    world,
  }: Pick<RunSetup, "modules" | "world">): Promise<TaskCode> {
    if (world !== undefined && served?.file?.source !== world)
      throw lacks("the run's world", "--world and a copy of its files");
    const worlds = world !== undefined && served?.own ? [served.own.domain] : [];
    const own = asked.map(({ path, source }) => {
      const found = modules.get(source);
      if (found) return found;
      throw lacks(`the domains of ${path}`, "--domain-module and a copy of that module");
    });
    return loadWorld({
      domains: [...new Set(own.flatMap(({ domains }) => domains)), ...worlds],
      kinds: [...new Set(own.flatMap(({ kinds }) => kinds))],
    });
  }

  /** What a run needs, or an error that says what is missing. */
  async function pickFor(setup: RunSetup): Promise<{ world: TaskCode; agent: AgentSpec }> {
    checkKeys(setup);
    const asked = setup.agent;
    const agent = asked.kind === "own" ? agents.get(asked.source) : asked;
    if (!agent)
      throw lacks(
        `the agent ${"path" in asked && asked.path}`,
        "--agent and a copy of that module",
      );
    const world = await worldFor(setup);
    if (setup.tools === undefined) return { world, agent };
    if (tools?.identity !== setup.tools) throw lacks("the run's tool settings", "--tools");
    return { world: { ...world, domains: [tools.domain, ...world.domains] }, agent };
  }
  return {
    pickFor,
    worldFor,
    checkKeys,
    close: async () => void (await Promise.all([tools?.close(), served?.file?.close()])),
  };
}

export type Equipment = Awaited<ReturnType<typeof loadEquipment>>;

/** Tools whose cache and rate limits are shared by every worker on the Redis. */
async function openSharedTools({ tools = {}, redis }: EquipmentOptions) {
  const identity = digest(await toolIdentity(tools));
  const { domain, close } = await openTools({ tools, redis });
  return { domain, identity, close };
}
