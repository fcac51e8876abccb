import { join } from "node:path";
import type { TrainingSummary } from "@detour/cascade";
import { writeAtomically, writeJson } from "@detour/core";
import type { CurationSummary } from "@detour/curation";
import {
  EXAMPLES,
  type FuzzSummary,
  type RunResult,
  type StoredRun,
  type StoredTask,
} from "@detour/rollout";
import { describeRun } from "./describe/describe-run.ts";
import { embedEpisodes, embedPool } from "./embed.ts";
import { curationPage } from "./pages/curation-page.ts";
import { fuzzPage } from "./pages/fuzz-page.ts";
import { runPage } from "./pages/run-page.ts";
import { trainingPage } from "./pages/training-page.ts";
import { renderPage } from "./render-page.ts";
import { csvOf } from "./text/csv.ts";
import { toMarkdown } from "./text/document.ts";
import { junitOf } from "./text/junit.ts";

/** Writes the files of a run folder that are made from its episodes. */
export async function writeReports(
  folder: string,
  tasks: readonly StoredTask[],
  result: RunResult,
): Promise<void> {
  const { rows, ...summary } = result;
  const byId = new Map(tasks.map((task) => [task.id, task]));
  await writeAtomically(join(folder, "summary.md"), `${toMarkdown(describeRun(result))}\n`);
  await writeAtomically(join(folder, "junit.xml"), junitOf(summary.agent, byId, rows));
  await writeAtomically(join(folder, "episodes.csv"), csvOf(byId, rows));
  const episodes = await embedEpisodes(folder, { tasks, rows });
  await writeAtomically(join(folder, "report.html"), await renderPage(runPage(result), episodes));
  // Last, so that a folder with a summary is a finished one.
  await writeJson(join(folder, "summary.json"), summary);
}

/** As `writeReports`, for a training run, whose episodes are its best policy's on the test. */
export async function writeTrainingReports(
  summary: TrainingSummary,
  test: StoredRun,
): Promise<void> {
  const { folder } = summary;
  const episodes = await embedEpisodes(folder, test);
  await writeAtomically(
    join(folder, "report.html"),
    await renderPage(trainingPage(summary), episodes),
  );
  await writeJson(join(folder, "summary.json"), summary);
}

/** As `writeReports`, for `fuzz`, whose episodes are the examples of its findings. */
export async function writeFuzzReports(
  folder: string,
  summary: FuzzSummary,
  examples: StoredRun,
): Promise<void> {
  const episodes = await embedEpisodes(join(folder, EXAMPLES), examples);
  await writeAtomically(join(folder, "report.html"), await renderPage(fuzzPage(summary), episodes));
  await writeJson(join(folder, "summary.json"), summary);
}

export async function writeCurationReport(folder: string, summary: CurationSummary): Promise<void> {
  const pool = await embedPool(summary.pool, summary.kept);
  await writeAtomically(join(folder, "report.html"), await renderPage(curationPage(summary), pool));
}
