import { InputError, keepSecret } from "@detour/core";
import { HOSTS, hostAt } from "./known-hosts.ts";

/** Whose SDK a server is spoken to with. Its variables start with this. */
export type Vendor = "OPENAI" | "ANTHROPIC";

/** A model's server, as far as its key depends on it. */
export interface Server {
  baseUrl: string;
  apiKeyEnv?: string;
  api?: string;
}

export const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export const vendorOf = ({ api }: Server): Vendor => (api === "anthropic" ? "ANTHROPIC" : "OPENAI");
const originOf = (url = "") => (URL.canParse(url) ? new URL(url).origin : undefined);

/** Whether a server is the one that the vendor's variables are meant for. */
export function isHome(baseUrl: string, vendor: Vendor): boolean {
  const named = originOf(process.env[`${vendor}_BASE_URL`]);
  return originOf(baseUrl) === named || hostAt(baseUrl)?.keyEnv === `${vendor}_API_KEY`;
}

/** The variable that holds a server's key. */
export function keyVariableOf(server: Server): string {
  const own = hostAt(server.baseUrl)?.keyEnv;
  return server.apiKeyEnv ?? (own && process.env[own] ? own : `${vendorOf(server)}_API_KEY`);
}

/** The key in a variable. A local server needs none, so only one that was named must be there. */
export function readKey(name: string, isNamed: boolean): string | undefined {
  const key = process.env[name]?.trim();
  if (!key && isNamed) {
    throw new InputError("The environment variable named for the API key is not set.");
  }
  if (key && !/^[\x20-\x7e]+$/.test(key)) {
    throw new InputError(`${name} holds characters that no key has. Set it again.`);
  }
  if (key) keepSecret(name, key);
  return key || undefined;
}

/**
 * The key for one of a run's servers. One that the settings do not name goes to a single host: its
 * vendor's if the run uses that, or else the first that names it, that is remote, or that is there.
 */
export function keyFor(server: Server, peers: readonly Server[] = []): string | undefined {
  const name = keyVariableOf(server);
  const key = readKey(name, server.apiKeyEnv !== undefined);
  if (!key || server.apiKeyEnv || isHome(server.baseUrl, vendorOf(server))) return key;

  const host = hostAt(server.baseUrl);
  const issuer = HOSTS.find(({ keyStart }) => keyStart?.test(key));
  if (host && issuer && host !== issuer) return undefined;
  const claimants = [...peers, server].filter((peer) => keyVariableOf(peer) === name);
  const owner =
    claimants.find((peer) => isHome(peer.baseUrl, vendorOf(peer))) ??
    claimants.find(({ apiKeyEnv }) => apiKeyEnv) ??
    claimants.find(({ baseUrl }) => !LOOPBACK.test(new URL(baseUrl).hostname)) ??
    claimants[0];
  return originOf(owner?.baseUrl) === originOf(server.baseUrl) ? key : undefined;
}

/** Headers that cancel those which an SDK takes from the environment, for any server but its own. */
export function withoutEnvHeaders(baseUrl: string, vendor: Vendor): Record<string, null> {
  if (isHome(baseUrl, vendor)) return {};
  const lines = (process.env[`${vendor}_CUSTOM_HEADERS`] ?? "").split("\n");
  const custom = lines.flatMap((line) => /^([^:]+):/.exec(line)?.[1]?.trim() || []);
  const { OPENAI_ORG_ID: organization, OPENAI_PROJECT_ID: project } = process.env;
  const names =
    organization || project ? [...custom, "OpenAI-Organization", "OpenAI-Project"] : custom;
  return Object.fromEntries(names.map((name) => [name, null]));
}
