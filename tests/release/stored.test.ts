// What each release stored opens whole. Its own summaries and episodes say what is right.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { compareRuns, exportRun, scoreRun } from "@detour/workflows";
import { describe, expect, onTestFinished, test } from "vitest";
import { ROOT } from "../support/run-cli.ts";
import { SAMPLES, unpack } from "./archive.ts";
import { Project } from "./project.ts";

const HERE = join(ROOT, "tests/release");
const RELEASES = readdirSync(HERE).filter((name) => existsSync(join(HERE, name, SAMPLES)));

/** The runs that this build does not take up again, finished or not, and the setting that it names. */
const REFUSED: Record<string, Record<string, string>> = {
  "93bac52": {
    "runs/queries": "suite.hash",
    "runs/pool": "taxonomy",
    "runs/made": "maxDomains",
    "runs/train": "tasks.domains",
  },
  "0892393": {
    "runs/model": "suite.version",
    "runs/replanner": "suite.version",
    "runs/trusting": "suite.version",
    "runs/queries": "suite.hash",
    "runs/world": "suite.hash",
    "runs/fuzz": "world",
    "runs/pool": "rules",
    "runs/train": "teacher",
  },
};

const gradesOf = (episodes) =>
  Object.fromEntries(episodes.map(({ id, outcome, reward }) => [id, [outcome, reward]]));
const figuresOf = ({ episodes, passed, failed, passAt1, sets }) => [
  episodes,
  passed,
  failed,
  passAt1,
  sets?.passed,
];

