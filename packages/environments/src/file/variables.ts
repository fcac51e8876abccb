import { InputError, keepSecretsIn } from "@detour/core";

export function variable(name: string): string {
  const value = process.env[name];
  if (value === undefined) throw new InputError(`The environment variable ${name} is not set.`);
  return value;
}

/**
 * Fills in `${NAME}`, `${NAME:-default}` and `${env:NAME}`. An editor asks its user for
 * `${input:api-key}`, and here it is `$API_KEY`. What each instance fills in is left.
 */
export function expanded(text: string, place: string, known: Record<string, string> = {}): string {
  const pattern = /\$\{(?!scratch\}|port\})(?:(env|input):)?([\w.-]+?)(?::-(.*?))?\}/g;
  return text.replace(pattern, (_, source, written: string, fallback?: string) => {
    if (!source && Object.hasOwn(known, written)) return known[written] ?? "";
    const name = source === "input" ? written.replace(/\W/g, "_").toUpperCase() : written;
    const value = process.env[name] || (fallback ?? process.env[name]);
    if (value === undefined)
      throw new InputError(`${place}: the environment variable ${name} is not set.`);
    keepSecretsIn(name, value);
    return value;
  });
}
