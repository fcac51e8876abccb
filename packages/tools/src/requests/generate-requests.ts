import {
  canonicalJson,
  createClock,
  createRandom,
  DetourError,
  digest,
  type Part,
  type QueryTask,
  queryTaskSchema,
  type Request,
  requestSchema,
  toJson,
} from "@detour/core";
import { atlas } from "../atlas.ts";
import { readTimestamp } from "../reading/timestamp.ts";
import { shifted } from "../world/geo.ts";
import { check, difficultyOf, LIMIT_SLOTS, solve } from "./answer.ts";
import { SHAPES, TOWNS } from "./draw-request.ts";
import type { Truth } from "./kinds/kind.ts";
import { type Language, sayRequest } from "./phrasings.ts";
import { setOf } from "./request-futures.ts";
import { withRequest } from "./task-of-request.ts";
import { truthOf } from "./truth.ts";

const MAX_DRAWS = 400;
const SHARE_IN_CHINESE = 0.3;

export interface RequestOptions {
  count: number;
  seed: string | number;
  /** Each draw is then a set, whose change comes while the user is asked. */
  sets?: boolean;
  /** By default, the ten kinds and their combinations in turn. */
  shapes?: readonly string[];
  difficulties?: readonly number[];
  /** Requests to stay clear of, as `requestPrint` gives them. The new ones are added. */
  taken?: Set<string>;
}

export const REQUEST_SHAPES = Object.keys(SHAPES);
export const requestPrint = ({ request, query }: QueryTask) => digest(request?.parts ?? query);

/** A request without each of its limits in turn. */
export function loosened({ parts }: Request): Request[] {
  return parts.flatMap((part, at) =>
    Object.keys(part)
      .filter((slot) => LIMIT_SLOTS.includes(slot) && slot !== "by" && slot !== "hotel")
      .map((slot) => ({ parts: parts.with(at, { ...part, [slot]: undefined }) })),
  );
}

/** A limit that the plainest answer keeps anyway tests nothing, so it is dropped. */
function tightened(request: Request, truth: Truth): Request {
  const idle = loosened(request).find((looser) => {
    const answer = truth.run(solve(looser));
    return answer && check(request, answer.facts, truth).every(({ holds }) => holds);
  });
  return idle ? tightened(requestSchema.parse(toJson(idle)), truth) : request;
}

function drawTask(shape: string, seed: (string | number)[]): QueryTask | undefined {
  const random = createRandom(...seed);
  const language: Language = random.chance(SHARE_IN_CHINESE) ? "zh" : "en";
  const home = random.pick(TOWNS[language]());
  const { zone } = home.city;
  const start =
    readTimestamp(`2027-${random.int(1, 12)}-${random.int(1, 28)} ${random.int(8, 19)}:00`, zone) ??
    "";
  const [time, place] = [
    { start, zone },
    shifted(home.city, random.float() - 0.5, random.float() - 0.5),
  ];
  const today = createClock(time).format(0).slice(0, 10);
  const parts: Part[] = SHAPES[shape]?.({ random, language, home, today }) ?? [];
  const { data: drawn } = requestSchema.safeParse(toJson({ parts }));
  const truth = truthOf(time, { here: { ...place } });
  const goesNowhere = parts.some((part) => "from" in part && part.from === part.to);
  if (!drawn || goesNowhere || !truth.run(solve(drawn))) return undefined;
  const request = tightened(drawn, truth);
  const query = sayRequest(request.parts, today, language, random);
  const id = `atlas-${digest([canonicalJson(request), time]).slice(0, 10)}`;
  const domain = { name: atlas.name, version: atlas.version };
  return withRequest(
    queryTaskSchema.parse({ format: 3, kind: "query", id, domain, time, place, query }),
    request,
  );
}

/** Streams requests on the embedded world, each of which has an answer. With `sets`, `count` counts sets. */
export function* generateRequests(options: RequestOptions): Generator<QueryTask[]> {
  const { count, seed, sets, difficulties, taken = new Set() } = options;
  // Nothing befalls a fact, and a comparison names no service to cancel.
  const shapes = (options.shapes ?? REQUEST_SHAPES).filter(
    (it) => !sets || !["fact", "comparison"].includes(it),
  );
  for (let index = 0, turn = 0; index < count; index++) {
    let tasks: QueryTask[] = [];
    for (let draw = 0; tasks.length === 0; draw++) {
      if (draw === MAX_DRAWS)
        throw new DetourError(
          `atlas gave no new request of that kind and difficulty in ${MAX_DRAWS} draws.`,
        );
      // A shape that cannot have the difficulty gives way to the next.
      if (draw % 25 === 24) turn += 1;
      const task = drawTask(shapes[turn % shapes.length] ?? "", [seed, "request", index, draw]);
      if (!task?.request || taken.has(requestPrint(task))) continue;
      const made = sets ? setOf(task) : [task];
      if (
        made.some(
          ({ request }) => request && difficulties && !difficulties.includes(difficultyOf(request)),
        )
      )
        continue;
      taken.add(requestPrint(task));
      tasks = made;
    }
    turn += 1;
    yield tasks;
  }
}
