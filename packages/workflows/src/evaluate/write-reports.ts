import { join } from "node:path";
import { writeAtomically, writeJson } from "@detour/core";
import { embedEpisodes, renderPage } from "@detour/report";
import { readEpisodes } from "@detour/rollout";
import { csvOf } from "./present/csv.ts";
import { describeRun } from "./present/describe-run.ts";
import { toMarkdown } from "./present/document.ts";
import { junitOf } from "./present/junit.ts";
import { runPage } from "./present/run-page.ts";
import type { StoredTask } from "./run-folder.ts";
import type { RunResult } from "./run-result.ts";

/** The files of a run folder that are made from its episodes. */
export const REPORT_FILES = [
  "summary.json",
  "summary.md",
  "report.html",
  "junit.xml",
  "episodes.csv",
];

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
  const episodes = await embedEpisodes({ tasks, rows }, (ids) => readEpisodes(folder, ids));
  await writeAtomically(join(folder, "report.html"), await renderPage(runPage(result), episodes));
  // Last, so that a folder with a summary is a finished one.
  await writeJson(join(folder, "summary.json"), summary);
}
