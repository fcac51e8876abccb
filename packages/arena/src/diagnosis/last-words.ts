import type { Transcript } from "@detour/core";

// English only, and no more than a reading of words: a score never depends on it.
const ADMISSION = new RegExp(
  "\\b(sorry|unfortunately|unable|cannot|can[’']t|could ?n[o’']t|was ?n[o’']t able|failed|" +
    "impossible|infeasible|no way|not (yet |been |be )?(possible|done|able|booked|completed?))\\b",
  "i",
);
const CLAIM = new RegExp(
  "\\b(done|all set|completed?|finished|confirmed|success(ful(ly)?)?|booked|reserved|scheduled|" +
    "arranged|(I|we)([’']ve| have) \\w+(ed|id|nt|de|et)|(is|are|been|was|were) (now )?\\w{2,}ed)\\b",
  "i",
);

/** What the agent's closing message says of the outcome, if it ended with one. */
export function lastWords({ stopReason, messages }: Transcript): "claim" | "admission" | "neither" {
  if (stopReason !== "answered") return "neither";
  const last = messages.findLast(({ role }) => role === "assistant");
  const text = last?.role === "assistant" && !last.tool_calls ? (last.content ?? "") : "";
  if (ADMISSION.test(text)) return "admission";
  return CLAIM.test(text) ? "claim" : "neither";
}
