import { readdirSync, readFileSync } from "node:fs";
import { digest, packagePath } from "@detour/core";

const assetPath = (...parts: string[]) => packagePath("packages", "synthesis", "assets", ...parts);

/** A file of the package's assets. Its line endings are fixed, as replies are stored by prompt. */
function readAsset(folder: string, name: string): string {
  return readFileSync(assetPath(folder, name), "utf8").replaceAll("\r\n", "\n").trimEnd();
}

/** The prompt in `assets/prompts/NAME.md`, with each `{{value}}` and `{{> other}}` filled in. */
export function prompt(name: string, values: Record<string, string> = {}): string {
  return readAsset("prompts", `${name}.md`).replace(/\{\{(> )?([\w-]+)\}\}/g, (_, other, key) => {
    const value = other ? prompt(key) : values[key];
    if (value === undefined) throw new RangeError(`The prompt ${name} needs ${key}.`);
    return value;
  });
}

/** A part of the worked example that prompts show. JSON is put on one line, to save tokens. */
export function example(name: "design.json" | "tools.js" | "task.json"): string {
  const text = readAsset("example", name);
  return name.endsWith(".json") ? JSON.stringify(JSON.parse(text)) : text;
}

/** Changes whenever a prompt does. */
export function promptsDigest(): string {
  const read = (folder: string) =>
    readdirSync(assetPath(folder))
      .sort()
      .map((name) => readAsset(folder, name));
  return digest([read("prompts"), read("example")]);
}

/** Texts as a numbered list. Each is quoted, so that none can pass for a part of the prompt. */
export function numbered(items: readonly { text: string }[]): string {
  return items.map(({ text }, at) => `${at + 1}. ${JSON.stringify(text)}`).join("\n");
}
