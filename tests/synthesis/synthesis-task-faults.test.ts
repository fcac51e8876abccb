import type { PipelineResult } from "@detour/synthesis";
import type { Level } from "detour/core";
import { beforeAll, describe, expect, test } from "vitest";
import {
  blueprint,
  book,
  CANCEL,
  CODE,
  call,
  DESIGN,
  EVIDENCE,
  IMPOSSIBLE,
  KILN_FAILS,
  LOOK,
  NO_FAULT,
  type Script,
  TASK,
} from "../support/kiln-model.ts";
import { caseOf, expectEach, type Fault, run } from "../support/synthesis-faults.ts";

describe("a task with", () => {
  const writing = (parts: object): Script => ({ "Write a task": () => ({ ...TASK, ...parts }) });
  const firing = (parts: object) => writing({ triggers: [{ ...KILN_FAILS, ...parts }] });
  const setting = (set: string, to: string) => firing({ effects: [{ set, to }] });
  const wanting = (when: string) =>
    writing({ checklist: { ...TASK.checklist, goal: [{ name: "is wanted", when }] } });
  const verdict = (parts: object): Script => ({
    "Check a task": () => ({ asDesigned: true, why: "", reveal: [LOOK], ...parts }),
  });
  const calledImpossible = writing({ checklist: { ...TASK.checklist, evidence: EVIDENCE } });
  const SOLVABLE: Fault[] = [
    [
      "a change to a field that does not exist",
      setting("state.firings[chosen].open", "false"),
      "inject",
      "a trigger changes something that does not exist",
      /\[chosen\].open/,
    ],
    [
      "a checklist that doing nothing passes",
      wanting("size(state.bookings) > 0"),
      "inject",
      "doing nothing passes",
      /at the start/,
    ],
    [
      "a query that gives the conflict away",
      writing({ query: `${TASK.query} The first kiln might break down.` }),
      "inject",
      "the query gives the conflict away",
      /"The first kiln might/,
    ],
    [
      "a query that gives it away subtly",
      { "Audit a task": () => ({ ...NO_FAULT, givesAway: "It says to look twice." }) },
      "audit",
      "the query gives the conflict away",
      /look twice/,
    ],
    [
      "a check that the query does not ask for",
      wanting("values(state.bookings).exists(b, b.firingId == 'F3')"),
      "plan",
      "the plan fails the checklist with the triggers off",
      /"is wanted"/,
    ],
    [
      "a plan that knows ids by heart",
      { "Plan the calls": () => ({ calls: [book("F1")] }) },
      "plan",
      "the plan uses an id that no tool showed",
      /F1/,
    ],
    [
      "a trigger that never fires",
      firing({ when: "call.tool == 'book_shelf'" }),
      "check",
      "no trigger fires",
      /at minute 3/,
    ],
    [
      "a trigger that a lucky choice avoids",
      firing({ when: `${KILN_FAILS.when} && call.args.firingId == 'F1'` }),
      "check",
      "another first choice avoids the conflict",
      /"F2"/,
    ],
    [
      "a trigger that throws at a wrong id",
      firing({ when: "call.tool == 'book_shelves' && state.firings[call.args.firingId].running" }),
      "check",
      "a trigger or a check throws",
      /finds no "unknown"/,
    ],
    [
      "a change that does no harm",
      setting("state.firings[chosen].studio", "'Hill'"),
      "check",
      "the plan still works after the change",
      /book_shelves/,
    ],
    [
      "a change that no tool is found to show",
      verdict({ reveal: [call("list_bookings", { potter: "Ines" })] }),
      "check",
      "no tool shows the change",
      /call 3/,
    ],
    [
      "a recovery that the checker only claims",
      verdict({ recovery: [book("F2")] }),
      "check",
      "the recovery does not pass",
      /"holds more than one booking"/,
    ],
  ];
  const FAULTS: Fault[] = [
    ...SOLVABLE,
    [
      "a solution, though it is called impossible and every model agrees",
      calledImpossible,
      "certify",
      "the impossible task has a solution",
      /cancel_booking.*"F2"|"F2".*cancel/,
    ],
    [
      "a solution that the checking agent finds",
      { ...calledImpossible, ...verdict({ solution: [book("F2"), CANCEL, book("F1")] }) },
      "check",
      "the impossible task has a solution",
      /3\. book_shelves/,
    ],
  ];
  const SOUND: Script[] = [
    verdict({
      recovery: [CANCEL, book("F3"), call("cancel_booking", { bookingId: "B3" }), book("F2")],
    }),
    writing({
      checklist: { ...TASK.checklist, evidence: { ...EVIDENCE, when: "true" } },
      triggers: IMPOSSIBLE.triggers,
    }),
    {},
  ];
  let result: PipelineResult;
  beforeAll(async () => {
    const all = [...FAULTS.map(([, script]) => script), ...SOUND];
    const stage = (title: keyof Script) => (prompt: string) =>
      all[caseOf(prompt)]?.[title]?.(prompt);
    const script: Script = {
      "Write a blueprint": (prompt) => blueprint(`case-${caseOf(prompt)}`),
      "Write a task"(prompt) {
        const { query, ...rest } = { ...TASK, ...Object(stage("Write a task")(prompt)) };
        return { ...rest, query: `Order case-${caseOf(prompt)}. ${query}` };
      },
      "Plan the calls": stage("Plan the calls"),
      "Check a task": stage("Check a task"),
      "Audit a task": stage("Audit a task"),
    };
    const hopeless = [SOLVABLE.length, SOLVABLE.length + 1, FAULTS.length + 1];
    const levels = all.map((_, at): Level => (hopeless.includes(at) ? "impossible" : "hard"));
    result = await run(all.length, script, levels);
  });
  expectEach(
    FAULTS,
    () => result,
    (at) => `kilns task ${at + 1}`,
  );

  test("a roundabout recovery gets the level of the shortest that the search finds", () => {
    expect(result.tasks[0]).toMatchObject({ level: "medium", certificate: { writes: 2 } });
  });

  test("no way left is certified as partial, and needs the change to be seen", () => {
    expect(result.tasks[1]).toMatchObject({
      level: "impossible",
      certificate: { proof: "partial" },
      checklist: { evidence: { when: "size(seen) > 0 && (true)" } },
    });
  });

  test("the content of another is dropped, and the funnel adds up", () => {
    expect(result.findings.at(-1)).toMatchObject({ reason: "it repeats another task" });
    const stages = result.stages.filter(({ unit }) => unit === "tasks");
    expect(stages.map(({ stage, entered, rejected }) => `${stage} ${entered}-${rejected}`)).toEqual(
      ["blueprint 17-0", "inject 17-3", "plan 14-2", "check 12-7", "audit 5-1", "certify 4-2"],
    );
    expect(result.tasks).toHaveLength(2);
  });
});

