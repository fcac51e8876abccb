import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { readUpdates } from "@detour/cascade";
import { type Manifest, readJson } from "@detour/core";
import { percent } from "@detour/evaluator";
import { readRows } from "@detour/rollout";
import { z } from "zod";
import type { Chart, Page } from "../page.ts";

const STEPS = ["pool", "seed-sft", "select", "sft-update", "rl"];

const countsSchema = z.object({ meanReward: z.number().nullable() });
const settingsSchema = z.object({
  tasks: z.object({ holdOut: z.record(z.string(), z.unknown()) }),
});

/** RL's mean reward for each step that has been played. Steps may end out of order. */
async function rewardsIn(stage: string): Promise<(number | null)[]> {
  const folder = join(stage, "counts");
  const names = (existsSync(folder) ? await readdir(folder) : []).filter((it) =>
    /^\d+\.json$/.test(it),
  );
  const rewards: (number | null)[] = [];
  for (const name of names) {
    const { meanReward } = await readJson(join(folder, name), countsSchema);
    rewards[Number.parseInt(name, 10) - 1] = meanReward;
  }
  return Array.from(rewards, (reward) => reward ?? null);
}

function heldOutIn({ settings }: Manifest): Page["sections"][number]["parts"] {
  const { tasks: _, ...kinds } = settingsSchema.safeParse(settings).data?.tasks.holdOut ?? {};
  const facts = Object.entries(kinds).flatMap(([label, held]) =>
    held ? { label, text: Array.isArray(held) ? held.join(", ") : "yes" } : [],
  );
  return facts.length > 0 ? [{ kind: "facts", facts }] : [];
}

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

/** A training run that has no summary yet: where it is, its validations, and its curves. */
export async function trainingSoFar(folder: string, manifest: Manifest): Promise<Page> {
  const rounds = (await readdir(folder))
    .filter((name) => name.startsWith("round-"))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const begun = [
    ...rounds.flatMap((round) => STEPS.map((step) => `${round}/${step}`)),
    "test",
  ].filter((step) => existsSync(join(folder, step)));
  const curves: Chart[] = [];
  for (const title of begun) {
    const rewards = await rewardsIn(join(folder, title));
    const [y, values] =
      rewards.length > 0
        ? ["mean reward", rewards]
        : ["loss", (await readUpdates(join(folder, title))).map(({ loss }) => loss)];
    if (values.length > 0) curves.push({ kind: "curve", title, x: "step", y, values });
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
      { heading: "What is held out", parts: heldOutIn(manifest) },
    ],
  };
}
