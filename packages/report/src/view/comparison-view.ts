import { counted, type LabelledTask, percent, scoredRows } from "@detour/evaluator";
import { comparisonOf, type RunResult, type RunSettings, resultOf } from "@detour/rollout";
import { comparisonPage } from "../pages/comparison-page.ts";
import { renderSections } from "../render-sections.ts";
import type { ComparisonView } from "../view-data.ts";

const MAX_FLIPS = 500;

/** An evaluation, as far as it has been read. */
interface Side {
  folder: string;
  settings: RunSettings;
  tasks: (LabelledTask & { digest: string })[];
  result: RunResult;
  pending?: string;
  reading?: string;
}

/** Gives an episode of a task with an outcome. Two runs need not have the same episode ids. */
function examplesIn({ rows }: RunResult) {
  const ids = new Map(scoredRows(rows).map((row) => [`${row.outcome} ${row.taskId}`, row.id]));
  return (taskId: string, outcome: "pass" | "fail") => ids.get(`${outcome} ${taskId}`) ?? "";
}

function gradedTasks({ tasks, result }: Side) {
  const graded = scoredRows(result.rows).filter(({ outcome }) => outcome !== "error");
  const ids = new Set(graded.map(({ taskId }) => taskId));
  return tasks.filter(({ id }) => ids.has(id));
}

/** Two runs, over the tasks that are the same in both and that both have graded. */
export async function comparisonView(base: Side, head: Side): Promise<ComparisonView> {
  const pending = base.pending ?? head.pending;
  const common = base.result.suite.hash !== head.result.suite.hash;
  const keyOf = ({ id, digest }: Side["tasks"][number]) => (common ? digest : id);
  const inBase = new Set(gradedTasks(base).map(keyOf));
  const tasks = gradedTasks(head).filter((task) => inBase.has(keyOf(task)));
  // A figure from a part of a file would mislead, and a run in progress may have none yet.
  if (base.reading || head.reading || (pending && tasks.length === 0)) {
    return { title: `${head.folder} against ${base.folder}`, html: "", flips: [], pending };
  }
  const comparison = comparisonOf(base, head, { common });
  const [ofBase, ofHead] = [examplesIn(base.result), examplesIn(head.result)];
  const flips = [...comparison.regressed, ...comparison.improved]
    .slice(0, MAX_FLIPS)
    .map((flip) => ({
      ...flip,
      base: percent(flip.base),
      head: percent(flip.head),
      baseEpisode: ofBase(flip.taskId, flip.base < flip.head ? "fail" : "pass"),
      episode: ofHead(flip.taskId, flip.head < flip.base ? "fail" : "pass"),
    }));
  const ids = new Set(tasks.map(({ id }) => id));
  const paired = ({ settings, result }: Side) =>
    resultOf({ settings, tasks, rows: result.rows.filter(({ taskId }) => ids.has(taskId)) });
  const page = comparisonPage(comparison, paired(base), paired(head));
  const note = `These runs are of different suites. They are compared on the ${counted(tasks.length, "task")} that both have.`;
  if (common) page.sections.unshift({ parts: [note] });
  return { title: page.title, html: await renderSections(page), flips, pending };
}
