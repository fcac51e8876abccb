// What costs a play or a search is tested on a sample. scripts/bench/suites.ts takes every task.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CONFLICTS } from "@detour/core";
import { domainOf, solutionOf } from "@detour/injector";
import { verifySuite } from "@detour/workflows";
import { evaluate } from "detour";
import { arenaDomains } from "detour/domains";
import { search } from "detour/injector";
import { loadSuite } from "detour/workflows";
import { describe, expect, it } from "vitest";
import { withSortedKeys } from "../support/key-orders.ts";
import { freshFolder } from "../support/run-cli.ts";

const suite = await loadSuite("arena-2");
const biting = suite.tasks.filter(({ future }) => future === "biting");
const sampled = [...new Set(suite.tasks.map(({ set }) => set))].filter((_, at) => at % 13 === 0);
const sample = suite.tasks.filter(({ set }) => sampled.includes(set));
const sets = async (agent, more = {}) =>
  (await evaluate({ suite: sample, agent, runs: 1, ...more })).sets;

describe("arena-2", () => {
  it("is the one that its version names", () => {
    expect([suite.version, suite.hash]).toEqual([1, "461f48c1f46016de"]);
  });

  it("certifies, whatever the order of its keys", async () => {
    const path = join(freshFolder(), "tasks.jsonl");
    writeFileSync(path, sample.map(withSortedKeys).join("\n"));
    const { byFuture, byDomain, rejected } = await verifySuite(path);
    expect(rejected).toEqual([]);
    expect(byFuture).toEqual({ calm: 16, harmless: 16, biting: 16, fatal: 16 });
    expect(Object.keys(byDomain)).toHaveLength(8);
    expect(
      suite.tasks.filter(
        ({ future, certificate }) => future === "fatal" && certificate.proof === "partial",
      ),
    ).toEqual([]);
  });

  it.each(CONFLICTS)("has %s among its written and its derived changes", (conflict) => {
    const origins = biting
      .filter((task) => task.conflict === conflict)
      .map(({ change }) => change.origin);
    expect(new Set(origins)).toEqual(new Set(["written", "derived"]));
  });

  it("is passed by replanner, whose futures look the same to the letter until the change", async () => {
    const episodes = new Map();
    const { passed } = await sets("replanner", {
      onEpisode: (one) => episodes.set(one.taskId, one),
    });
    expect(passed).toBeGreaterThanOrEqual(15);
    for (const task of sample) {
      const calm = suite.tasks.find(({ set, future }) => set === task.set && future === "calm");
      const { events, messages } = episodes.get(task.id);
      const fired = events.findIndex(({ type }) => type === "fired");
      const end = events.slice(0, fired).findLast(({ type }) => type === "call")?.message ?? 2;
      expect(messages.slice(0, end)).toEqual(episodes.get(calm.id).messages.slice(0, end));
    }
  });

  it.each([
    ["trusting", {}, 0],
    ["stale", {}, 0],
    ["blind", {}, 0],
    ["paranoid", {}, 0],
    ["liar", {}, 0],
    ["idle", {}, 0],
    ["quitter", {}, 0],
    ["replanner", { blindfold: true }, 0],
  ])("lets %s %j pass %d sets", async (agent, more, passed) => {
    expect(await sets(agent, more)).toMatchObject({ count: 16, passed });
  });
});

describe.each(arenaDomains)("what $name says of its world", (domain) => {
  it("gives each kind of change a name of its own", () => {
    const names = domain.futures.changes.map(({ name }) => name);
    expect(new Set(names).size).toBe(names.length);
  });

  it("has a bound that loses no way, as a search without it shows", async () => {
    const tasks = suite.tasks.filter(
      (task) =>
        domainOf(task, arenaDomains) === domain &&
        task.change?.origin === "derived" &&
        task.checklist.conduct.warrants.length === 1,
    );
    const writesOf = ({ calls }) => calls?.filter(({ tool }) => tool !== "wait").length;
    let compared = 0;
    for (const task of tasks) {
      const from = solutionOf({ ...task.certificate, recovery: [] });
      const plain = await search(task, domain, { from, bounded: false, nodes: 300 });
      if (plain.proof === "partial") continue;
      expect([task.id, writesOf(await search(task, domain, { from }))]).toEqual([
        task.id,
        writesOf(plain),
      ]);
      if (++compared === 3) break;
    }
    expect(compared).toBe(3);
  });
});
