import type { JsonObject } from "../json.ts";
import type { LoggedConversation, Note, Span } from "./conversation.ts";
import { readChat, readInspect, readTau2, readTauBench, readVerifiers } from "./harnesses.ts";
import { OTLP_LISTS, otelSpans } from "./otel-spans.ts";
import { langfuseSpans, langsmithSpans } from "./platform-spans.ts";

type Format = {
  /** A record is of this format if it has all the keys of one sign. `a|b` is either. */
  signs: string[];
} & (
  | { read(record: JsonObject, note: Note): LoggedConversation[] }
  | { spans(record: JsonObject): Span[] }
);

/** In the order in which they are tried. */
export const FORMATS = {
  otel: {
    signs: [OTLP_LISTS.join("|"), "attributes spanId|span_id|traceId|trace_id|context"],
    spans: otelSpans,
  },
  langsmith: { signs: ["run_type inputs|outputs|trace_id"], spans: langsmithSpans },
  langfuse: {
    signs: [
      "observations trace|input|timestamp",
      "id type traceId|trace_id startTime|start_time",
      "id type traceId name input output",
      "id name timestamp input output sessionId|session_id",
    ],
    spans: langfuseSpans,
  },
  inspect: { signs: ["id epoch messages scores|target|events|error"], read: readInspect },
  "tau-bench": { signs: ["task_id traj"], read: readTauBench },
  "tau2-bench": { signs: ["task_id reward_info|termination_reason"], read: readTau2 },
  verifiers: {
    signs: ["task nodes|traces", "ok traces", "prompt completion example_id|reward"],
    read: readVerifiers,
  },
  openai: { signs: ["messages|conversations"], read: readChat },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;

const isFormat = (name: string): name is FormatName => name in FORMATS;

/** The format of a record or a table with these keys. `first` is tried before the others. */
export function formatOf(keys: string[], first?: FormatName): FormatName | undefined {
  const has = (names: string) => names.split("|").some((name) => keys.includes(name));
  return [...(first ? [first] : []), ...Object.keys(FORMATS).filter(isFormat)].find(
    (name) =>
      // A row's `messages` win over a `prompt` beside them.
      !(name === "verifiers" && has("messages")) &&
      FORMATS[name].signs.some((sign) => sign.split(" ").every(has)),
  );
}
