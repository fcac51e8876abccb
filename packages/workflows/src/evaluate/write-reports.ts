import { join } from "node:path";
import type { LabelledTask } from "@detour/arena";
import { writeAtomically, writeJson } from "@detour/core";
import { renderPage } from "@detour/report";
import { csvOf } from "./present/csv.ts";
import { describeRun } from "./present/describe-run.ts";
import { toMarkdown } from "./present/document.ts";
import { junitOf } from "./present/junit.ts";
import { runPage } from "./present/run-page.ts";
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
  tasks: readonly LabelledTask[],
  result: RunResult,
): Promise<void> {
  const { rows, ...summary } = result;
  const byId = new Map(tasks.map((task) => [task.id, task]));
  await writeAtomically(join(folder, "summary.md"), `${toMarkdown(describeRun(result))}\n`);
  await writeAtomically(join(folder, "junit.xml"), junitOf(summary.agent, byId, rows));
  await writeAtomically(join(folder, "episodes.csv"), csvOf(byId, rows));
  await writeAtomically(join(folder, "report.html"), await renderPage(runPage(result)));
  // Last, so that a folder with a summary is a finished one.
  await writeJson(join(folder, "summary.json"), summary);
}
