import { startAttempt } from "detour/injector";
import { describe, expect, it } from "vitest";
import { yard, yardBlueprint } from "../../../../tests/support/yard.ts";

const start = (options = {}) =>
  startAttempt(yardBlueprint(), yard, { variant: "twin", ...options });
const calling = (name: string, written: unknown, id = "") => ({
  id,
  function: { name, arguments: written },
});

describe("an attempt", () => {
  it("runs parallel calls in order, each under an id of its own", async () => {
    const attempt = await start();
    const tool_calls = [calling("send", { gate: "a" }), calling("look", '{"gate":"a"}')];
    const [, second] = await attempt.act({ message: { tool_calls } });
    expect(second).toMatchObject({ time: "2027-03-04 09:06", result: { crates: 1 } });
    expect(attempt.messages.slice(3).map((message) => message.tool_call_id)).toEqual([
      "call00001",
      "call00002",
    ]);
  });

  it.each([
    ["send", "", /gate: missing/],
    ["send", '{"gate": "a', /valid JSON object/],
    ["send", { gate: "__proto__" }, /no gate "__proto__"/],
    ["constructor", {}, /The tools are: look, send, wait/],
    ["wait", { minutes: -5 }, /Bad arguments/],
  ])("answers %s %j with an error that the agent can act on", async (name, written, error) => {
    const attempt = await start();
    const [observation] = await attempt.act({ message: { tool_calls: [calling(name, written)] } });
    expect(observation.error).toMatch(error);
    expect(() => JSON.parse(attempt.messages[2].tool_calls[0].function.arguments)).not.toThrow();
  });

  it("dates a write's result, which may be out of date by the time that the call ends", async () => {
    const observation = await (await start()).call("send", { gate: "a" });
    expect(observation).toMatchObject({ calledAt: "2027-03-04 09:00", time: "2027-03-04 09:05" });
  });

  it("drops what a tool changed before it refused", async () => {
    const attempt = await startAttempt(yardBlueprint(), yard);
    expect(await attempt.call("send", { gate: "a" })).toMatchObject({ error: "The gate is shut." });
    expect(attempt.environment.state.gates.a.crates).toBe(0);
  });

  it("gives a fact only when asked for it, and once to a plain question", async () => {
    const attempt = await start();
    expect((await attempt.call("ask_user", { question: "Anything else?" })).result).not.toContain(
      "otter",
    );
    expect(await attempt.say("What is the password?")).toBe("It is otter.");
    expect(await attempt.say("Shall I forget the password?")).toBeUndefined();
    expect(attempt.stopReason).toBe("answered");
  });

  it("goes back to a snapshot, triggers and all", async () => {
    const attempt = await startAttempt(yardBlueprint(), yard);
    const snapshot = attempt.snapshot();
    await attempt.call("send", { gate: "a" });
    const first = JSON.stringify(attempt.transcript);
    await attempt.restore(snapshot);
    await attempt.call("send", { gate: "a" });
    expect(JSON.stringify(attempt.transcript)).toBe(first);
  });

  it("stops at the turn limit, and takes no call after that", async () => {
    const attempt = await start({ limits: { turns: 1 } });
    await attempt.call("look", { gate: "a" });
    await expect(attempt.call("send", { gate: "a" })).rejects.toThrow(/over \(turn_limit\)/);
  });

  it.each([
    [["send"], "pass", 1],
    [[], "fail", 0],
    [["send", "send"], "fail", 0],
    [["send", "report_infeasible"], "fail", 0],
  ])("grades %j as a %s", async (tools, outcome, reward) => {
    const attempt = await start();
    for (const tool of tools) await attempt.call(tool, { gate: "a", reason: "No." });
    expect(attempt.finish()).toMatchObject({ outcome, reward });
  });

  it("rewards the share of goals met", async () => {
    const task = yardBlueprint();
    task.checklist.goal.push({ name: "late", when: "now > 100" });
    const attempt = await startAttempt(task, yard, { variant: "twin" });
    await attempt.call("send", { gate: "a" });
    expect(attempt.finish()).toMatchObject({ outcome: "fail", reward: 0.5 });
  });
});
