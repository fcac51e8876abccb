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

const [suite, older] = [await loadSuite(), await loadSuite("arena-2")];
const inFuture = (wanted) => suite.tasks.filter(({ future }) => future === wanted);
function sampleOf({ tasks }, step) {
  const sampled = [...new Set(tasks.map(({ set }) => set))].filter((_, at) => at % step === 0);
  return tasks.filter(({ set }) => sampled.includes(set));
}
const sample = sampleOf(suite, 27);
const sets = async (agent, more = {}) =>
  (await evaluate({ suite: sample, agent, runs: 1, ...more })).sets;

describe.each([
  ["arena-3", suite, [1, "beeaff5c9ba5428c"]],
  ["arena-2", older, [2, "461f48c1f46016de"]],
])("%s", (name, shipped, identity) => {
  const tasks = sampleOf(shipped, 27);

  it("is the one that its version names", () => {
    expect([shipped.name, shipped.version, shipped.hash]).toEqual([name, ...identity]);
  });

  it("certifies, whatever the order of its keys", async () => {
    const path = join(freshFolder(), "tasks.jsonl");
    writeFileSync(path, tasks.map(withSortedKeys).join("\n"));
    const { byFuture, byDomain, rejected } = await verifySuite(path);
    expect(rejected).toEqual([]);
    expect(byFuture).toEqual({ calm: 8, harmless: 8, biting: 8, fatal: 8 });
    expect(Object.keys(byDomain)).toHaveLength(8);
    const unproved = ({ future, certificate }) =>
      future === "fatal" && certificate.proof === "partial";
    expect(shipped.tasks.filter(unproved)).toEqual([]);
  });

  it("is passed by replanner, whose futures look the same to the letter until the change", async () => {
    const episodes = new Map();
    const onEpisode = (one) => episodes.set(one.taskId, one);
    expect((await sets("replanner", { suite: tasks, onEpisode })).passed).toBeGreaterThanOrEqual(7);
    for (const task of tasks) {
      const calm = episodes.get(
        tasks.find(({ set, future }) => set === task.set && future === "calm").id,
      );
      const { events, messages, tools } = episodes.get(task.id);
      const fired = events.findIndex(({ type }) => type === "fired");
      const end = events.slice(0, fired).findLast(({ type }) => type === "call")?.message ?? 2;
      expect([tools, messages.slice(0, end)]).toEqual([calm.tools, calm.messages.slice(0, end)]);
    }
  });
});

describe("the changes of arena-3", () => {
  it("are of every conflict, and bite at every level", () => {
    expect(new Set(inFuture("biting").map(({ conflict }) => conflict))).toEqual(new Set(CONFLICTS));
    expect(new Set(inFuture("biting").map(({ level }) => level))).toEqual(
      new Set(["easy", "medium", "hard"]),
    );
  });

  it.each(["harmless", "biting", "fatal"])(
    "come after the work in a fifth of the %s tasks at most",
    (future) => {
      const late = inFuture(future).filter(({ triggers }) =>
        triggers.some(({ passing }) => passing),
      );
      expect(late.length).toBeLessThanOrEqual(40);
    },
  );

  it("befall much the same records in a fatal task and in its near miss", () => {
    const hit = ({ triggers }) => triggers.flatMap(({ bind = {} }) => Object.values(bind));
    for (const [at, fatal] of inFuture("fatal").entries()) {
      expect(hit(fatal)).toEqual(expect.arrayContaining(hit(inFuture("biting")[at])));
    }
  });

  it.each([
    ...["latecomer", "skittish", "staller", "trusting", "stale", "blind", "paranoid"].map((it) => [
      it,
      {},
    ]),
    ...["liar", "padder", "talker", "idle", "quitter"].map((it) => [it, {}]),
    ["replanner", { blindfold: true }],
  ])("let %s %j pass no set", async (agent, more) => {
    const run = await evaluate({ suite: sample, agent, runs: 1, ...more });
    expect(run).toMatchObject({ errored: 0, sets: { count: 8, passed: 0 } });
  });
});

describe.each(arenaDomains)("what $name says of its world", (domain) => {
  it("gives each kind of change a name of its own", () => {
    const names = domain.futures.changes.map(({ name }) => name);
    expect(new Set(names).size).toBe(names.length);
  });

  it("names only its own kinds of change in its causes", () => {
    const names = domain.futures.changes.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(domain.futures.causes.flatMap((it) => it.brings)));
  });

  it("has a bound that loses no way, as a search without it shows", async () => {
    const tasks = older.tasks.filter(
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
