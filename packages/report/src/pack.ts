import { gzipSync } from "node:zlib";
import { withoutSecrets } from "@detour/core";

/** Shorter texts cost less than a reference to them. */
const MIN_SHARED_LENGTH = 80;

/**
 * A value as gzipped JSON in base64, which `browser/unpack.ts` reads. Trials of one task repeat
 * most tool results, further apart than gzip can see, so each long text is stored once.
 */
export function pack(value: unknown): string {
  const isShared = (part: unknown): part is string =>
    typeof part === "string" && part.length >= MIN_SHARED_LENGTH;
  const found = new Set<string>();
  JSON.stringify(value, (_, part) => (isShared(part) ? void found.add(part) : part));
  // Sorted, so that texts which differ in one field lie side by side.
  const texts = [...found].sort();
  const places = new Map(texts.map((text, place) => [text, place]));
  const body = JSON.stringify(value, (_, part) =>
    isShared(part) ? { $: places.get(part) } : part,
  );
  return gzipSync(withoutSecrets(`${JSON.stringify(texts)}\n${body}`)).toString("base64");
}