describe.each(RELEASES)("release %s", (release) => {
  const commands = JSON.parse(readFileSync(join(HERE, release, "commands.json"), "utf8"));

  async function samples() {
    const project = await Project.open(unpack(join(HERE, release, SAMPLES)), ROOT);
    onTestFinished(() => project.close());
    const has = (name) => existsSync(project.path(name));
    const runs = readdirSync(project.path("runs")).map((name) => `runs/${name}`);
    const finished = (...kinds) =>
      runs.filter(
        (run) => has(`${run}/summary.json`) && kinds.includes(project.json(`${run}/run.json`).kind),
      );
    return { project, has, runs, finished };
  }

  test("its evaluations are scored, compared and exported as they were graded", async () => {
    const { project, finished } = await samples();
    expect(finished("eval", "train").length).toBeGreaterThan(5);
    for (const run of finished("eval", "train")) {
      const [stored, episodes] = [
        project.json(`${run}/summary.json`),
        project.rows(`${run}/episodes.jsonl`),
      ];
      const [folder, out] = [project.path(run), project.path(`again/${run}`)];
      const scored = await scoreRun(folder, { out });
      expect(gradesOf(project.rows(`again/${run}/episodes.jsonl`)), run).toEqual(
        gradesOf(episodes),
      );
      if (stored.kind !== "train") expect(figuresOf(scored), run).toEqual(figuresOf(stored));
      expect(await compareRuns(folder, out)).toMatchObject({ difference: 0 });
      if (!episodes.some(({ outcome }) => outcome === "pass")) continue;
      const { rows } = await exportRun(folder, { format: "openai", out: `${out}.jsonl` });
      expect(project.rows(`again/${run}.jsonl`), run).toHaveLength(rows);
      expect(rows, run).toBeGreaterThan(0);
    }
  });

  test("its task files are run, and those that were generated are certified", async () => {
    const { project, has } = await samples();
    const files = {
      "tasks.jsonl": "",
      "sets.jsonl": "",
      "lockers.jsonl": " --domain-module lockers/domain.mjs",
      "runs/made/tasks.jsonl": " --domain-module runs/made",
      "runs/pool/pool.jsonl": "",
      "runs/seeded/tasks.jsonl": "",
      "runs/fuzz/tasks.jsonl": " --world worlds/shop.yaml",
    };
    for (const [file, flags] of Object.entries(files).filter(([name]) => has(name))) {
      const tasks = project.rows(file).length;
      const line = `eval --suite ${file}${flags} --agent idle --runs 1 --out new/${file}`;
      if (file.endsWith("pool.jsonl")) {
        // Some of its rows have no computed answer, and only a judge can grade those.
        await expect(project.detour(line)).rejects.toThrow(/Pass --judge/);
        expect((await project.detour(`tasks seed ${file} --out new/seeded`)).read).toBe(tasks);
        continue;
      }
      expect(await project.detour(line), file).toMatchObject({ tasks, coverage: 1 });
      if (/seeded|fuzz/.test(file)) continue;
      expect(await project.detour(`tasks verify ${file}${flags}`)).toMatchObject({
        certified: tasks,
      });
    }
  });

  test("the viewer shows every run, and every episode", async () => {
    const { project, has, runs } = await samples();
    const url = await project.serve("detour view runs");
    const ask = async (route, body = {}) => {
      const response = await fetch(url + route, { method: "POST", body: JSON.stringify(body) });
      expect(response.status, `${route} ${JSON.stringify(body)}`).toBe(200);
      return response.json();
    };
    const listed = (await ask("runs")).map(({ run }) => run);
    const shown = runs.filter((run) => has(`${run}/run.json`) && run !== "runs/seeded");
    expect(listed.map((run) => `runs/${run}`)).toEqual(expect.arrayContaining(shown));
    for (const run of listed) {
      const { html } = await ask("run", { run });
      if (has(`runs/${run}/summary.json`)) expect(html, run).not.toBe("");
      if (!has(`runs/${run}/episodes.jsonl`)) continue;
      for (const { id, outcome } of project.rows(`runs/${run}/episodes.jsonl`)) {
        expect(await ask("episode", { run, episode: id })).toMatchObject({ id, outcome });
      }
    }
  });

  test("each run resumes, or is refused by name, and loses nothing", async () => {
    const { project, has } = await samples();
    const contentOf = (run) =>
      readdirSync(project.path(run), { recursive: true, encoding: "utf8" })
        .filter((name) => statSync(project.path(`${run}/${name}`)).isFile())
        .map((name) => [name, readFileSync(project.path(`${run}/${name}`), "latin1")]);
    const refused = {};
    for (const [run, command] of Object.entries(commands)) {
      const episodes = `${run}/episodes.jsonl`;
      const [before, graded] = [contentOf(run), has(episodes) ? project.rows(episodes) : []];
      const failure = await project.detour(`${command} --out ${run}`).then(
        () => undefined,
        ({ stderr }) => stderr,
      );
      if (failure) {
        refused[run] = /other settings \(([\w.]+)/.exec(failure)?.[1] ?? failure;
        expect(JSON.stringify(contentOf(run)) === JSON.stringify(before), run).toBe(true);
      } else if (graded.length > 0) {
        expect(gradesOf(project.rows(episodes)), run).toMatchObject(gradesOf(graded));
      }
    }
    const named = Object.keys(commands).map((run) => [
      run,
      REFUSED[release][run.replace("-half", "")],
    ]);
    expect(refused).toEqual(Object.fromEntries(named));
  });
});

test("a play of 93bac52 goes on, and its recorded replies are replayed", async () => {
  const project = await Project.open(unpack(join(HERE, "93bac52", SAMPLES)), ROOT);
  onTestFinished(() => project.close());
  for (const line of project.json("moves-left.json")) await project.detour(line);
  expect(await project.detour("play say plays/half Done.")).toMatchObject({
    grade: { outcome: "pass" },
  });
  const commands = JSON.parse(readFileSync(join(HERE, "93bac52/commands.json"), "utf8"));
  await project.detour(`${commands["runs/model"]} --replay replies --out again`);
  expect(gradesOf(project.rows("again/episodes.jsonl"))).toEqual(
    gradesOf(project.rows("runs/model/episodes.jsonl")),
  );
  expect(project.models.asked).toEqual({ agent: 0, user: 0, judge: 0, writer: 0 });
});
