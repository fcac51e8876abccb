import { join } from "node:path";
import { InputError, isLocked, messageOf, parseInput, readManifest } from "@detour/core";
import { EXAMPLES, type RunSummary, resultOf, runSettingsSchema } from "@detour/rollout";
import { LRUCache } from "lru-cache";
import { findEpisodes, findInPool, findSets, tabsOf } from "../lists.ts";
import { poolLineSchema } from "../pages/curation-page.ts";
import { runPage } from "../pages/run-page.ts";
import { renderSections } from "../render-sections.ts";
import type { PoolLine, RunListing, RunView, Source } from "../view-data.ts";
import { comparisonView } from "./comparison-view.ts";
import { findRuns } from "./find-runs.ts";
import { FollowedFile } from "./followed-file.ts";
import { FollowedRun, type Viewing } from "./followed-run.ts";
import { canView, glanceAt, readSummary, UNFINISHED } from "./run-kinds.ts";

const MAX_RUNS_HELD = 8;

/** The page follows a stopped run too, since it may be resumed. */
async function whyUnfinished(folder: string): Promise<string> {
  return (await isLocked(folder))
    ? "This run has not finished. The page follows it."
    : "This run stopped before it finished. Run its command again to resume it.";
}

/** Answers the viewer from the runs in or under a folder. */
export function folderSource(root: string, viewing: Viewing): Source {
  const held = new LRUCache<string, FollowedRun>({
    max: MAX_RUNS_HELD,
    memoMethod: (folder) => new FollowedRun(folder, viewing),
  });
  const pools = new LRUCache<string, FollowedFile<PoolLine, PoolLine>>({
    max: 1,
    memoMethod: (path) => new FollowedFile(path, poolLineSchema, (line) => line, viewing.signal),
  });

  /** Only a run that the list would show, so that no request can name a path outside the folder. */
  async function folderOf(run: string): Promise<string> {
    if ((await findRuns(root)).includes(run)) return join(root, run);
    throw new InputError(`${root}: holds no run ${JSON.stringify(run)}.`);
  }

  async function episodesOf(run: string): Promise<FollowedRun> {
    const folder = await folderOf(run);
    const { kind } = await readManifest(folder);
    return held.memo(kind === "fuzz" ? join(folder, EXAMPLES) : folder);
  }

  const listed = async (run: string) => (await (await episodesOf(run)).snapshot()).listed();

  /** The lists of a finished run that is no evaluation. */
  async function listsOf(run: string, kind: string): Promise<Pick<RunView, "tabs" | "pending">> {
    if (kind === "curate") return { tabs: ["pool"] };
    if (kind !== "train" && kind !== "fuzz") return { tabs: [] };
    const { tasks, reading } = await (await episodesOf(run)).snapshot();
    return { tabs: tasks.length > 0 ? tabsOf(tasks) : [], pending: reading };
  }

  async function listingOf(run: string): Promise<RunListing[]> {
    const folder = join(root, run);
    try {
      const manifest = await readManifest(folder);
      if (!canView(manifest)) return [];
      const { about, score, isComparable } = await glanceAt(folder, manifest);
      return [{ run, kind: manifest.kind, about, score, isComparable }];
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
        const page = await ownPage();
        const lists =
          score === UNFINISHED
            ? { tabs: [], pending: await whyUnfinished(folder) }
            : await listsOf(run, manifest.kind);
        return { title: page.title, html: await renderSections(page), ...lists };
      }
      const { result, tasks, pending, fault } = await evaluationIn(run);
      const page = runPage(result);
      if (fault)
        page.sections.unshift({ parts: [`Lines that cannot be read are left out. ${fault}`] });
      return { title: page.title, html: await renderSections(page), tabs: tabsOf(tasks), pending };
    },

    episodes: async ({ run, ...query }) => findEpisodes(await listed(run), query),

    sets: async ({ run, ...query }) => findSets(await listed(run), query),

    async pool({ run, ...query }) {
      const pool = pools.memo(join(await folderOf(run), "pool.jsonl"));
      await pool.catchUp();
      return findInPool([...pool.kept.values()], query);
    },

    episode: async ({ run, episode }) => (await episodesOf(run)).story(episode),

    compare: async ({ run, against }) =>
      comparisonView(...(await Promise.all([evaluationIn(against), evaluationIn(run)]))),
  };
}
