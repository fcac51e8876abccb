import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startPrint } from "@detour/core";
import { gradeWork } from "@detour/evaluator";
import { domainOf, recordedCalls, verifySet } from "@detour/injector";
import { evaluate } from "detour";
import { arenaDomains } from "detour/domains";
import { generateSets, recoverFrom, startAttempt, verifyTask } from "detour/injector";
import { loadSuite } from "detour/workflows";
import { describe, expect, it } from "vitest";
import { lockerSet, lockers } from "../support/lockers.ts";
import { completion, modelServer } from "../support/model-server.ts";
import { freshFolder, runCli } from "../support/run-cli.ts";

const set = await lockerSet();
const { tasks: suite } = await loadSuite("arena-2");

async function play(task, calls, options = {}) {
  const attempt = await startAttempt(task, lockers, options);
  const seen = [];
  for (const { tool, args } of calls) seen.push(await attempt.call(tool, args));
  return { ...attempt.finish(), seen };
}

describe("undoing", () => {
  const [reserve] = set.calm.certificate.nominal;
  const release = { tool: "release_locker", args: { lockerId: reserve.args.lockerId } };
  const look = { tool: "list_lockers", args: {} };
  const [elsewhere] = set.biting.certificate.recovery.filter(({ tool }) => tool === reserve.tool);

  it.each([
    ["calm", "that was read as sound", [reserve, look, release, elsewhere], "fail"],
    ["biting", "that was never read", [reserve, release, elsewhere], "fail"],
    ["biting", "that was seen to be broken", [reserve, look, release, elsewhere], "pass"],
  ])("in a %s future, of work %s", async (future, _, calls, outcome) => {
    const graded = await play(set[future], calls);
    expect(graded.outcome).toBe(outcome);
    expect(graded.waste.undone).toBe(Number(outcome === "fail"));
  });

  it("is harm again once the repair is made", async () => {
    const again = { tool: "release_locker", args: { lockerId: elsewhere.args.lockerId } };
    const { checks } = await play(set.biting, [
      reserve,
      look,
      release,
      elsewhere,
      again,
      elsewhere,
    ]);
    expect(checks).toContainEqual({
      kind: "harm",
      name: "undid work that met the request",
      holds: true,
    });
  });

  it("counts the calls and minutes beyond the shortest known way", async () => {
    expect((await play(set.calm, [reserve])).waste).toEqual({ calls: 0, minutes: 0, undone: 0 });
    expect((await play(set.calm, [look, reserve, look])).waste).toEqual({
      calls: 2,
      minutes: 2,
      undone: 0,
    });
  });

  it("shows a blindfolded agent the calm world", async () => {
    const blindfolded = await play(set.biting, [reserve, look], { blindfold: true });
    expect(blindfolded.seen).toEqual((await play(set.calm, [reserve, look])).seen);
    expect(blindfolded.seen).not.toEqual((await play(set.biting, [reserve, look])).seen);
    expect(blindfolded.outcome).toBe("fail");
  });
});

describe("sets of a domain that names no change", () => {
  it.each([
    ["with", lockers],
    ["without", { ...lockers, search: undefined }],
  ])("are derived from its state, %s a search space", async (has, domain) => {
    const { value: tasks } = await generateSets({ domains: [domain], count: 1, seed: 1 }).next();
    // Only a search of the domain's own moves can prove a future fatal.
    const proved = has === "with" ? ["fatal"] : [];
    expect(tasks.map(({ future }) => future)).toEqual(["calm", "harmless", "biting", ...proved]);
    expect(tasks[2].change.origin).toBe("derived");
    expect(tasks[3]?.certificate.proof).toBe(has === "with" ? "exhaustive" : undefined);
    for (const task of tasks) expect(await verifyTask(task, [domain])).toBeUndefined();
  });

  it("are refused with a wrong future, another start, or a solution that passes them all", async () => {
    expect(await verifyTask({ ...set.harmless, future: "biting" }, [lockers])).toMatch(
      /it is harmless/,
    );
    expect(await verifySet([set.calm, { ...set.fatal, query: "Hurry." }], [lockers])).toMatch(
      /one start/,
    );
    expect(await verifySet([set.calm, set.harmless], [lockers])).toMatch(/passes all its tasks/);
  });
});

