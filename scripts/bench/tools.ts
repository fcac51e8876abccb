// The embedded world's speed and memory, on one core. Build first, with scripts/setup.
// Usage: tsx scripts/bench/tools.ts [--no-cold-starts]
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { createRandom, type JsonObject, packagePath } from "@detour/core";
import { cities, citiesWithin } from "../../packages/tools/src/world/cities.ts";
import { NOW, TEN_CALLS } from "../../tests/support/tool-calls.ts";

const CALLS_PER_TOOL = 4_000;
const COLD_STARTS = 3;
const SORTS = ["restaurant", "hotel", "coffee", "museum", "pharmacy", "火锅", "parking", "sushi"];
const TOPICS = ["climate", "history", "languages", "currency", "natural hazards", "railways"];

/** Calls about the 3,000 largest cities. Half of the trips by road stay in town. */
function drawCalls(): [string, JsonObject][] {
  const random = createRandom("tools");
  const large = cities().slice(0, 3_000);
  return Array.from({ length: CALLS_PER_TOOL }, () => {
    const [city, far] = [random.pick(large), random.pick(large)];
    const other = random.pick(citiesWithin(city, 500).slice(0, 30));
    const spot = () =>
      [city.lat, city.lon].map((at) => (at + (random.float() - 0.5) / 20).toFixed(5)).join();
    const query = () => random.pick(SORTS);
    const trip = () =>
      random.chance(0.5)
        ? { origin: spot(), destination: spot() }
        : { origin: city.name, destination: other.name };
    const date = `2027-03-${random.int(10, 14)}`;
    return Object.entries({
      map_search_places: {
        query: query(),
        center: spot(),
        sort_by: random.pick(["weight", "distance"]),
      },
      map_compute_routes: trip(),
      map_search_along_route: { query: query(), ...trip() },
      map_search_central_places: { query: query(), origins: [spot(), spot(), spot()] },
      map_search_ranking_list: { query: query(), region: city.name },
      travel_search_flights: { origin: city.name, destination: far.name, date },
      travel_search_trains: { origin: city.name, destination: other.name, date },
      weather_current_conditions: { location: city.name },
      weather_forecast_days: { location: city.name, date, days: random.int(1, 5) },
      web_search: { query: `${random.pick(TOPICS)} of ${city.name}` },
    });
  }).flat();
}

const built = (name: string) => JSON.stringify(pathToFileURL(packagePath("dist/exports", name)));

// It runs in a process of its own, on the built package, so that its memory is a user's.
const RUNNER = `
import { readFileSync } from "node:fs";
import { openToolbox } from ${built("tools.js")};
const calls = JSON.parse(readFileSync(0, "utf8"));
const seconds = Object.fromEntries(calls.map(([tool]) => [tool, 0]));
const toolbox = await openToolbox({ cache: { seconds } }, {});
const cpu = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
const tools = Object.fromEntries(calls.map(([tool]) => [tool, { calls: 0, refused: 0, ms: 0 }]));
let halfway = 0;
for (const [at, [tool, args]] of calls.entries()) {
  if (at === Math.floor(calls.length / 2)) halfway = cpu();
  const began = performance.now();
  const { ok } = await toolbox.call(tool, args, { time: "${NOW}" });
  tools[tool].ms += performance.now() - began;
  tools[tool].calls += 1;
  tools[tool].refused += Number(!ok);
}
const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
console.log(JSON.stringify({ tools, cpu: cpu(), halfway, megabytes }));`;

interface Measured {
  tools: Record<string, { calls: number; refused: number; ms: number }>;
  cpu: number;
  halfway: number;
  megabytes: number;
}

function run(calls: [string, JsonObject][]): Measured {
  const options = { input: JSON.stringify(calls), encoding: "utf8" } as const;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", RUNNER], options));
}

function median(measure: () => number): number {
  const values = Array.from({ length: COLD_STARTS }, measure).sort((a, b) => a - b);
  return Number(values[Math.floor(COLD_STARTS / 2)]?.toFixed(2));
}

function commandSeconds(tool: string, args: JsonObject): number {
  const began = performance.now();
  const command = ["tools", "call", tool, JSON.stringify(args), "--time", NOW];
  execFileSync(process.execPath, [packagePath("dist/cli.js"), ...command]);
  return (performance.now() - began) / 1_000;
}

const calls = drawCalls();
const { tools, cpu, halfway, megabytes } = run(calls);
const quick = process.argv.includes("--no-cold-starts");
console.table(
  Object.entries(TEN_CALLS).map(([tool, args]) => ({
    tool,
    "µs a call": Math.round((1_000 * (tools[tool]?.ms ?? 0)) / CALLS_PER_TOOL),
    "refused %": Math.round((100 * (tools[tool]?.refused ?? 0)) / CALLS_PER_TOOL),
    "first call, CPU s": quick ? undefined : median(() => run([[tool, args]]).cpu),
    "by the command, wall s": quick ? undefined : median(() => commandSeconds(tool, args)),
  })),
);
console.log(`${calls.length} uncached calls, by CPU time over all threads:`);
console.log(`  ${Math.round(calls.length / cpu)} a second from the start of the process`);
console.log(`  ${Math.round(calls.length / 2 / (cpu - halfway))} a second in the second half`);
console.log(`  ${megabytes} MB at most, with the list of calls`);
