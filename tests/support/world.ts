import type { JsonObject } from "@detour/core";
import { localRateLimiter } from "@detour/queue";
import { openToolbox } from "@detour/tools";
import { NOW } from "./tool-calls.ts";

export interface Moment {
  time?: string;
  state?: JsonObject;
}

export interface Named {
  id: string;
  name: string;
  location: string;
}

export interface Found extends Named {
  address: string;
  category: string;
  rating: number;
  reviews: number;
  price?: number;
  average_cost?: number;
  hours: string;
  open_now: boolean;
  distance_m: number;
  distances_m: number[];
  along_route_m: number;
  off_route_m: number;
}

export interface Service {
  number: string;
  from: string;
  to: string;
  departure: string;
  arrival: string;
  duration_min: number;
}

export interface Journey extends Service {
  stops: number;
  price: number;
  status: string;
  legs?: Service[];
}

export interface Route extends Pick<Service, "departure" | "arrival" | "duration_min"> {
  mode: string;
  distance_m: number;
  toll: number;
  geometry: string[];
  legs: { distance_m: number; duration_min: number }[];
}

export interface Day {
  date: string;
  condition: string;
  min_c: number;
  max_c: number;
  storms?: { from: string; until: string }[];
}

/** The fields of the ten tools' results that tests read. */
export interface Reply {
  origin: Named;
  center: Named;
  location: Named;
  found: number;
  places: Found[];
  lists: { title: string; items: Found[] }[];
  routes: [Route, ...Route[]];
  straight_line_m: number;
  distance_km: number;
  flights: Journey[];
  trains: Journey[];
  days: [Day, ...Day[]];
  condition: string;
  temperature_c: number;
  local_time: string;
  time_zone: string;
  results: { title: string; snippet: string }[];
}

const toolbox = await openToolbox({}, { limiter: localRateLimiter() });

/** A tool's result on the embedded world, or its refusal as a text. */
export async function attempt(
  tool: string,
  args: JsonObject,
  at: Moment = {},
): Promise<Reply | string> {
  const result = await toolbox.call(tool, args, { time: NOW, ...at });
  return result.ok ? JSON.parse(JSON.stringify(result.value)) : result.error;
}

export async function ask(tool: string, args: JsonObject, at?: Moment): Promise<Reply> {
  const reply = await attempt(tool, args, at);
  if (typeof reply === "string") throw new Error(`${tool} ${JSON.stringify(args)}: ${reply}`);
  return reply;
}

/** The great-circle distance by the law of cosines, which the tools do not use. */
export function metresApart(from: string, to: string): number {
  const [a = 0, b = 0, c = 0, d = 0] = `${from},${to}`
    .split(",")
    .map((part) => (Number(part) * Math.PI) / 180);
  const cosine = Math.sin(a) * Math.sin(c) + Math.cos(a) * Math.cos(c) * Math.cos(d - b);
  return 6_371_000 * Math.acos(Math.min(1, cosine));
}

/** The minutes from 1970 at which a zone's clocks show a local time, by Intl alone. Two in autumn. */
export function instantsOf(local: string, timeZone: string): number[] {
  const format = new Intl.DateTimeFormat("sv", {
    timeZone,
    dateStyle: "short",
    timeStyle: "short",
  });
  const wall = (text: string) => Date.parse(`${text.replace(" ", "T")}Z`) / 60_000;
  const offsets = [-1_440, 1_440].map((shift) => {
    const minute = wall(local) + shift;
    return wall(format.format(60_000 * minute)) - minute;
  });
  return [...new Set(offsets)]
    .map((offset) => wall(local) - offset)
    .filter((minute) => format.format(60_000 * minute) === local);
}
