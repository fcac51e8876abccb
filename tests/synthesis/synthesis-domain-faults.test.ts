import type { PipelineResult } from "@detour/synthesis";
import { beforeAll, describe, expect, test } from "vitest";
import { CODE, DESIGN, environment, type Script } from "../support/kiln-model.ts";
import { caseOf, expectEach, type Fault, run } from "../support/synthesis-faults.ts";

describe("a domain with", () => {
  const replying = (text: string): Script => ({ "Write an environment": () => text });
  const cancelling = (line: string) =>
    replying(environment(CODE.replace('booking.status = "cancelled";', line)));
  const FAULTS: Fault[] = [
    [
      "broken JSON",
      replying('```json\n{"description": "Kilns.",}\n```'),
      "environment",
      "the reply is not valid JSON",
      /position 25/,
    ],
    [
      "a pattern in its schema",
      replying(environment(CODE, { ...DESIGN, state: { type: "object", pattern: "(a+)+" } })),
      "environment",
      "the reply does not fit its schema",
      /unknown key "pattern"/,
    ],
    [
      "code that does not parse",
      replying(environment(`export ${CODE}`)),
      "environment",
      "the code throws",
      /SyntaxError.*line 1/,
    ],
    [
      "code that throws",
      cancelling("booking.kiln.stop();"),
      "validate",
      "the code throws",
      /cancel_booking.*TypeError.*line 36/,
    ],
    [
      "code that throws only at a wrong id",
      replying(environment(CODE.replace(/find\(state.bookings.*/, "state.bookings[bookingId];"))),
      "validate",
      "the code throws",
      /"bookingId":"unknown"/,
    ],
    [
      "code that loops for ever",
      cancelling("for (;;);"),
      "validate",
      "the code runs too long",
      /cancel_booking.*steps/,
    ],
    [
      "code that eats memory",
      cancelling("for (const all = []; ; ) all.push(new Array(1e6).fill(0));"),
      "validate",
      "the code uses too much memory",
      /64 MB/,
    ],
    [
      "code that reaches for the host",
      cancelling("booking.status = require('node:os').hostname();"),
      "validate",
      "the code reaches for the host",
      /uses require/,
    ],
    [
      "code that spoils the state",
      cancelling("booking.status = 'gone';"),
      "validate",
      "the code breaks the state's schema",
      /bookings.B2.status/,
    ],
    [
      "a tool that returns nothing",
      cancelling("booking.status = 'cancelled'; return;"),
      "validate",
      "a tool returns nothing",
      /cancel_booking/,
    ],
  ];
  let result: PipelineResult;
  beforeAll(async () => {
    const count = FAULTS.length + 1;
    const groups = Array.from({ length: count }, (_, at) => ({
      ...{ name: `kilns-${at}`, about: "Kilns." },
      requests: [at + 1],
    }));
    const script: Script = {
      "Group requests": () => ({ groups }),
      "Write an environment": (prompt) =>
        FAULTS[caseOf(prompt)]?.[1]["Write an environment"]?.(prompt),
    };
    result = await run(count, script, ["medium"], 0, count);
  });
  expectEach(
    FAULTS,
    () => result,
    (at) => `kilns-${at}`,
  );

  test("no fault comes through beside them, and gives a task", () => {
    expect(result.domains).toEqual([`kilns-${FAULTS.length}`]);
    expect(result.tasks).toMatchObject([{ level: "medium", conflict: "S2" }]);
  });
});
