import { InputError, keepSecret } from "@detour/core";
import { z } from "zod";

export const schemeSchema = z.object({
  type: z.string(),
  scheme: z.string().optional(),
  in: z.string().optional(),
  name: z.string().optional(),
});
type Scheme = z.infer<typeof schemeSchema>;

/** The ways in which an operation may be let in. Each is some schemes, by name, that go together. */
export type Security = Record<string, Scheme>[];

export interface Credential {
  in: string;
  name: string;
  value: string;
}

/** One secret, or one for each scheme of the spec. */
export type Tokens = string | Record<string, string>;

const isBasic = ({ type, scheme = type }: Scheme) => scheme.toLowerCase() === "basic";

const isUnsupported = ({ type, scheme = "" }: Scheme) =>
  type === "mutualTLS" || scheme.toLowerCase() === "digest";

/** `user:password` is for basic auth. Any other secret goes where it is least likely to be logged. */
function rankOf(scheme: Scheme, token: string): number {
  if (isBasic(scheme)) return token.includes(":") ? 0 : 9;
  if (scheme.type !== "apiKey") return 1;
  return scheme.name?.toLowerCase() === "authorization"
    ? 2
    : 3 + ["header", "cookie", "query"].indexOf(scheme.in ?? "");
}

function credentialOf(scheme: Scheme, token: string): Credential {
  if (scheme.type === "apiKey")
    return { in: scheme.in ?? "header", name: scheme.name ?? "", value: token };
  const header = { in: "header", name: "authorization" };
  if (!isBasic(scheme)) {
    const word = scheme.scheme?.replace(/^bearer$/i, "Bearer") ?? "Bearer";
    return { ...header, value: `${word} ${token}` };
  }
  const pair = Buffer.from(token.includes(":") ? token : `${token}:`).toString("base64");
  keepSecret("basic-auth", pair);
  keepSecret("password", token.replace(/^[^:]*:/, ""));
  return { ...header, value: `Basic ${pair}` };
}

/** What to send for an operation, of the secrets that a world gives. */
export function credentialsOf(security: Security, tokens: Tokens | undefined): Credential[] {
  const ways = security.map((way) => Object.entries(way)).filter((way) => way.length > 0);
  if (tokens === undefined || ways.length === 0) return [];
  const usable = ways.filter((way) => !way.some(([, scheme]) => isUnsupported(scheme)));
  const [chosen] =
    typeof tokens === "string"
      ? usable
          .flatMap((way) => (way.length === 1 ? way : []))
          .sort(([, a], [, b]) => rankOf(a, tokens) - rankOf(b, tokens))
          .map(([, scheme]) => [credentialOf(scheme, tokens)])
      : usable
          .filter((way) => way.every(([name]) => name in tokens))
          .sort((a, b) => b.length - a.length)
          .map((way) => way.map(([name, scheme]) => credentialOf(scheme, tokens[name] ?? "")));
  if (chosen || ways.length < security.length) return chosen ?? [];
  const asked = ways.map((way) => way.map(([name]) => name).join(" and ")).join(", or ");
  throw new InputError(
    usable.length > 0
      ? `it asks for ${asked}. Write tokenEnv as { SCHEME: VARIABLE }`
      : `it asks for ${asked}, and Detour has no digest or certificate authentication`,
  );
}