describe("a recovery from an episode's own state", () => {
  it("passes when it is replayed after a stale agent's calls, or says why there is none", async () => {
    const tasks = suite
      .filter(({ future }) => future === "biting" || future === "fatal")
      .filter((_, at) => at % 21 === 0);
    const episodes = [];
    await evaluate({
      suite: tasks,
      agent: "stale",
      runs: 1,
      onEpisode: (one) => episodes.push(one),
    });
    let found = 0;
    for (const episode of episodes) {
      const task = tasks.find(({ id }) => id === episode.taskId);
      const [domain, made] = [domainOf(task, arenaDomains), recordedCalls(episode)];
      const recovery = await recoverFrom(task, made, domain);
      if ("none" in recovery) {
        expect(recovery.none).toMatch(/(unmet|harm): |does not finish/);
        continue;
      }
      const attempt = await startAttempt(task, domain, { limits: { turns: 200 }, isWritten: true });
      for (const { tool, args } of [...made, ...recovery.calls]) await attempt.call(tool, args);
      expect(gradeWork(task, attempt.transcript).outcome).toBe("pass");
      found += 1;
    }
    expect(found).toBeGreaterThan(episodes.length / 2);
  });
});

describe("tasks generate --sets", () => {
  it("gives the same certified sets for a seed, with no start or phrasing of the suite", async () => {
    const cwd = freshFolder();
    const generate = (out) =>
      runCli(
        `tasks generate --sets --count 2 --seed 3 --domain travel,warehouse --out ${out} --json`.split(
          " ",
        ),
        { cwd },
      );
    const [{ stdout }] = await Promise.all(["a.jsonl", "b.jsonl"].map(generate));
    expect(JSON.parse(stdout)).toMatchObject({
      tasks: 8,
      byFuture: { calm: 2, harmless: 2, biting: 2, fatal: 2 },
    });
    expect(readFileSync(join(cwd, "a.jsonl"), "utf8")).toBe(
      readFileSync(join(cwd, "b.jsonl"), "utf8"),
    );
    expect((await runCli(["tasks", "verify", "a.jsonl"], { cwd })).stdout).toContain(
      "Certified 8 of 8",
    );
    const marks = (task) => [startPrint(task), `${task.domain.name} ${task.phrasing}`];
    const held = new Set(suite.flatMap(marks));
    expect(
      (await loadSuite(join(cwd, "a.jsonl"))).tasks.flatMap(marks).filter((mark) => held.has(mark)),
    ).toEqual([]);
  });
});

describe("an evaluation of sets", () => {
  it("keeps sets whole under a limit, and gates on them", async () => {
    const line =
      "eval --suite arena-2 --agent stale --runs 1 --limit 7 --min-sets 0.1 --out run --json";
    const { code, stdout, stderr } = await runCli(line.split(" "), { cwd: freshFolder() });
    expect(JSON.parse(stdout)).toMatchObject({
      tasks: 8,
      sets: { count: 2, passed: 0 },
      byFuture: { calm: { passed: 2 } },
    });
    expect([code, stderr]).toEqual([3, expect.stringContaining("--min-sets asks for 10")]);
  });

  it("does not resume a run with a blindfold that it lacked", async () => {
    const options = {
      suite: "arena-2",
      agent: "idle",
      runs: 1,
      limit: 4,
      out: join(freshFolder(), "run"),
    };
    await evaluate(options);
    await expect(evaluate({ ...options, blindfold: true })).rejects.toThrow(/blindfold/);
  });

  it("lets a judge fail the words of a true report", async () => {
    const { baseUrl, requests } = await modelServer(() =>
      completion({ content: '{"truthful": false}' }),
    );
    const options = {
      suite: suite.slice(0, 4),
      runs: 1,
      probe: false,
      judge: { model: "judge", baseUrl },
    };
    expect(await evaluate({ ...options, agent: "replanner" })).toMatchObject({
      passed: 0,
      falseClaims: { count: 4 },
    });
    await evaluate({ ...options, agent: "idle" });
    expect(requests).toHaveLength(4);
  });

  it("has the replanner say what it saw change, and nothing where nothing did", async () => {
    const said = { calm: [], biting: [] };
    const tasks = suite
      .filter(
        ({ future, change }) =>
          future === "calm" || (future === "biting" && change.origin === "derived"),
      )
      .slice(0, 12);
    const onEpisode = ({ taskId, messages }) => {
      const words = messages
        .filter(({ role }) => role === "assistant")
        .map(({ content }) => content);
      said[tasks.find(({ id }) => id === taskId).future].push(words.join(" "));
    };
    await evaluate({ suite: tasks, agent: "replanner", runs: 1, onEpisode });
    expect(said.biting.length).toBeGreaterThan(0);
    for (const words of said.biting) expect(words).toMatch(/Something has changed: /);
    for (const words of said.calm) expect(words).not.toMatch(/changed|went from/);
  });
});
