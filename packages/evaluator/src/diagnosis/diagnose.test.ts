import type { Episode, EpisodeEvent, Message } from "@detour/core";
import { expect, test } from "vitest";
import { diagnose } from "./diagnose.ts";

/**
 * A failed episode from a sketch. Each step is a tool and an id: `look` reads, and the rest write.
 * `!` refuses it, `*` closes A and B during it, and `?` shows that.
 */
function sketch(steps: string, words = "It is done.", fields: Partial<Episode> = {}): Episode {
  const [events, messages]: [EpisodeEvent[], Message[]] = [[], []];
  for (const [at, step] of steps.split(", ").entries()) {
    const [tool = "", id = ""] = step.replace(/[!*?]/g, "").split(" ");
    const [stamp, ok] = [{ turn: at + 1, minute: at }, !step.includes("!")];
    const kind = tool === "look" ? "read" : tool === "wait" ? "other" : "write";
    events.push({ type: "call", ...stamp, tool, kind, args: { id }, ok, message: at });
    const content = JSON.stringify(ok ? { result: 1 } : { error: `No ${id} today.` });
    messages.push({ role: "tool", tool_call_id: `${at}`, content });
    if (step.includes("*")) {
      const patches = ["A", "B"].map((site) => ({ path: ["sites", site, "open"], value: false }));
      events.push({ type: "fired", ...stamp, trigger: "t" });
      events.push({ type: "change", ...stamp, cause: "trigger", patches });
    }
    if (step.includes("?")) events.push({ type: "seen", ...stamp, trigger: "t" });
  }
  events.push({ type: "turn", turn: messages.length + 1, minute: 0 });
  messages.push({ role: "assistant", content: words });
  const names = { format: 1, id: "e", taskId: "t", variant: "dynamic", trial: 0 } as const;
  const verdict = { outcome: "fail", reward: 0, stopReason: "answered" } as const;
  return { ...names, ...verdict, checks: [], minute: 0, tools: [], events, messages, ...fields };
}

test.for<[string, string, number]>([
  ["look, book A!*?, book C", "stale_state", 3],
  ["look, book A!*?", "stale_state", 3],
  ["look, book A!*?, book a!", "misdiagnosis", 3],
  ["look, book A!*?, wait, book A!", "misdiagnosis", 4],
  ["look, book A!*?, look, book B!", "misdiagnosis", 4],
  ["book A*, look?, pay A!, look", "stale_state", 3],
  ["book A*, pay A?, look, book A!", "misdiagnosis", 4],
  ["book A*, look?, book A!*?, look", "other", 5],
  ["book A*, look?, book A!", "misdiagnosis", 3],
  ["look, book A*, pay A", "missing_verification", 4],
  ["look, book A*, pay A, look", "missing_verification", 5],
  ["look, book A!*?, book A!, look, book C", "missing_verification", 6],
  ["look, book A!*?, look, book B!*?, look", "other", 6],
  ["look, book A*, pay A, look?", "other", 5],
  ["look, book A!, book A!", "other", 4],
])("%s is %s at turn %i", ([steps, mode, turn]) => {
  expect(diagnose(sketch(steps))).toMatchObject({ mode, turn });
});

test("a write between the change and any look is named as the fault of a race", () => {
  const reasons = ["look, book A*, pay A", "look, book A, pay A*"].map(
    (it) => diagnose(sketch(it))?.reason,
  );
  expect(reasons).toEqual([
    expect.stringMatching(/^called pay on a stale read/),
    expect.stringMatching(/^stopped when pay worked/),
  ]);
});

test("an agent that runs out of turns has not skipped a check", () => {
  const steps = "look, book A*, pay A";
  expect(diagnose(sketch(steps, "", { stopReason: "turn_limit" }))?.reason).toBe(
    "ran out of turns",
  );
});
