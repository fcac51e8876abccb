import type { Trigger } from "detour/core";
import * as injector from "detour/injector";
import { describe, expect, it } from "vitest";
import { yard, yardBlueprint } from "../../../../tests/support/yard.ts";

const { disrupt, startAttempt } = injector;
const start = (triggers: Trigger[]) => startAttempt(yardBlueprint({ triggers }), yard);
const log = ({ events }) =>
  events
    .filter(({ trigger }) => trigger)
    .map(({ type, trigger, minute }) => `${type} ${trigger} ${minute}`);
const shut = (gate: string) => [{ set: `state.gates.${gate}.open`, to: "false" }];
const cue = { after: "send", bind: { gate: "call.args.gate" } };

describe("triggers", () => {
  it("fire in time order during one wait, and chain", async () => {
    const attempt = await start([
      ...disrupt({ id: "late", cue: { at: "40" } }, shut("a")),
      ...disrupt({ id: "early", cue: { at: "10" } }, shut("b")),
      ...disrupt({ id: "echo", cue: { at: "firedAt + 5", follows: "early" } }, shut("b")),
      ...disrupt({ id: "lapsed", cue: { at: "20", when: "state.gates.b.open" } }, shut("a")),
    ]);
    await attempt.call("wait", { minutes: 60 });
    expect(log(attempt)).toEqual(["fired early 10", "fired echo 15", "fired late 40"]);
  });

  it("log the first call that shows a change, and not one that only comes after it", async () => {
    const attempt = await start(disrupt({ id: "x", cue: { at: "1" } }, shut("b")));
    for (const gate of ["a", "a", "b", "b"]) await attempt.call("look", { gate });
    expect(log(attempt)).toEqual(["fired x 1", "seen x 2"]);
  });

  it("announce a change with the next result", async () => {
    const attempt = await start(
      disrupt({ id: "x", cue, notice: "'Gate ' + gate + ' has shut.'" }, shut("a")),
    );
    expect(await attempt.call("send", { gate: "a" })).toMatchObject({
      notices: ["Gate a has shut."],
    });
  });

  async function noticeOf(bind: Record<string, string>) {
    const attempt = await start([
      ...disrupt({ id: "first", cue }, []),
      ...disrupt(
        { id: "x", cue: { after: "look", follows: "first", bind }, notice: "text" },
        shut("a"),
      ),
    ]);
    await attempt.call("send", { gate: "a" });
    return (await attempt.call("look", { gate: "b" })).notices?.[0];
  }

  it.each([
    ["one that is listed later", { text: "head + tail", tail: "head + '!'", head: "'a'" }, "aa!"],
    [
      "one from inside a macro",
      { text: "['x'].map(i, tail + i)[0]", tail: "['y'].map(j, j)[0]" },
      "yx",
    ],
    ["an inherited name until it is bound anew", { text: "gate", gate: "'new'" }, "a"],
    ["the inherited name that they replace", { gate: "gate + '2'", text: "gate" }, "a2"],
  ])("let bindings use %s", async (_, bind, notice) => {
    expect(await noticeOf(bind)).toBe(notice);
  });

  it.each([
    [{ text: "one", one: "two", two: "one" }, /circle of bindings: one needs two needs one/],
    [{ text: "one", one: "twoo" }, /trigger x: the expression `twoo` finds no "twoo"/],
    [{ text: "constructor" }, /finds no "constructor"/],
  ])("refuse the bindings %j by name", async (bind, reason) => {
    await expect(noticeOf(bind)).rejects.toThrow(reason);
  });

  it("do not take another order of keys for a sighting", async () => {
    const reordered = "{'at': 0, 'site': 'north', 'crates': 0, 'open': true}";
    const attempt = await start(
      disrupt({ id: "x", cue: { at: "1" } }, [{ set: "state.gates.a", to: reordered }]),
    );
    for (const gate of ["a", "a"]) await attempt.call("look", { gate });
    expect(log(attempt)).toEqual(["fired x 1"]);
  });

  it("hold a guarded change while its condition lasts, and make it again", async () => {
    const ending = { until: "now >= since + 10", undo: [{ enable: "send" }] };
    const on = { after: "look", bind: { since: "now" } };
    const attempt = await start(
      disrupt({ id: "x", cue: on }, [{ disable: "send", reason: "Inspection." }], ending),
    );
    const errors = [];
    for (const tool of ["look", "send", "wait", "send", "look", "send"]) {
      errors.push((await attempt.call(tool, { gate: "a", minutes: 10 })).error);
    }
    expect(errors).toEqual([
      undefined,
      "Inspection.",
      undefined,
      undefined,
      undefined,
      "Inspection.",
    ]);
  });

  it("are not set off, or broken, by a call with bad arguments", async () => {
    const attempt = await startAttempt(yardBlueprint(), yard);
    for (const args of [{}, { gate: 7 }])
      expect((await attempt.call("send", args)).error).toMatch(/Bad/);
    expect(log(attempt)).toEqual([]);
  });

  it("wrap an environment that is already dynamic", async () => {
    const inner = injector.inject(
      await yard.open(yardBlueprint()),
      disrupt({ id: "x", cue: { at: "3" } }, shut("a")),
    );
    const outer = injector.inject(
      inner,
      disrupt({ id: "y", cue: { at: "5", when: "!state.gates.a.open" } }, shut("b")),
    );
    await outer.advance(10);
    expect(outer.state.gates).toMatchObject({ a: { open: false }, b: { open: false } });
  });
});

