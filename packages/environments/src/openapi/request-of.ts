import { isJsonObject, type Json, type JsonObject, refuse } from "@detour/core";
import { isLongInteger } from "@detour/host";
import type { Body } from "./inputs.ts";
import type { Operation } from "./read-operations.ts";
import { pairsOf, segmentOf, textOf } from "./styles.ts";
import { branchesAt, branchesOf } from "./tool-schema.ts";

const asItIs = (text: string) => text;
const inUrl = (text: string) => encodeURIComponent(Buffer.from(text).toString());
/** `&`, `#` and `+` would change what the query says, so they are escaped even so. */
const keepingReserved = (text: string) =>
  inUrl(text).replace(/%(?:3[ABDF]|2[4CF]|40)/g, decodeURIComponent);
const inCookie = (text: string) => text.replace(/[^!#-+\--:<-[\]-~]+/g, inUrl);
const joined = (pairs: string[][], glue: string) => pairs.map((pair) => pair.join("=")).join(glue);
const bad = (key: string, fault: string) => refuse(`Bad arguments. ${key}: ${fault}.`);

/** JSON in which a long integer, which the agent holds as a string, is a number again. */
function jsonOf(
  value: Json | undefined,
  schemas: JsonObject[],
  root: JsonObject,
  key: string,
): string {
  const takes = (type: string) => schemas.some((one) => [one.type].flat().includes(type));
  const part = (at: string | number, item?: Json) =>
    jsonOf(item, branchesAt(at, schemas, root), root, `${key}.${at}`);
  if (Array.isArray(value)) return `[${value.map((item, at) => part(at, item))}]`;
  if (isJsonObject(value))
    return `{${Object.entries(value).map(([at, item]) => `${JSON.stringify(at)}:${part(at, item)}`)}}`;
  if (typeof value === "number" && takes("integer") && Math.abs(value) > Number.MAX_SAFE_INTEGER)
    bad(key, "a number this long loses digits. Give it as a string");
  const isNumber = (takes("integer") || takes("number")) && !takes("string");
  return typeof value === "string" && isNumber && isLongInteger(value)
    ? value
    : JSON.stringify(value);
}

interface Request {
  /** What follows the API's address. */
  route: string;
  headers: Headers;
  body?: string | FormData;
}

/** The request that some arguments stand for. */
export function requestOf(operation: Operation, args: JsonObject): Request {
  const { path, parameters, body, credentials, schema: root } = operation;
  const schemasOf = (key: string) => branchesAt(key, [root], root);
  const known = [...parameters, ...(body ? [body] : [])].map(({ key }) => key);
  const stranger = Object.keys(args).find((key) => !known.includes(key) && args[key] !== null);
  if (stranger) bad(stranger, `unknown (known keys: ${known.join(", ") || "none"})`);

  const headers = new Headers();
  const pairs: Record<"query" | "cookie", string[][]> = { query: [], cookie: [] };
  let route = path.replace(/#.*/s, "");
  for (const parameter of parameters) {
    const { name, key, in: place, required, fixed, isJson, allowReserved } = parameter;
    const given = fixed ?? args[key] ?? undefined;
    if (given === undefined) {
      if (required) bad(key, "missing");
      continue;
    }
    const json = jsonOf(given, schemasOf(key), root, key);
    const value = isJson ? json : given;
    if (place === "header") {
      const text = segmentOf(name, value, parameter, asItIs);
      headers.set(name, /[^\t -~]/.test(text) ? bad(key, "must be plain ASCII") : text);
    } else if (place === "path") {
      const text = segmentOf(name, value, parameter, inUrl);
      // These would lead to another route than the operation's.
      if (/^\.{0,2}$/.test(text)) bad(key, "names nothing");
      route = route.replaceAll(`{${name}}`, () => text);
    } else {
      const escaped = place === "cookie" ? inCookie : allowReserved ? keepingReserved : inUrl;
      pairs[place].push(...pairsOf(name, value, parameter, escaped));
    }
  }
  for (const { in: place, name, value } of credentials) {
    if (place === "query") pairs.query.push([inUrl(name), inUrl(value)]);
    else if (place === "cookie") pairs.cookie.push([name, value]);
    else headers.set(name, value);
  }
  if (pairs.query.length > 0) route += (route.includes("?") ? "&" : "?") + joined(pairs.query, "&");
  if (pairs.cookie.length > 0) headers.set("cookie", joined(pairs.cookie, "; "));

  const content = args.body ?? undefined;
  if (body?.required && args.body === undefined) bad("body", "missing");
  if (!body || (content === undefined && !body.required)) return { route, headers };
  // A multipart type holds the boundary, which `fetch` chooses.
  if (body.kind !== "multipart") headers.set("content-type", body.media);
  return { route, headers, body: encoded(content ?? null, body, schemasOf("body"), root) };
}

function encoded(value: Json, { kind, encoding }: Body, schemas: JsonObject[], root: JsonObject) {
  const json = jsonOf(value, schemas, root, "body");
  if (kind === "json") return json;
  if (kind === "text") return textOf(value);
  if (!isJsonObject(value)) return bad("body", "must be an object");

  const form = new FormData();
  const pairs: string[][] = [];
  for (const [name, field = null] of Object.entries(value)) {
    if (field === null) continue;
    const { contentType, ...style } = encoding[name] ?? {};
    const own = branchesAt(name, schemas, root);
    const all = [
      ...own,
      ...branchesOf(
        own.map(({ items }) => items),
        root,
      ),
    ];
    const isFile = all.some((one) => one.format === "binary" || one.contentMediaType !== undefined);
    const isStyled = style.style !== undefined || style.explode !== undefined;
    // With no style, an object goes as JSON, and a list as one field for each item.
    const isJson = !isStyled && (isJsonObject(field) || /json/.test(contentType ?? "")) && !isFile;
    const sent = isJson ? jsonOf(field, own, root, name) : field;
    if (kind === "form") pairs.push(...pairsOf(name, sent, style, inUrl));
    else
      for (const [key, text] of pairsOf(name, sent, style, asItIs)) {
        const type = contentType?.split(",").find((one) => !one.includes("*"));
        if (isFile) form.append(key, new Blob([text], { type }), key);
        else form.append(key, text);
      }
  }
  return kind === "form" ? joined(pairs, "&") : form;
}
