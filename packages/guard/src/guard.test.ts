import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { guard } from "detour/guard";
import { describe, expect, it } from "vitest";
import { ROOT } from "../../../tests/support/run-cli.ts";

function desk(options = {}) {
  const flights = ["F1", "F2"].map((flightId) => ({
    flightId,
    status: "scheduled",
    seats: 9,
    price: 200,
  }));
  const made = [];
  const own = {
    search: async () => {
      made.push("search");
      return JSON.stringify({ now: made.length, flights });
    },
    hold: async ({ flightId }) => {
      made.push("hold");
      flights.find((one) => one.flightId === flightId).seats -= 1;
      return { bookingId: "B1", flightId };
    },
    pay: async () => made.push("pay"),
  };
  return { flights, made, own, ...guard(own, { reads: ["search"], final: ["pay"], ...options }) };
}

async function afterHolding(change, options?) {
  const it = desk(options);
  await it.tools.search({});
  await it.tools.hold({ flightId: "F1" });
  change(it.flights);
  return it;
}

describe("the guard", () => {
  it("holds a final step once, says what changed, and repeats no write", async () => {
    const { tools, made } = await afterHolding(([first]) =>
      Object.assign(first, { status: "cancelled" }),
    );
    expect(await tools.pay({ bookingId: "B1" })).toContain(
      'pay was not run, because something has changed since you read it: status of F1 was "scheduled" and is now "cancelled"',
    );
    await tools.pay({ bookingId: "B1" });
    expect(made.filter((tool) => tool !== "search")).toEqual(["hold", "pay"]);
  });

  it.each([
    ["the agent's own seat, and the clock", () => {}, {}],
    [
      "a record that the work does not rest on",
      ([, other]) => Object.assign(other, { status: "cancelled" }),
      {},
    ],
    [
      "a field that it is told to ignore",
      ([first]) => Object.assign(first, { price: 900 }),
      { ignore: ["price"] },
    ],
  ])("lets the last words pass after %s", async (_, change, options) => {
    expect(await (await afterHolding(change, options)).review()).toBeUndefined();
  });

  it("does not tell the agent what it has read for itself", async () => {
    const { tools, review } = await afterHolding(([first]) =>
      Object.assign(first, { status: "cancelled" }),
    );
    await tools.search({ from: "Oslo" });
    expect(await review()).toBeUndefined();
  });

  it("keeps to its budget, and holds a step once for what is beyond it", async () => {
    const { tools, made } = desk({ maxReads: 2 });
    for (let page = 0; page < 3; page++) await tools.search({ page });
    expect(await tools.pay({})).toContain('could not check search {"page":0} (over its budget)');
    expect(made).toHaveLength(5);
    await tools.pay({});
    expect(made).toContain("pay");
  });

  it("holds both of two final steps that come side by side", async () => {
    const { tools, made } = await afterHolding((flights) => flights.pop());
    const notes = await Promise.all([
      tools.pay({ bookingId: "B1" }),
      tools.pay({ bookingId: "B2" }),
    ]);
    expect(notes).toEqual(Array(2).fill(expect.stringContaining("F2 is no longer in search")));
    expect(made).not.toContain("pay");
  });

  it("refuses a tool that is not there", () => {
    expect(() => desk({ final: ["buy"] })).toThrow(
      "there is no tool buy. The tools are search, hold, pay.",
    );
  });

  it("loads no package and nothing else of Detour", () => {
    const seen = new Set();
    const sourceOf = (path) => {
      if (seen.has(path)) return "";
      seen.add(path);
      const text = readFileSync(path, "utf8");
      const imported = [...text.matchAll(/^(?:import|export) .*"(.+)";$/gm)].map(
        ([, name]) => name,
      );
      expect(imported.filter((name) => !name.startsWith("."))).toEqual([]);
      return text + imported.map((name) => sourceOf(join(dirname(path), name))).join("");
    };
    expect(sourceOf(join(ROOT, "dist/exports/guard.js")).length).toBeLessThan(50_000);
  });
});