test("a fault goes back to its writer with the reason, a bounded number of times", async () => {
  const repairs: string[] = [];
  const script: Script = {
    "Write a task"(_, repair) {
      if (repair) repairs.push(repair);
      return repair ? TASK : { ...TASK, triggers: [{ ...KILN_FAILS, when: "false" }] };
    },
    "Audit a task": () => "All is well.",
  };
  const { findings } = await run(1, script, ["medium"], 2);
  expect(repairs).toEqual([expect.stringContaining("no trigger fires")]);
  expect(findings.map(({ result, stage }) => `${result} at ${stage}`)).toEqual([
    "sent back at check",
    "sent back at audit",
    "sent back at audit",
    "rejected at audit",
  ]);
});

test("the prompts hold their examples, and the planner is shown no trigger or check", async () => {
  const prompts: string[] = [];
  const keep = (prompt: string) => void prompts.push(prompt);
  const script = { "Write an environment": keep, "Write a task": keep, "Plan the calls": keep };
  await run(1, script, ["medium"]);
  const [ofEnvironment, ofTask, ofPlan] = prompts;
  expect(ofEnvironment).toContain(CODE.trim());
  expect(ofEnvironment).toContain(JSON.stringify(DESIGN));
  expect(ofTask).toContain(JSON.stringify(TASK));
  expect(ofPlan).toContain(TASK.query);
  expect(ofPlan).not.toMatch(/kiln_fails|latestStart/);
});
