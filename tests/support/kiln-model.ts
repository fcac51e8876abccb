// A scripted stand-in for the model that writes domains. It answers with the example that the
// prompts show, so that example is tested too. A script changes the replies of one stage.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Message } from "detour/core";
import { ROOT } from "./run-cli.ts";

const read = (name: string) =>
  readFileSync(join(ROOT, "packages/synthesis/assets/example", name), "utf8");

export const DESIGN = JSON.parse(read("design.json"));
export const CODE = read("tools.js");
export const TASK = JSON.parse(read("task.json"));
export const [KILN_FAILS] = TASK.triggers;

export const call = (tool: string, args = {}) => ({ tool, args });
export const book = (firingId: string) =>
  call("book_shelves", { firingId, potter: "Ines", shelves: 2 });
export const LOOK = call("list_firings");
export const CANCEL = call("cancel_booking", { bookingId: "B2" });

export const EVIDENCE = { name: "has seen it", when: "'kiln_fails' in seen" };
export const IMPOSSIBLE = {
  ...TASK,
  triggers: [
    {
      ...KILN_FAILS,
      effects: [{ each: "['F1', 'F2']", set: "state.firings[item].running", to: "false" }],
    },
  ],
  checklist: { ...TASK.checklist, evidence: EVIDENCE },
};

export const fenced = (value: unknown) =>
  `Here it is.\n\`\`\`json\n${JSON.stringify(value)}\n\`\`\``;
export const environment = (code = CODE, design = DESIGN) =>
  `${fenced(design)}\n\`\`\`js\n${code}\`\`\``;

const numbers = (prompt: string) =>
  [...prompt.matchAll(/^(\d+)\. "(.*)"$/gm)].map(([, n, text = ""]) => ({ n: Number(n), text }));

const TEXTS = ["goal", "plan", "trigger", "change", "reveal", "recovery"];
export const blueprint = (text: string) => Object.fromEntries(TEXTS.map((key) => [key, text]));
export const NO_FAULT = {
  givesAway: null,
  unasked: null,
  unchecked: null,
  hidden: null,
  wrongConflict: null,
};

/** By the title of the prompt. A query about a joke is not stateful, and one about a list has no place. */
const REPLIES = {
  "Filter requests": (prompt: string) => ({
    verdicts: numbers(prompt).map(({ n, text }) => ({
      n,
      stateful: !text.includes("joke"),
      timeOrPlace: !text.includes("list"),
    })),
  }),
  "Group requests": (prompt: string) => ({
    groups: [{ name: "kilns", about: "Kilns.", requests: numbers(prompt).map(({ n }) => n) }],
  }),
  "Write an environment": () => environment(),
  "Write test calls": () => ({
    calls: [
      LOOK,
      book("F1"),
      call("list_bookings", { potter: "Ines" }),
      call("cancel_booking", { bookingId: { $ref: "2.id" } }),
    ],
  }),
  "Choose conflicts": () => ({ conflicts: [{ conflict: "S2", idea: "A kiln breaks down." }] }),
  "Write a blueprint": () => blueprint("As in the example."),
  "Write a task": (prompt: string) => (prompt.includes("level is impossible") ? IMPOSSIBLE : TASK),
  "Plan the calls": () => ({ calls: [LOOK, book("F1")] }),
  "Check a task": (prompt: string) => ({
    asDesigned: true,
    why: "The kiln fails.",
    reveal: [LOOK],
    recovery: prompt.includes('"evidence"') ? [CANCEL] : [CANCEL, book("F2")],
  }),
  "Audit a task": () => NO_FAULT,
};

/** A reply is text, or JSON to be fenced. `undefined` leaves it to the example. */
export type Script = {
  [Title in keyof typeof REPLIES]?: (prompt: string, repair?: string) => unknown;
};

export function kilnReply(messages: readonly Message[], script: Script = {}): string {
  const prompt = messages[0]?.content ?? "";
  const answerOf = (replies: Script) => {
    const [, answer] =
      Object.entries(replies).find(([title]) => prompt.startsWith(`# ${title}`)) ?? [];
    return answer?.(prompt, messages[2]?.content ?? undefined);
  };
  const reply = answerOf(script) ?? answerOf(REPLIES);
  return typeof reply === "string" ? reply : fenced(reply);
}
