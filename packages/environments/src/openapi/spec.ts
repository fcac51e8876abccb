import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import {
  InputError,
  isJsonObject,
  type Json,
  type JsonObject,
  messageOf,
  parsedOrAsItIs,
  parseJson,
  parseYaml,
  readText,
  referent,
} from "@detour/core";
import { cappedFetch } from "@detour/host";
import { z } from "zod";

/** In characters. GitHub's spec is a fifth of it. */
const MAX_LENGTH = 64_000_000;
const MAX_DEPTH = 200;
const FETCH_MS = 30_000;
const AS_PROPERTIES = "~properties";

export const isAddress = (text: string) => /^https?:\/\//.test(text);

/** The text of a spec's file, or of its address. */
export async function specText(place: string): Promise<string> {
  if (!isAddress(place)) return readText(place, MAX_LENGTH, "detect");
  try {
    const response = await cappedFetch()(place, { signal: AbortSignal.timeout(FETCH_MS) });
    if (!response.ok) throw new InputError(`status ${response.status}`);
    return await response.text();
  } catch (error) {
    throw new InputError(`${place}: cannot be fetched (${messageOf(error)}). Save it as a file.`);
  }
}

/** The files of an API's description. Each is read when a `$ref` first leads to it. */
export class Spec {
  readonly #documents = new Map<string, Promise<Json>>();
  /** Schemas by their `$id` or `$anchor`. */
  readonly #named = new Map<string, Json>();
  readonly #root: string;

  constructor(place: string) {
    this.#root = isAddress(place) ? new URL(place).href : pathToFileURL(resolve(place)).href;
  }

  root(): Promise<Json> {
    return this.#document(this.#root);
  }

  /** What a `$ref` names. Each has been made a whole URL, so it no longer matters where it stood. */
  async at(reference: string): Promise<Json> {
    if (reference.endsWith(AS_PROPERTIES))
      return { properties: await this.at(reference.slice(0, -AS_PROPERTIES.length)) };
    const [address = "", fragment = ""] = reference.split(/#(.*)/s);
    const document = this.#named.get(address) ?? (await this.#document(address));
    const found = this.#named.get(reference) ?? referent(document, `#${decoded(fragment)}`);
    if (found !== undefined) return found;
    const file = address === this.#root ? "" : placeOf(address);
    throw new InputError(`there is nothing at ${file}#${decoded(fragment)}`);
  }

  /** An object with its own `$ref` followed. What stands beside that takes precedence. */
  async follow(value: Json | undefined, trail: string[] = []): Promise<JsonObject> {
    if (!isJsonObject(value)) return {};
    const { $ref: reference, ...beside } = value;
    if (typeof reference !== "string") return value;
    if (trail.includes(reference))
      throw new InputError(`#${reference.split("#")[1]} leads only to itself`);
    return { ...(await this.follow(await this.at(reference), [...trail, reference])), ...beside };
  }

  #document(address: string): Promise<Json> {
    const document = this.#documents.get(address) ?? this.#read(address);
    this.#documents.set(address, document);
    return document;
  }

  async #read(address: string): Promise<Json> {
    if (!isAddress(address) && !(address.startsWith("file:") && this.#root.startsWith("file:")))
      throw new InputError(`${address} is not a place that this spec can refer to`);
    const place = placeOf(address);
    const text = await specText(place);
    // JSON is YAML too, and takes a hundred times as long that way.
    const json = parsedOrAsItIs(text);
    if (json === text && /^\s*(?:\{\s*"|\/\/|```json)/.test(text)) parseJson(text, place);
    const document = json === text ? parseYaml(text, z.custom<Json>(), place) : json;
    const visit = (node: Json | undefined, outer: string, depth: number): void => {
      if (typeof node !== "object" || node === null) return;
      if (depth > MAX_DEPTH)
        throw new InputError(`${place}: nested over ${MAX_DEPTH} levels deep.`);
      const base = isJsonObject(node) ? this.#note(node, outer) : outer;
      for (const child of Object.values(node)) visit(child, base, depth + 1);
    };
    visit(document, address, 0);
    return document;
  }

  /** Makes a node's `$ref` whole and notes its names. Gives the base of what is below it. */
  #note(node: JsonObject, outer: string): string {
    const whole = (to: Json | undefined, base: string) =>
      typeof to === "string" && URL.canParse(to, base) ? new URL(to, base).href : undefined;
    const id = whole(node.$id, outer);
    const base = id?.replace(/#.*/s, "") ?? outer;
    if (id) this.#named.set(id.replace(/#$/, ""), node);
    const anchor = node.$anchor ?? node.$dynamicAnchor;
    if (typeof anchor === "string") this.#named.set(`${base}#${anchor}`, node);
    const written = node.$ref ?? node.$dynamicRef;
    // Bundlers leave pointers into the whole file below an `$id`.
    const isOfFile = /^#\/components\//.test(typeof written === "string" ? written : "");
    const reference = whole(written, isOfFile && this.#named.has(base) ? this.#root : base);
    if (reference) node.$ref = reference;
    // Not in the standard, but bundlers take it: a `$ref` in place of a schema's `properties`.
    const fields = isJsonObject(node.properties) && whole(node.properties.$ref, base);
    if (fields) {
      delete node.properties;
      node.allOf = [node.allOf ?? [], { $ref: fields + AS_PROPERTIES }].flat();
    }
    return base;
  }
}

const placeOf = (address: string) => (isAddress(address) ? address : fileURLToPath(address));

const decoded = (fragment: string) =>
  new URLSearchParams(`=${fragment.replace(/[+&]/g, encodeURIComponent)}`).get("") ?? "";
