import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Task } from "@detour/core";
import type { TrainingSummary } from "@detour/workflows";
import { expect, test } from "vitest";
import { followTutorial, tutorialOf } from "../support/manual.ts";
import { ROOT } from "../support/run-cli.ts";
import { IS_SWEEP } from "../support/sweep.ts";

const CORPUS = join(ROOT, "../shared/data/queries");
const HALF_AN_HOUR = 1_800_000;

function linesOf(path: string): string[] {
  const bytes = readFileSync(path);
  return (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().trimEnd().split("\n");
}
const rowsOf = (path: string) => linesOf(path).map((line) => JSON.parse(line));

/** A task's world with its flights in order of price and their ids left out. */
function withoutIds({ state, goal, triggers }: Task): string {
  const flights = Object.values(state.flights ?? {}).map((flight) => JSON.stringify(flight));
  return JSON.stringify([flights.sort(), Object.keys(state.airports ?? {}).sort(), goal, triggers]);
}

test.runIf(IS_SWEEP)(
  "raw queries become a policy that has earned its score",
  {
    timeout: HALF_AN_HOUR,
  },
  async () => {
    const corpus = existsSync(CORPUS)
      ? readdirSync(CORPUS).filter((name) => name.endsWith(".gz"))
      : [];
    if (corpus.length === 0) console.warn(`${CORPUS} is absent, so the sample queries are used.`);
    const queries = corpus.length > 0 ? `--queries "${CORPUS}"/*.gz` : "";
    const { cwd } = await followTutorial(tutorialOf("docs/tutorial.md", 3), (script) =>
      script.replace(
        "detour run --out ",
        `npm start --silent --prefix "${ROOT}" -- ${queries} --out $PWD/`,
      ),
    );
    const out = join(cwd, "runs/trained");
    const summary: TrainingSummary = JSON.parse(readFileSync(join(out, "summary.json"), "utf8"));
    const { stages, policy, controls } = summary;
    console.info(stages.map(({ name, passAt1 }) => `${name} ${passAt1}`).join(", "));
    console.info(policy.stage, policy.sets, controls.blindfoldPassAt1);

    expect(stages.map(({ name }) => name)).toEqual(["base", "seed-sft", "sft-update", "rl"]);
    for (const stage of stages) expect(stage).toMatchObject({ episodes: 400, errored: 0 });
    expect(stages[0]?.passAt1).toBeLessThan(0.05);
    expect(stages[3]?.passAt1).toBeGreaterThanOrEqual(0.8);
    const final = rowsOf(join(out, "episodes.jsonl")).filter(
      ({ variant }) => variant === "dynamic",
    );
    expect(final.filter(({ outcome }) => outcome === "pass").length).toBeGreaterThanOrEqual(320);

    expect(controls.shuffledPassAt1).toBeLessThan(0.3);
    expect(policy.sets?.rate).toBeGreaterThanOrEqual(0.7);
    expect(controls.blindfoldPassAt1).toBeLessThanOrEqual(0.1);
    expect(controls.blindScript?.sets?.passed).toBe(0);
    expect(summary.warnings).toEqual([]);
    const training: Task[] = rowsOf(join(out, "round-1/tasks.jsonl"));
    const heldOut: Task[] = rowsOf(join(out, "tasks.jsonl"));
    const trainedOn = new Set(training.map(withoutIds));
    expect(heldOut.filter((task) => trainedOn.has(withoutIds(task)))).toEqual([]);
    expect(controls.overlappingTasks).toBe(0);
    expect(new Set(heldOut.map(({ future }) => future)).size).toBe(4);

    const batches = join(out, "round-1/rl/batches");
    const rollouts = readdirSync(batches).flatMap(
      (name) => rowsOf(join(batches, name))[0].rollouts,
    );
    expect(rollouts.some(({ advantage }) => advantage > 0)).toBe(true);
    expect(rollouts.some(({ advantage }) => advantage < 0)).toBe(true);
    const weights = (stage: number) =>
      readFileSync(join(stages[stage]?.checkpoint ?? "", "model.safetensors"));
    expect(weights(3).equals(weights(2))).toBe(false);

    // Every episode that was trained on leads, by its id, to the raw line that set its task's kind.
    const files = new Map<string, string[]>();
    const pool = new Map(rowsOf(join(out, "round-1/pool/pool.jsonl")).map((row) => [row.id, row]));
    const mix = rowsOf(join(out, "round-1/mix.jsonl"));
    const drawn = new Map(mix.map(({ taskId, rowId }) => [taskId, pool.get(rowId)]));
    const lessons = rowsOf(join(out, "round-1/sft-update/lessons.jsonl"));
    expect(lessons.length).toBeGreaterThan(100);
    for (const { id } of [...lessons, ...rollouts]) {
      const { source, text } = drawn.get(id.split("/").at(-3));
      const { file, row } = source;
      files.set(file, files.get(file) ?? linesOf(file));
      const letters = (words: string) => words.normalize("NFKC").replace(/\P{L}/gu, "");
      // Curation puts a placeholder for personal data, so only what comes before one is compared.
      const start = letters(text.split(/[[<]/)[0] ?? "");
      expect(letters(JSON.parse(files.get(file)?.[row - 1] ?? "{}").text)).toContain(start);
    }
  },
);
