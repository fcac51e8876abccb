import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError, keepSecret, keepSecretsIn, packagePath } from "@detour/core";
import { variablesAndWords } from "@detour/host";
import type { Tokens } from "../openapi/credentials.ts";
import { readOperations } from "../openapi/read-operations.ts";
import { isAddress } from "../openapi/spec.ts";
import type { Server } from "../systems/server.ts";
import { readMcpServers } from "./read-mcp-servers.ts";
import { expanded, variable } from "./variables.ts";
import { KINDS, type Kinds, type WorldSettings } from "./world-schema.ts";

/** The servers that a world names, in whichever of its ways, as one list. */
export async function serversOf(settings: WorldSettings, folder: string): Promise<Server[]> {
  const { name, mcpServers } = settings;
  const own = KINDS.filter((kind) => settings[kind]);
  const named: [string, Kinds][] = [
    ...own.map((kind): [string, Kinds] => [
      own.length > 1 ? kind : name,
      { [kind]: settings[kind] },
    ]),
    ...Object.entries(settings.servers ?? {}),
  ];
  const servers = [
    ...(await Promise.all(named.map(([name, kinds]) => serverOf(name, kinds, folder)))),
    ...(mcpServers ? await readMcpServers(mcpServers, folder) : []),
  ];
  for (const [at, { name, env, headers, url = "", words = [], folder }] of servers.entries()) {
    if (servers.findIndex((other) => other.name === name) < at)
      throw new InputError(`two servers are named ${name}. Rename one.`);
    if (!existsSync(folder))
      throw new InputError(`${name}: there is no folder ${folder} to start it in.`);
    for (const [key, value] of Object.entries({ ...env, ...headers })) keepSecretsIn(key, value);
    keepSecretsIn(name, [url, ...words].join(" "));
    const broken = Object.entries(headers).find((pair) => !/^[\w-]+,[\t -~]*$/.test(String(pair)));
    if (broken)
      throw new InputError(`${name}: the header ${broken[0]} must be one line of plain ASCII.`);
  }
  return servers;
}

function secret(name: string): string {
  // A key that was read from a file often ends with its line.
  const value = variable(name).trim();
  keepSecret(name, value);
  return value;
}

async function serverOf(name: string, kinds: Kinds, folder: string): Promise<Server> {
  const { mcp, openapi, python, javascript } = kinds;
  const { url, start, tokenEnv, headers: written = {} } = mcp ?? openapi ?? {};
  if (Boolean(start) !== /:\$\{port\}/.test(url ?? ""))
    throw new InputError(`start and a url with :\${port} go together. Give both or neither.`);

  const started = start && variablesAndWords(start);
  const env: Record<string, string> = {};
  for (const entry of (mcp ?? openapi ?? python ?? javascript)?.env ?? [])
    Object.assign(env, typeof entry === "string" ? { [entry]: variable(entry) } : entry);
  Object.assign(env, started?.variables);
  const headers = Object.fromEntries(
    Object.entries(written).map(([key, value]) => [key, expanded(value, `headers: ${key}`)]),
  );
  const server = { name, folder, env, url, headers, mayBeLive: url !== undefined && !start };

  if (python) {
    const host = packagePath("packages", "environments", "assets", "python_world.py");
    const code = [python.command, ...(/^.*\.py(?=:|$)/.exec(python.object) ?? [])];
    return { ...server, words: [python.command, host, python.object], code };
  }
  if (javascript) {
    const { command = [process.execPath], module, export: exported = "" } = javascript;
    const host = packagePath("dist", "workers", "javascript-world.js");
    return { ...server, words: [...command, host, module, exported], code: [module] };
  }
  const words = mcp?.command ? [mcp.command, ...mcp.args] : started?.words;
  if (!openapi) {
    if (mcp?.tokenEnv) headers.authorization = `Bearer ${secret(mcp.tokenEnv)}`;
    return { ...server, words, code: words };
  }
  const tokens: Tokens | undefined =
    typeof tokenEnv === "object"
      ? Object.fromEntries(Object.entries(tokenEnv).map(([scheme, key]) => [scheme, secret(key)]))
      : tokenEnv && secret(tokenEnv);
  const spec = isAddress(openapi.spec) ? undefined : resolve(folder, openapi.spec);
  const api = await readOperations(spec ?? openapi.spec, { tokens, headers: Object.keys(headers) });
  return { ...server, words, code: words, api, spec };
}
