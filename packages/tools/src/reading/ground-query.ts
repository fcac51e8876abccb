import {
  type Booking,
  createClock,
  createRandom,
  type Grounding,
  type Part,
  type Request,
  requestSchema,
  type TaskTime,
  toJson,
} from "@detour/core";
import { isDecline, solve } from "../requests/answer.ts";
import { truthOf } from "../requests/truth.ts";
import { MAX_DAYS_AHEAD } from "../specs.ts";
import { type City, citiesWithin } from "../world/cities.ts";
import { kmBetween, type Point, shifted } from "../world/geo.ts";
import { dateOf, dayOf } from "../world/local-time.ts";
import { cityMeant, type Spot, spotsNamed, zoneOf } from "../world/locate.ts";
import { whereabouts } from "../world/whereabouts.ts";
import { endsOf, readWords, whenIn } from "./read-words.ts";
import { mayBeRequest, requestIn } from "./request-in.ts";
import { type DateOrder, readTimestamp } from "./timestamp.ts";
import { NO_ORDER } from "./vocabulary.ts";

/** A query as a log has it. */
export interface LoggedQuery {
  id: string;
  text: string;
  time?: string;
  place?: string;
}

type Situation = Pick<Grounding, "time" | "place" | "drawn">;

/** In km. An end of a journey that is drawn lies this far from the other. */
const REACH = { flights: [500, 1_500], trains: [80, 400], road: [30, 300], near: [1, 30] } as const;
const WEEK = 7;

function drawnTime(id: string, zone: string, date?: string): TaskTime {
  const random = createRandom("query time", id);
  const day = `2027-${random.int(1, 12)}-${random.int(1, 28)}`;
  const start = readTimestamp(`${date ?? day} ${random.int(8, 20)}:00`, zone) ?? "";
  return { start, zone };
}

/** A query keeps its own time and place where they can be read, and is given others by its id if not. */
export function situationOf(query: LoggedQuery, order?: DateOrder): Situation {
  const { zone, ...place } = whereabouts(query.place, query.id);
  const start = readTimestamp(query.time ?? "", zone, order);
  const drawn: Situation["drawn"] = start ? [] : ["time"];
  if (!query.place || spotsNamed(query.place, { seed: 0 }).length === 0) drawn.push("place");
  return { time: start ? { start, zone } : drawnTime(query.id, zone), place, drawn };
}

const standpointOf = ({ time, place }: Situation) => ({
  now: createClock(time).format(0),
  here: place,
});
const nowIn = (at: Situation) => standpointOf(at).now;

function reachOf(part: Part) {
  if (part.kind === "timetable") return REACH[part.of];
  if (part.kind === "comparison") return [REACH.flights[0] / 2, 2 * REACH.trains[1]] as const;
  return part.kind === "route" && part.mode !== "driving" ? REACH.near : REACH.road;
}

/** The cities within a journey's reach of a point, the largest first. */
function citiesToward(point: Point, part: Part): City[] {
  const [least, most] = reachOf(part);
  return citiesWithin(point, most).filter((city) => kmBetween(city, point) > least);
}

/** Moves a user whose place was drawn to where the request can begin. */
function withinReach(
  { parts }: Request,
  query: LoggedQuery,
  at: Situation,
  order?: DateOrder,
): Situation {
  const [part] = parts;
  const spotOf = (name = "here") =>
    name === "here" ? undefined : spotsNamed(name, { seed: 0 })[0];
  const [from, to] = part && "from" in part ? [spotOf(part.from), spotOf(part.to)] : [];
  const around = to && part ? citiesToward(to, part) : [];
  // Under one clock, "tomorrow" is the same day for both.
  const start = from ?? around.find(({ zone }) => to && zone === zoneOf(to)) ?? around[0];
  const spot: Spot | undefined = start ?? (part && "in" in part ? spotOf(part.in) : undefined);
  if (!spot || !at.drawn.includes("place")) return at;
  const zone = zoneOf(spot);
  const logged = readTimestamp(query.time ?? "", zone, order);
  const place = shifted(spot, 0, 0);
  return { ...at, place, time: logged ? { start: logged, zone } : drawnTime(query.id, zone) };
}

