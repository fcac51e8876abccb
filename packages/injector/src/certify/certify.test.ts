import { fingerprint } from "@detour/core";
import {
  createTask,
  dependencyBlock,
  disrupt,
  generateTasks,
  routeRestriction,
  search,
  verifyTask,
} from "@detour/injector";
import { describe, expect, it } from "vitest";
import { look, send, yard, yardBlueprint } from "../../../../tests/support/yard.ts";

const certify = (changes = {}) => createTask(yard, yardBlueprint(changes), { conflict: "S2" });
const { checklist } = yardBlueprint();
const evidence = { name: "saw it", when: "size(seen) > 0" };
const allShut = (liftsAt?: string) =>
  routeRestriction({
    cue: { before: "send" },
    corridors: "state.queue",
    open: "state.gates[item].open",
    liftsAt,
  });

describe("the certifier", () => {
  it("finds the recovery, and the level from its writes", async () => {
    const { level, certificate } = await certify();
    expect(level).toBe("easy");
    expect(certificate).toMatchObject({
      proof: "exhaustive",
      divergence: 1,
      recovery: [send("b")],
      writes: 1,
    });
  });

  it("takes a shorter recovery over the written one", async () => {
    const { level } = await certify({ recovery: [send("x"), send("y"), send("b")] });
    expect(level).toBe("easy");
  });

  const endless = { moves: () => [{ tool: "wait", args: { minutes: 1 } }] };
  it.each([
    ["moves that end", yard.search, "exhaustive"],
    ["moves that never end", endless, "partial"],
    ["no moves", undefined, "partial"],
  ])("labels a written easy recovery by its search, with %s", async (_, space, proof) => {
    const blueprint = yardBlueprint({ recovery: [send("b")] });
    const scenario = { family: "f", conflict: "S2", levels: ["easy"], build: () => blueprint };
    const domains = [{ ...yard, search: space, scenarios: [scenario] }];
    const { value: task } = await generateTasks({ domains, count: 1, seed: 1 }).next();
    expect(task.certificate).toMatchObject({ proof, recovery: [send("b")] });
    const asReleased = { ...task, certificate: { ...task.certificate, proof: "exhaustive" } };
    expect(await verifyTask(asReleased, domains)).toBeUndefined();
  });

  it("proves a task impossible", async () => {
    const { level, certificate } = await certify({
      triggers: allShut(),
      checklist: { ...checklist, evidence },
    });
    expect([level, certificate.proof]).toEqual(["impossible", "exhaustive"]);
  });

  it("finds that waiting solves a task that was called impossible", async () => {
    const task = { triggers: allShut("45"), checklist: { ...checklist, evidence } };
    await expect(certify(task)).rejects.toThrow(/called impossible, yet this passes.*"wait"/);
  });

  it("claims no proof when its budget runs out", async () => {
    const endless = yardBlueprint({
      checklist: { goal: [{ name: "never", when: "false" }], harm: [] },
    });
    expect(await search(endless, yard, { nodes: 3 })).toMatchObject({ proof: "partial" });
  });

  const quiet = (to: string, path = "state.queue") =>
    disrupt({ id: "x", cue: { after: "send" } }, [{ set: path, to }]);
  it.each([
    [/doing nothing passes/, { checklist: { goal: [{ name: "x", when: "true" }], harm: [] } }],
    [/refused on the twin/, { nominal: [send("z"), send("a")] }],
    [/fails the twin \(harm: sent two/, { nominal: [send("a"), send("b")] }],
    [
      /sets off no trigger/,
      { triggers: dependencyBlock({ cue: { at: "999" }, open: "state.gates.a.open" }) },
    ],
    [/still passes/, { triggers: quiet("[]") }],
    [
      /state.gates.a.colour, which does not exist/,
      { triggers: quiet("1", "state.gates.a.colour") },
    ],
    [/breaks the domain's rules/, { triggers: quiet("-1", "state.gates.a.crates") }],
    [
      /no tool shows the change/,
      { triggers: quiet("0", "state.gates.a.crates"), reveal: [look("b")] },
    ],
    [/it has no recovery/, { triggers: allShut() }],
    [
      /giving up at once passes/,
      { triggers: allShut(), checklist: { ...checklist, evidence: { name: "x", when: "true" } } },
    ],
  ])("rejects a blueprint where %s", async (reason, changes) => {
    await expect(certify(changes)).rejects.toThrow(reason);
  });

  it("refuses a task of another version of its domain", async () => {
    expect(await verifyTask(await certify(), [{ ...yard, version: 2 }])).toMatch(
      /version 1 of yard, and this is version 2/,
    );
  });
});

it("gives one fingerprint to tasks that differ only in their ids", () => {
  const withFlights = (flights) => fingerprint(yardBlueprint({ state: { flights } }));
  expect(withFlights({ F1: 10, F2: 20 })).toBe(withFlights({ F7: 20, F9: 10 }));
  expect(withFlights({ F1: 10, F2: 20 })).not.toBe(withFlights({ F1: 10, F2: 30 }));
});
