import { type Cache, canonicalJson, type Domain, defineDomain, type Tool } from "@detour/core";
import type { Handler, Handlers } from "./backend.ts";
import { normalise } from "./cache/normalise.ts";
import { noRecording, type Recording } from "./cache/recording.ts";
import { ToolCache } from "./cache/tool-cache.ts";
import { embedded } from "./embedded/handlers.ts";
import { planner } from "./requests/planner.ts";
import { type Settings, toolSettingsSchema } from "./settings.ts";
import { type Input, SPECS, TOOL_NAMES, type ToolName } from "./specs.ts";
import { conditionsOf, isDisturbed, type State, stateSchema, strayStorms } from "./state.ts";

const [MINUTE, HOUR, DAY] = [60, 3_600, 86_400];

/** How long a result is kept, in seconds, by how fast the real thing changes. */
const LIFETIMES: Record<ToolName, number> = {
  map_search_places: DAY,
  map_compute_routes: DAY,
  map_search_along_route: DAY,
  map_search_central_places: DAY,
  map_search_ranking_list: DAY,
  travel_search_flights: 10 * MINUTE,
  travel_search_trains: 10 * MINUTE,
  weather_current_conditions: 10 * MINUTE,
  weather_forecast_days: HOUR,
  web_search: 6 * HOUR,
};

/** A tool, with where its answers come from. */
export interface SourcedTool extends Tool<State> {
  backend: string;
  cache: ToolCache;
}

export interface Sources {
  settings: Settings;
  live?: Partial<Handlers>;
  shared?: Cache;
  recording?: Recording;
}

function toolNamed<Name extends ToolName>(name: Name, sources: Sources): SourcedTool {
  const { settings, shared, recording = noRecording } = sources;
  const live: Handler<Name> | undefined = sources.live?.[name];
  const backend = new Map(Object.entries(settings.backends)).get(name) ?? "embedded";
  const seconds = settings.cache.seconds[name] ?? LIFETIMES[name];
  // The embedded world answers sooner than a shared store could.
  const cache = new ToolCache({ entries: settings.cache.entries, seconds, shared: live && shared });
  const service = backend === "embedded" ? undefined : { ...settings.services[backend], backend };
  return {
    ...{ ...SPECS[name], kind: "read", minutes: 1, backend, cache },
    run(written: Input<Name>, context) {
      const args = normalise(written);
      const conditions = conditionsOf(context);
      const { seed, now, here } = conditions;
      if (!live) {
        const key = isDisturbed(conditions) ? undefined : JSON.stringify([args, seed, now, here]);
        const handler: Handler<Name> = embedded[name];
        return cache.answer(key, () => handler(args, conditions));
      }
      // A service knows nothing of a task's clock. Only a time with no date, as 14:30, needs it.
      const hasBareTime = Object.values(args).some((value) => /^\d\d?:\d\d$/.test(String(value)));
      const request = {
        tool: name,
        backend,
        args,
        here,
        seed: seed || undefined,
        now: hasBareTime ? now : undefined,
      };
      const fetch = () => recording(request, () => live(args, conditions));
      return cache.answer(canonicalJson([request, service]), fetch);
    },
  };
}

/** The ten tools, each on its chosen back end and behind a cache of its own. */
export function tenTools(sources: Sources): Record<string, SourcedTool> {
  return Object.fromEntries(TOOL_NAMES.map((name) => [name, toolNamed(name, sources)]));
}

export function atlasOf(tools: Record<string, Tool<State>>): Domain {
  return defineDomain({
    name: "atlas",
    instructions:
      "Answer questions about places, routes, travel and weather. State only the times, prices, " +
      "distances and names that the tools give. What the user leaves unsaid is here and today, or else can be asked. The tools only look things up: decline a request to book, buy or order with report_infeasible.",
    state: stateSchema,
    invariants: strayStorms,
    tools,
    planner,
  });
}

/** The ten tools on the embedded world, as a domain. The world is loaded by the first call. */
export const atlas: Domain = atlasOf(tenTools({ settings: toolSettingsSchema.parse({}) }));