/** Moves a time that was drawn to a day on which the query's own day is near, and has one reading. */
function withinDays({ text, id }: LoggedQuery, at: Situation): Situation {
  const fits = (one: Situation) => {
    const { isSure = true, isStretch, dates: [date] = [] } = whenIn(text, nowIn(one)) ?? {};
    const ahead = date === undefined ? 0 : dayOf(date) - dayOf(nowIn(one));
    return (isSure || isStretch) && ahead >= 0 && ahead < MAX_DAYS_AHEAD;
  };
  if (!at.drawn.includes("time") || fits(at)) return at;
  const [date = ""] = whenIn(text, nowIn(at))?.dates ?? [];
  for (const before of createRandom("query day", id).shuffle([...Array(WEEK).keys()])) {
    const moved = { ...at, time: drawnTime(id, at.time.zone, dateOf(dayOf(date) - before - 1)) };
    if (moved.time.start !== "" && fits(moved)) return moved;
  }
  return at;
}

/** A request to book a journey, of which every word is understood. */
function bookingOf(text: string, at: Situation): Booking | undefined {
  const words = readWords(text, standpointOf(at));
  const { cues, limits, sorts, unread, when } = words;
  const { party, budget, ...others } = limits;
  const [of] = (["flights", "trains"] as const).filter((cue) => cues.has(cue));
  const [ends, today, [date] = []] = [endsOf(words), nowIn(at).slice(0, 10), when?.dates];
  const isPlain =
    cues.size === 2 && sorts.length + unread.length + Object.keys(others).length === 0;
  if (!of || !ends || !cues.has("book") || !isPlain || NO_ORDER.test(text)) return undefined;
  if (ends.to && !ends.from && ends.to.role !== "to") return undefined;
  if (when && (!when.isSure || when.hasTimeOfDay || (date ?? "") < today)) return undefined;
  return { of, text, today, from: ends.from?.name, to: ends.to?.name, date, party, budget };
}

/** A query as a request that has an answer. A destination that it leaves out is drawn. */
export function requestAt(
  text: string,
  at: Pick<Situation, "time"> & Partial<Situation>,
  state = {},
): Request | undefined {
  const standpoint = { now: createClock(at.time).format(0), here: at.place };
  const said = requestIn(text, standpoint);
  const [part] = said?.parts ?? [];
  if (!said || !part) return undefined;
  const origin = "from" in part && spotsNamed(part.from, { seed: 0, here: at.place })[0];
  const ends =
    said.unsaid && origin
      ? citiesToward(origin, part).filter((city) => cityMeant(city.name, at.place) === city)
      : [];
  const whole = said.unsaid
    ? ends
        .slice(0, MAX_ENDS)
        .flatMap(({ name }) => requestIn(`${text} ${destinationOf(name)}`, standpoint) ?? [])
    : [said];
  const truth = truthOf(at.time, { ...state, here: at.place });
  const found = whole.find((one) => !one.unsaid && (isDecline(one) || truth.run(solve(one))));
  return found && requestSchema.safeParse(toJson({ ...found, unsaid: said.unsaid })).data;
}

/** What a user answers when asked where to. */
export const destinationOf = (name: string) => `To ${name}.`;
const [MAX_ENDS, MAX_DRAWS] = [4, 3];

/** Finds a query in the embedded world. `plain` is the same in other words, where a model has restated it. */
export function groundQuery(query: LoggedQuery, order?: DateOrder, plain = query.text): Grounding {
  const first = groundOnce(query, order, plain);
  // A day that was drawn may be wet, or its cheap seats gone.
  for (let draw = 1; first.isRead && !first.found.request && draw < MAX_DRAWS; draw++) {
    const { found } = groundOnce({ ...query, id: `${query.id} ${draw}` }, order, plain);
    if (found.request) return found;
  }
  return first.found;
}

function groundOnce(
  query: LoggedQuery,
  order: DateOrder | undefined,
  plain: string,
): { found: Grounding; isRead?: true } {
  const logged = situationOf(query, order);
  if (!mayBeRequest(plain)) return { found: logged };
  const dated = withinDays({ ...query, text: plain }, logged);
  const first = requestIn(plain, standpointOf(dated));
  if (!first) return { found: logged };
  const placed = withinReach(isDecline(first) ? { parts: [] } : first, query, logged, order);
  const at = placed === logged ? dated : withinDays({ ...query, text: plain }, placed);
  const booking = isDecline(first) ? bookingOf(query.text, at) : undefined;
  return { found: { ...at, request: requestAt(plain, at), booking }, isRead: true };
}
