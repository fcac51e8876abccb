import type { JsonObject } from "../json.ts";
import type { Span } from "./conversation.ts";
import { decoded, objectIn, objectsIn, pick, word } from "./loose-json.ts";
import { millisecondsOf, shortFields, spanContent } from "./span-content.ts";

function timesOf(record: JsonObject) {
  const time = word(record, "startTime", "start_time", "timestamp");
  const end = word(record, "endTime", "end_time");
  return { time, start: millisecondsOf(time), end: millisecondsOf(end ?? time) };
}

/** A trace of Langfuse's with its observations, or one observation. */
export function langfuseSpans(record: JsonObject): Span[] {
  const inner = objectsIn([record.trace ?? null, ...objectsIn(record.observations)]);
  const [id = "", trace] = [word(record, "id"), word(record, "traceId", "trace_id")];
  if (!id && !trace) return inner.flatMap(langfuseSpans);
  const metadata = objectIn(record.metadata);
  const named = objectsIn(record.scores).map(({ name, value }) => [name, value]);
  const scores = Object.fromEntries(named);
  const span: Span = {
    format: "langfuse",
    trace: trace ?? id,
    // Its first observation may have the trace's own id.
    id: trace && id ? `observation ${id}` : id,
    parent: trace && parentOf(record, trace),
    ...timesOf(record),
    session: word(record, "sessionId", "session_id"),
    fields: shortFields({ ...(!trace && record), ...metadata, ...scores, metadata, scores }),
    ...spanContent({
      kind: word(record, "type"),
      name: word(record, "name"),
      callId: word(metadata, "tool_call_id"),
      input: record.input,
      output: record.type === "TOOL" ? decoded(record.output) : record.output,
      error: record.level === "ERROR" && (pick(record, "statusMessage", "status_message") ?? true),
    }),
  };
  return [span, ...inner.flatMap((one) => langfuseSpans({ traceId: id, ...one }))];
}

function parentOf(observation: JsonObject, trace: string): string {
  const parent = word(observation, "parentObservationId", "parent_observation_id");
  return parent ? `observation ${parent}` : trace;
}

/** A run of LangSmith's, with the runs inside it. */
export function langsmithSpans(run: JsonObject): Span[] {
  const id = word(run, "id") ?? "";
  const parent = word(run, "parent_run_id");
  const trace = word(run, "trace_id") ?? parent ?? id;
  const extra = objectIn(run.extra);
  const metadata = objectIn(extra.metadata);
  const feedback = Object.entries(objectIn(run.feedback_stats));
  const scores = Object.fromEntries(feedback.map(([name, stats]) => [name, objectIn(stats).avg]));
  const outputs = objectIn(run.outputs);
  const isTool = run.run_type === "tool";
  const span: Span = {
    format: "langsmith",
    trace,
    id,
    parent,
    ...timesOf(run),
    session: word(metadata, "thread_id", "session_id", "conversation_id"),
    fields: shortFields({ ...(!parent && run), ...metadata, ...scores, metadata, scores }),
    ...spanContent({
      kind: word(run, "run_type"),
      name: word(run, "name"),
      callId: word(extra, "tool_call_id"),
      input: run.inputs,
      // What is not an object is stored under `output`.
      output: isTool && Object.keys(outputs).join() === "output" ? outputs.output : run.outputs,
      tools: objectIn(extra.invocation_params).tools,
      error: run.error,
    }),
  };
  const inside = objectsIn(run.child_runs).map((one) => ({
    ...one,
    trace_id: trace,
    parent_run_id: id,
  }));
  return [span, ...inside.flatMap(langsmithSpans)];
}
