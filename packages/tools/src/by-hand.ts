import {
  InputError,
  isJsonObject,
  type Json,
  type JsonObject,
  jsonObjectSchema,
  parseInput,
  parseJson,
} from "@detour/core";
import type { ListedTool, Toolbox } from "./toolbox.ts";

/** When and where calls are made, outside any task. */
export interface WorldOptions {
  /** ISO 8601, in UTC unless it has an offset. The default is the time of each call. */
  time?: string;
  /** Where the user is, as `lat,lon`. */
  at?: string;
  /** Another seed makes up other places, timetables and weather. */
  seed?: number;
}

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;

function readTime(text: string): string {
  const [, date = "", time = "00:00", offset = "Z"] = ISO_TIME.exec(text) ?? [];
  const start = `${date}T${time}:00${offset}`;
  // Date.parse takes 30 February as a day in March.
  const isReal = !Number.isNaN(Date.parse(start)) && new Date(date).toISOString().startsWith(date);
  if (isReal) return start;
  throw new InputError(`--time: ${text} is not a time. Write it like 2027-03-04T14:30+01:00.`);
}

function readPlace(text: string): JsonObject {
  const [, lat = Number.NaN, lon = Number.NaN] = /^(-?[\d.]+),\s*(-?[\d.]+)$/.exec(text) ?? [];
  const here = { lat: Number(lat), lon: Number(lon) };
  if (Math.abs(here.lat) <= 90 && Math.abs(here.lon) <= 180) return here;
  throw new InputError(`--at: ${text} is not a point. Write it as lat,lon, like 48.137,11.575.`);
}

/** Checks the options, and gives the time and state of a call that is made now. */
export function momentOf({ time, at, seed }: WorldOptions) {
  const fixed = time === undefined ? undefined : readTime(time);
  const state = { seed, here: at === undefined ? undefined : readPlace(at) };
  return () => ({ time: fixed ?? readTime(new Date().toISOString()), state });
}

/** One tool's result. The arguments are JSON text, and a refusal is an `InputError`. */
export async function callTool(
  toolbox: Toolbox,
  tool: string,
  args: string,
  options: WorldOptions,
): Promise<Json> {
  const parsed = parseInput(jsonObjectSchema, parseJson(args, "The arguments"), "The arguments");
  const result = await toolbox.call(tool, parsed, momentOf(options)());
  if (result.ok) return result.value;
  throw new InputError(result.error);
}

/** Each tool with its parameters, of which the optional ones have a question mark. */
export function describeTools(tools: ListedTool[]): string {
  const entry = ({ name, description, parameters, backend }: ListedTool) => {
    const { properties, required } = parameters;
    const names = Object.keys(isJsonObject(properties) ? properties : {}).map((key) =>
      Array.isArray(required) && required.includes(key) ? key : `${key}?`,
    );
    return `${name} (${backend})\n  ${description}\n  ${names.join(", ")}`;
  };
  return tools.map(entry).join("\n\n");
}
