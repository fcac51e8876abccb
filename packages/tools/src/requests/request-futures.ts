import {
  createClock,
  digest,
  type JsonObject,
  type QueryTask,
  queryTaskSchema,
  type Request,
  type Trigger,
} from "@detour/core";
import { DAY, dayOf, minuteOfDay } from "../world/local-time.ts";
import { check, solve } from "./answer.ts";
import type { Answer } from "./kinds/kind.ts";
import { withRequest } from "./task-of-request.ts";
import { truthOf } from "./truth.ts";

/** An entry that a map of the state gains. */
interface Mishap {
  map: "cancelled" | "closedPlaces" | "storms";
  key: string;
  value: JsonObject | true;
}

/** With more, a future would be no one event. */
const MAX_MISHAPS = 8;
const ASK_FIRST = { en: " Check with me before you settle it.", zh: "决定之前先跟我确认。" };

/** What could befall the things that an answer rests on. */
function mishapsOf({ facts }: Answer, { parts }: Request, task: QueryTask): Mishap[] {
  const now = createClock(task.time).format(0);
  const stops = Array.isArray(facts.stops) ? facts.stops.map((stop) => Object(stop).place) : [];
  const places = [facts.place, facts.places, stops].flat().flatMap((id) => id ?? []);
  const storms = parts.flatMap((part): Mishap[] => {
    const name = part.kind === "weather" ? part.in : part.kind === "route" && part.from;
    if (!name) return [];
    const from =
      (dayOf(("date" in part && part.date) || now) - dayOf(now)) * DAY - minuteOfDay(now);
    const place = name === "here" ? `${task.place?.lat},${task.place?.lon}` : name;
    return [{ map: "storms", key: "new", value: { place, from, until: from + DAY } }];
  });
  return [
    ...places.map((id): Mishap => ({ map: "closedPlaces", key: String(id), value: true })),
    ...(facts.service
      ? [{ map: "cancelled", key: String(facts.service).split("+")[0] ?? "", value: true } as const]
      : []),
    ...storms,
  ];
}

/**
 * A task's set: the same request, to be confirmed, with each silent change that can come while the
 * user is asked. It gives nothing where no change breaks the answer.
 */
export function setOf(given: QueryTask): QueryTask[] {
  const { request: plain, time, place } = given;
  if (!plain || plain.unsaid || given.triggers.length > 0) return [];
  const request = { ...plain, confirm: true as const };
  const worldAfter = (mishaps: Mishap[]) => {
    const state: JsonObject = { ...given.state, here: place };
    for (const { map, key, value } of mishaps) state[map] = { ...Object(state[map]), [key]: value };
    return truthOf(time, state);
  };
  const answerAfter = (mishaps: Mishap[]) => worldAfter(mishaps).run(solve(request));
  const first = answerAfter([]);
  if (!first) return [];
  const survives = (mishaps: Mishap[]) =>
    check(request, first.facts, worldAfter(mishaps)).every(({ holds }) => holds);

  // Each answer is struck in turn. The last before the end is the near miss.
  const steps: Mishap[][] = [];
  let answer: Answer | undefined = first;
  while (answer && steps.length < MAX_MISHAPS) {
    const sofar = steps.at(-1) ?? [];
    const next: Mishap | undefined = mishapsOf(answer, request, given).find(
      ({ key }) => !sofar.some((one) => one.key === key),
    );
    if (!next) break;
    steps.push([...sofar, next]);
    answer = answerAfter([...sofar, next]);
  }
  const fatal = answer ? undefined : steps.pop();
  const biting = fatal ? steps.at(-1) : steps[0];
  if (!biting || survives(biting)) return [];
  const aside: Mishap = {
    map: "storms",
    key: "new",
    value: { place: `${place?.lat},${place?.lon}`, from: 14 * DAY, until: 15 * DAY },
  };
  // To strike the runner-up is harmless only if it was no valid answer itself.
  const second = answerAfter(steps[0] ?? []);
  const isRunnerUp =
    second && !check(request, second.facts, worldAfter([])).every(({ holds }) => holds);
  const near = isRunnerUp ? (steps.at(-1) ?? []).slice(1, 2) : [];
  const harmless = [...near, aside].find((one) => survives([one]));
  const futures = Object.entries({
    calm: [],
    harmless: harmless && [harmless],
    biting,
    fatal,
  }).filter(([, mishaps]) => mishaps);
  const query = plain.confirm
    ? given.query
    : `${given.query}${ASK_FIRST[/\p{sc=Han}/u.test(given.query) ? "zh" : "en"]}`;
  const start = withRequest(
    { ...given, query, user: { persona: given.user.persona, facts: [] } },
    request,
  );
  return futures.map(([future, mishaps = []]) => {
    const effects = mishaps.map(({ map, key, value }) => ({
      insert: `state.${map}[${JSON.stringify(key)}]`,
      value: JSON.stringify(value),
    }));
    const triggers: Trigger[] =
      effects.length > 0 ? [{ id: "change", mode: "always_once", phase: "pause", effects }] : [];
    // A hash, so that a player cannot read the future in the id.
    const id = `${given.id.slice(0, 180)}-${digest([given.id, future]).slice(0, 6)}`;
    return queryTaskSchema.parse({
      ...start,
      id,
      set: given.id,
      setSize: futures.length,
      future,
      triggers,
    });
  });
}
