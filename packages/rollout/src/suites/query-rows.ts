import {
  type BaseTask,
  groundingSchema,
  InputError,
  isJsonObject,
  type JsonObject,
  messageOf,
  parseInput,
  type QueryTask,
  queryTaskSchema,
  type Request,
  taskSchema,
  toJson,
} from "@detour/core";
import { BUILT_IN_KINDS, findKind, offerKinds } from "@detour/evaluator";
import { atlas, readTimestamp, requestAt, situationOf, withRequest } from "@detour/tools";
import { z } from "zod";

const DEFAULTS = { format: 1, kind: "query", domain: { name: atlas.name, version: atlas.version } };
const DECLINE: Request = { parts: [{ kind: "decline", like: "place" }] };
/** TravelBench's times have no zone, and its users are in China. */
const TRAVELBENCH_ZONE = "Asia/Shanghai";

const flag = z.union([z.boolean(), z.stringbool(), z.literal([0, 1]).transform(Boolean)], {
  error: "true or false is expected",
});

const travelBenchSchema = z.object({
  trace_id: z.union([z.string().min(1), z.number()], { error: "a text or a number is expected" }),
  time: z.string(),
  query: z.string(),
  primary_intent: z.string().nullish(),
  context: z.string().nullish(),
  user_profile: z.string().nullish(),
  missing_tool: flag,
  missing_info: flag,
  no_actionable: flag,
  avg_tool_calls: z.coerce.number({ error: "a number or null is expected" }).nullish(),
});

const poolRowSchema = z.object({
  id: z.string(),
  text: z.string(),
  intent: z.string({ error: "missing. Run curate at least as far as the annotate stage" }),
  difficulty: z.number(),
  time: z.string().optional(),
  place: z.string().optional(),
  grounding: groundingSchema.optional(),
  source: z.object({ file: z.string(), row: z.number() }).optional(),
});

function fromTravelBench(written: JsonObject, place: string) {
  const row = parseInput(travelBenchSchema, written, place);
  const start = readTimestamp(row.time, TRAVELBENCH_ZONE);
  if (!start)
    throw new InputError(
      `${place}: time: write ${JSON.stringify(row.time)} like 2025-11-02 08:00.`,
    );
  const [lat, lon] = ["latitude", "longitude"].map((name) =>
    Number(new RegExp(`${name}[:：]\\s*(-?\\d+\\.?\\d*)`, "i").exec(row.context ?? "")?.[1]),
  );
  // A position that the phone did not know is written as -9999999.
  const isOnEarth = Math.abs(lat ?? NaN) <= 90 && Math.abs(lon ?? NaN) <= 180;
  const isUnsolvable = row.missing_tool || row.missing_info || row.no_actionable;
  // Its `intent` is left out: it often says why a query cannot be met.
  return {
    ...DEFAULTS,
    id: `travelbench-${String(row.trace_id).trim()}`,
    time: { start, zone: TRAVELBENCH_ZONE },
    place: isOnEarth ? { lat, lon } : undefined,
    query: row.query,
    context: row.context?.trim() || undefined,
    intent: row.primary_intent?.trim() || undefined,
    difficulty: isUnsolvable
      ? -1
      : Math.min(5, Math.max(1, Math.ceil((row.avg_tool_calls ?? 0) / 2))),
    user: row.user_profile ? { persona: row.user_profile, facts: [] } : undefined,
  };
}

/** A curated query. One that `curate` did not ground is only given its time and its place. */
function fromPool(written: JsonObject, where: string) {
  const row = parseInput(poolRowSchema, written, where);
  const { id, text, intent, difficulty, source, grounding } = row;
  const { time, place } = grounding ?? situationOf(row);
  const seedQuery = source && { id, text, ...source };
  return {
    ...DEFAULTS,
    id,
    time,
    place,
    query: text,
    intent,
    difficulty,
    request: grounding?.request,
    seedQuery,
  };
}

/** A query with its request, if the rules can read one. A pool's -1 is only a guess, and anyone else's is believed. */
function understood(task: QueryTask, isFromPool: boolean): QueryTask {
  if (task.format === 3 && task.request) return task;
  const isRefused = task.difficulty < 0 && !isFromPool;
  function read() {
    try {
      return task.context || task.difficulty === 0
        ? undefined
        : requestAt(task.query, task, task.state);
    } catch (error) {
      throw new InputError(`Task ${task.id}: ${messageOf(error)}`, { cause: error });
    }
  }
  const request = task.request ?? (isRefused ? DECLINE : read());
  return request ? withRequest(task, request) : task;
}

/** A suite's row as a task: a task of any kind, a row of TravelBench or one of a curated pool. */
export function taskOfRow(row: unknown, place: string, kinds = BUILT_IN_KINDS): BaseTask {
  if (!isJsonObject(row)) return parseInput(taskSchema, row, place);
  const query = (fields: object) =>
    understood(parseInput(queryTaskSchema, toJson(fields), place), "text" in row);
  if (row.kind === "query") return query({ ...DEFAULTS, ...row });
  if ("kind" in row) {
    const kind = findKind({ kind: String(row.kind) }, kinds);
    if (kind) return parseInput(kind.schema, row, place);
    throw new InputError(
      `${place}: kind: ${JSON.stringify(row.kind)} is not known. ${offerKinds(kinds)}.`,
    );
  }
  if ("trace_id" in row || "no_actionable" in row) return query(fromTravelBench(row, place));
  return "text" in row ? query(fromPool(row, place)) : parseInput(taskSchema, row, place);
}
