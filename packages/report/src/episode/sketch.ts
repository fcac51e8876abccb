import {
  type Episode,
  isJsonObject,
  type Json,
  type JsonObject,
  parsedOrAsItIs,
  queryTaskSchema,
  type Setting,
} from "@detour/core";
import { closingWords, reportIn, textsIn } from "@detour/evaluator";
import { z } from "zod";
import type { Entry, Sketch } from "../view-data.ts";

/** More would be a tangle. */
const MAX_PLACES = 30;
const COORDINATE = /^(-?\d+(?:\.\d+)?), ?(-?\d+(?:\.\d+)?)$/;

function* partsOf(value: Json | undefined): Generator<Json> {
  if (value === undefined) return;
  yield value;
  if (typeof value === "object" && value)
    for (const part of Object.values(value)) yield* partsOf(part);
}

/** The records of the state's collections, each with its id. */
function recordsOf(state: JsonObject) {
  return Object.values(state)
    .filter(isJsonObject)
    .flatMap(Object.entries<Json | undefined>)
    .flatMap(([id, record]) => (isJsonObject(record) ? [{ id, record }] : []));
}

/**
 * A sketch from the state alone, since the viewer has no domain code: each record with `from` and
 * `to`, or with two `ends`, is a link between places.
 */
export function networkSketch(
  state: JsonObject,
  { events }: Episode,
  changed: ReadonlySet<string>,
): Sketch | undefined {
  const writes = events.flatMap((event) =>
    event.type === "call" && event.ok && event.kind === "write" ? [...partsOf(event.args)] : [],
  );
  const marksOf = (ids: string[]) => ({
    used: ids.some((id) => writes.includes(id)),
    changed: ids.some((id) => changed.has(id)),
  });

  const records = recordsOf(state);
  const pairs = new Map<string, { from: string; to: string; ids: string[]; parts: string[] }>();
  for (const { id, record } of records) {
    const [from, to] = Array.isArray(record.ends) ? record.ends : [record.from, record.to];
    if (typeof from !== "string" || typeof to !== "string" || from === to) continue;
    const key = JSON.stringify([from, to].sort());
    const pair = pairs.get(key) ?? { from, to, ids: [], parts: [] };
    pair.ids.push(id);
    // What a link rests on, such as its road, is named by its other fields.
    pair.parts.push(
      id,
      ...Object.values(record).filter(
        (part): part is string => typeof part === "string" && part !== from && part !== to,
      ),
    );
    pairs.set(key, pair);
  }
  const links = [...pairs.values()].map(({ parts, ...link }) => ({
    ...link,
    used: marksOf(link.ids).used,
    changed: marksOf(parts).changed,
  }));
  const places = [...new Set(links.flatMap(({ from, to }) => [from, to]))].map((id) => {
    const { name, city } = records.find((other) => other.id === id)?.record ?? {};
    const there = records.filter(
      ({ record }) => record.town === id || record.site === id || record.siteId === id,
    );
    const label = typeof name === "string" ? name : typeof city === "string" ? `${city} ${id}` : id;
    return { id, name: label, ...marksOf([id, ...there.map((other) => other.id)]) };
  });
  return places.length > 2 && places.length <= MAX_PLACES ? { places, links } : undefined;
}

const itinerarySchema = z.object({
  stops: z.array(z.object({ place: z.string(), arrive: z.string(), leave: z.string() })).min(1),
});

/** The named places with coordinates that the tools gave, by their ids where they have any. */
function placesIn(entries: readonly Entry[]) {
  return entries
    .flatMap((entry) => (entry.kind === "call" ? [...partsOf(parsedOrAsItIs(entry.result))] : []))
    .filter(isJsonObject)
    .flatMap(({ name, id = name, ...fields }) => {
      const [, lat, lon] =
        Object.values(fields)
          .map((field) => COORDINATE.exec(String(field)))
          .find(Boolean) ?? [];
      if (typeof name !== "string" || !lat) return [];
      return { id: String(id), name, lat: Number(lat), lon: Number(lon), changed: false };
    });
}

/** The user's position and the places that the tools gave, or else the itinerary that was reported. */
export function resultsSketch(
  task: Setting,
  episode: Episode,
  entries: readonly Entry[],
): Sketch | undefined {
  const facts = reportIn(episode)?.args.facts;
  const [said, reported] = [closingWords(episode), textsIn(facts)];
  const found = placesIn(entries).map((place) => ({
    ...place,
    used: reported.includes(place.id) || said.includes(place.name),
  }));
  const stops = itinerarySchema.safeParse(facts).data?.stops.map(({ place, arrive, leave }) => ({
    place,
    name: found.find(({ id }) => id === place)?.name ?? place,
    day: arrive.slice(0, 10),
    hours: `${arrive.slice(11)} to ${leave.slice(11)}`,
  }));
  if (stops) {
    const visited = found.filter(({ id }) => reported.includes(id));
    const places = [...new Map(visited.map((place) => [place.id, place])).values()];
    if (places.length > 0) return { places, links: [], stops };
  }
  const { data: place } = queryTaskSchema.shape.place.safeParse(task.state.here);
  const here = place ? [{ id: "", name: "The user", ...place, used: true, changed: false }] : [];
  const places = [
    ...new Map([...found, ...here].map((place) => [`${place.lat} ${place.lon}`, place])).values(),
  ]
    .sort((a, b) => Number(b.used) - Number(a.used))
    .slice(0, MAX_PLACES);
  return places.length > 1 ? { places, links: [] } : undefined;
}
