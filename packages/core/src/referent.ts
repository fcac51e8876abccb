import type { Json } from "./json.ts";

/** What a `$ref` such as `#/$defs/Seat` names in its document. Nothing, where it leads elsewhere. */
export function referent(document: Json, reference: string): Json | undefined {
  const [start, ...keys] = reference.split("/");
  if (start !== "#") return undefined;
  return keys.reduce<Json | undefined>((holder, escaped) => {
    const key = escaped.replaceAll("~1", "/").replaceAll("~0", "~");
    const has = typeof holder === "object" && holder !== null && Object.hasOwn(holder, key);
    return has ? (Reflect.get(holder, key) as Json) : undefined;
  }, document);
}
