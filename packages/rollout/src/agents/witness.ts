import { canonicalJson, isJsonObject, type Json } from "@detour/core";

/** More would bury the cause under its effects. */
const MAX_TOLD = 3;

/** Compares what an agent reads with what it read before, and puts the differences into words. */
export class Witness {
  /** The records that were seen to change. */
  readonly changed = new Set<string>();
  /** Those that changed in a field that the agent's own work may have changed. */
  readonly suspects = new Set<string>();
  readonly #known = new Map<string, Json | undefined>();
  #news: string[] = [];

  /** `signs` gives, by the field that names a record, its fields that only the world changes. */
  constructor(private readonly signs: Record<string, string[]> = {}) {}

  see(value: Json | undefined): void {
    if (Array.isArray(value)) for (const item of value) this.see(item);
    if (!isJsonObject(value)) return;
    // A result names its own record before any that it refers to.
    const key = Object.keys(value).find((field) => Object.hasOwn(this.signs, field));
    const names = [value[key ?? ""] ?? []].flat().map(String);
    const signs = key === undefined ? [] : (this.signs[key] ?? []);
    // Results of different tools show different fields of one record.
    const shape = `${names} ${Object.keys(value).slice(0, 3)}`;
    for (const field of key === undefined ? [] : new Set([...signs, ...Object.keys(value)])) {
      const about = `${shape} ${field}`;
      const [was, is] = [this.#known.get(about), value[field]];
      const differs =
        this.#known.has(about) &&
        was !== is &&
        canonicalJson(was ?? null) !== canonicalJson(is ?? null);
      this.#known.set(about, is);
      if (!differs) continue;
      for (const name of names) (signs.includes(field) ? this.changed : this.suspects).add(name);
      if (!signs.includes(field)) continue;
      const words = field.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
      this.#news.push(
        `"${words}" of ${names.join(" to ")} went from ${wordsFor(was)} to ${wordsFor(is)}`,
      );
    }
    for (const part of Object.values(value)) this.see(part);
  }

  /** What has changed since this was last asked, if anything has. */
  news(): string | undefined {
    const news = [...new Set(this.#news)];
    this.#news = [];
    const more =
      news.length > MAX_TOLD ? `, and ${news.length - MAX_TOLD} more things changed` : "";
    return news.length > 0 ? `${news.slice(0, MAX_TOLD).join("; ")}${more}.` : undefined;
  }
}

function wordsFor(value: Json | undefined): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (isJsonObject(value))
    return Object.entries(value)
      .map(([key, part]) => `${key} ${wordsFor(part)}`)
      .join(", ");
  return [value ?? []].flat().join(", ").replace(/\.$/, "") || "none";
}
