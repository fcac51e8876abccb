import { join } from "node:path";
import { InputError, isLocked, messageOf, parseInput, readManifest } from "@detour/core";
import { percent, scoredRows } from "@detour/evaluator";
import {
  comparisonOf,
  type RunResult,
  type RunSummary,
  requireOneSuite,
  resultOf,
  runSettingsSchema,
} from "@detour/rollout";
import { LRUCache } from "lru-cache";
import { findEpisodes } from "../find-episodes.ts";
import { comparisonPage } from "../pages/comparison-page.ts";
import { runPage } from "../pages/run-page.ts";
import { renderSections } from "../render-sections.ts";
import type { RunListing, Source } from "../view-data.ts";
import { findRuns } from "./find-runs.ts";
import { FollowedRun } from "./followed-run.ts";
import { canView, glanceAt, readSummary, UNFINISHED } from "./run-kinds.ts";

const MAX_RUNS_HELD = 8;
const MAX_FLIPS = 500;

/** The page follows a stopped run too, since it may be resumed. */
async function whyUnfinished(folder: string): Promise<string> {
  return (await isLocked(folder))
    ? "This run has not finished. The page follows it."
    : "This run stopped before it finished. Run its command again to resume it.";
}

/** Gives an episode of a task with an outcome. Two runs need not have the same episode ids. */
function examplesIn({ rows }: RunResult) {
  const ids = new Map(scoredRows(rows).map((row) => [`${row.outcome} ${row.taskId}`, row.id]));
  return (taskId: string, outcome: "pass" | "fail") => ids.get(`${outcome} ${taskId}`) ?? "";
}

const gradedTasks = ({ rows }: RunResult) =>
  scoredRows(rows).flatMap(({ taskId, outcome }) => (outcome === "error" ? [] : taskId));

/** Answers the viewer from the runs in or under a folder. */
export function folderSource(root: string, signal: AbortSignal): Source {
  const held = new LRUCache<string, FollowedRun>({
    max: MAX_RUNS_HELD,
    memoMethod: (folder) => new FollowedRun(folder, signal),
  });

  /** Only a run that the list would show, so that no request can name a path outside the folder. */
  async function folderOf(run: string): Promise<string> {
    if ((await findRuns(root)).includes(run)) return join(root, run);
    throw new InputError(`${root}: holds no run ${JSON.stringify(run)}.`);
  }

  async function listingOf(run: string): Promise<RunListing[]> {
    const folder = join(root, run);
    try {
      const manifest = await readManifest(folder);
      if (!canView(manifest)) return [];
      const { about, score, suite } = await glanceAt(folder, manifest);
      return [{ run, kind: manifest.kind, about, score, suite }];
    } catch (error) {
      return [{ run, kind: "", about: messageOf(error), score: "unreadable" }];
    }
  }

  async function evaluationIn(run: string) {
    const folder = await folderOf(run);
    const settings = parseInput(runSettingsSchema, (await readManifest(folder)).settings, folder);
    const summary = await readSummary<RunSummary>(folder);
    const { tasks, rows, reading, fault } = await held.memo(folder).snapshot();
    // A finished run's figures need not wait until its episodes have been read.
    const result = summary ? { ...summary, rows } : resultOf({ settings, tasks, rows });
    const pending =
      reading ??
      (summary ? undefined : `${await whyUnfinished(folder)} Episodes so far: ${rows.length}.`);
    return { folder: run, settings, tasks, result, pending, reading, fault };
  }

  return {
    runs: async () => (await Promise.all((await findRuns(root)).map(listingOf))).flat(),

    async run({ run }) {
      const folder = await folderOf(run);
      const manifest = await readManifest(folder);
      const { page: ownPage, score } = await glanceAt(folder, manifest);
      if (ownPage) {
        const [page, isOver] = [await ownPage(), score !== UNFINISHED];
        const hasEpisodes = isOver && manifest.kind === "train";
        const pending = isOver
          ? hasEpisodes && (await held.memo(folder).snapshot()).reading
          : await whyUnfinished(folder);
        return {
          title: page.title,
          html: await renderSections(page),
          hasEpisodes,
          pending: pending || undefined,
        };
      }
      const { result, pending, fault } = await evaluationIn(run);
      const page = runPage(result);
      if (fault)
        page.sections.unshift({ parts: [`Lines that cannot be read are left out. ${fault}`] });
      return { title: page.title, html: await renderSections(page), hasEpisodes: true, pending };
    },

    episodes: async ({ run, ...query }) =>
      findEpisodes((await held.memo(await folderOf(run)).snapshot()).listed(), query),

    episode: async ({ run, episode }) => held.memo(await folderOf(run)).story(episode),

    async compare({ run, against }) {
      const [base, head] = await Promise.all([evaluationIn(against), evaluationIn(run)]);
      requireOneSuite([base, head].map(({ folder, result }) => ({ folder, suite: result.suite })));
      const pending = base.pending ?? head.pending;
      const inBase = new Set(gradedTasks(base.result));
      // A figure from a part of a file would mislead, and a run in progress may have none yet.
      const isEmpty = !gradedTasks(head.result).some((id) => inBase.has(id));
      if (base.reading || head.reading || (pending && isEmpty)) {
        return { title: `${run} against ${against}`, html: "", flips: [], pending };
      }
      const comparison = comparisonOf(base, head);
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
      const page = comparisonPage(comparison, base.result, head.result);
      return { title: page.title, html: await renderSections(page), flips, pending };
    },
  };
}