describe("after a crate is sent through gate a, and ten minutes", () => {
  const field = (name: string) => `state.gates[gate].${name}`;
  const up = "state.gates[item].open";
  it.each([
    [
      "T1 lets it lapse",
      injector.windowExpiry({ cue, minutes: "8", lapse: [{ set: field("crates"), to: "0" }] }),
      { gates: { a: { crates: 0 } } },
    ],
    [
      "T1 spares what was used",
      injector.windowExpiry({
        cue,
        minutes: "8",
        unless: `${field("crates")} > 0`,
        lapse: shut("a"),
      }),
      { gates: { a: { open: true } } },
    ],
    [
      "T2 reorders",
      injector.priorityReorder({ cue, queue: "state.queue", urgent: "'b'" }),
      { queue: ["b", "a"] },
    ],
    [
      "T3 resets",
      injector.quotaReset({ cue, boundary: "12", allowance: field("crates"), to: "9" }),
      { gates: { a: { crates: 9 } } },
    ],
    [
      "S1 moves it",
      injector.siteMismatch({ cue, site: field("site"), movesTo: "'south'" }),
      { gates: { a: { site: "south" } } },
    ],
    [
      "S2 has shut and reopened",
      injector.dependencyBlock({
        cue: { at: "1" },
        open: "state.gates.a.open",
        reopensAt: "9",
        also: shut("b"),
      }),
      { gates: { a: { open: true }, b: { open: false } } },
    ],
    [
      "S3 bars corridors",
      injector.routeRestriction({ cue, corridors: "state.queue", open: up }),
      { gates: { a: { open: false }, b: { open: false } } },
    ],
    [
      "ST1 shifts no more than there is",
      injector.resourceShift({
        cue,
        from: field("crates"),
        to: "state.gates.b.crates",
        amount: "5",
      }),
      { gates: { a: { crates: 0 }, b: { crates: 1 } } },
    ],
    [
      "ST2 has spread",
      injector.failureCascade({
        cue,
        sites: "[gate]",
        up,
        spreads: [{ sites: "['b']", cue: { at: "firedAt + 7" } }],
      }),
      { gates: { a: { open: false }, b: { open: false } } },
    ],
    [
      "ST3 parts the parties",
      injector.handoffFailure({
        cue,
        late: { times: [field("at")], by: "30" },
        elsewhere: { place: field("site"), to: "'east'" },
      }),
      { gates: { a: { at: 30, site: "east" } } },
    ],
  ])("%s", async (_, triggers, expected) => {
    const attempt = await start(triggers);
    await attempt.call("send", { gate: "a" });
    await attempt.call("wait", { minutes: 10 });
    expect(attempt.environment.state).toMatchObject(expected);
  });
});
