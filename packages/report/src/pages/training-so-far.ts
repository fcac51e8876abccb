import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { readUpdates } from "@detour/cascade";
import { percent } from "@detour/evaluator";
import { readRows } from "@detour/rollout";
import type { Chart, Page } from "../page.ts";

const STEPS = ["pool", "seed-sft", "select", "sft-update", "rl"];

/** The folders in one, in the order in which they were last added to. */
async function foldersIn(folder: string): Promise<string[]> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  const times = await Promise.all(
    names.map(async (name) => ({ name, ...(await stat(join(folder, name))) })),
  );
  return times.sort((a, b) => a.mtimeMs - b.mtimeMs).map(({ name }) => name);
}

async function validationRows(folder: string): Promise<string[][]> {
  const rows: string[][] = [];
  for (const name of await foldersIn(folder)) {
    if (!existsSync(join(folder, name, "done"))) continue;
    const graded = (await readRows(join(folder, name))).filter(
      ({ outcome }) => outcome !== "error",
    );
    const passed = graded.filter(({ outcome }) => outcome === "pass");
    rows.push([name, percent(passed.length / graded.length), String(graded.length)]);
  }
  return rows;
}

/** A training run that has no summary yet: where it is, its validations, and its losses. */
export async function trainingSoFar(folder: string): Promise<Page> {
  const rounds = (await readdir(folder))
    .filter((name) => name.startsWith("round-"))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const begun = [
    ...rounds.flatMap((round) => STEPS.map((step) => `${round}/${step}`)),
    "test",
  ].filter((step) => existsSync(join(folder, step)));
  const curves: Chart[] = [];
  for (const title of begun) {
    const values = (await readUpdates(join(folder, title))).map(({ loss }) => loss);
    if (values.length > 0) curves.push({ kind: "curve", title, x: "step", y: "loss", values });
  }
  const scores = await validationRows(join(folder, "validation"));
  return {
    title: "Training run",
    sections: [
      {
        parts: [
          { kind: "tiles", tiles: [{ label: "current stage", value: begun.at(-1) ?? "start" }] },
        ],
      },
      {
        heading: "Validation",
        parts: scores.length > 0 ? [[["weights", "pass@1", "episodes"], ...scores]] : [],
      },
      { heading: "Training curves", parts: curves },
    ],
  };
}
