import { CONFLICTS, type Episode, FUTURES, LEVELS } from "@detour/core";
import type { PairedDifference } from "../statistics/intervals.ts";
import { type Behaviour, behaviourOf } from "./behaviour.ts";
import { type EpisodeRow, rowOf, totalUsage } from "./episode-row.ts";
import { type Score, type ScoresByK, scoreOf, scoresByK } from "./score.ts";
import { type MeanWaste, type SetScore, setScoreOf, wasteOf } from "./sets.ts";
import { differenceOf, type LabelledTask, pairUp, type Tally, talliesOf } from "./tally.ts";

/** The statistics of one run. */
export interface Summary extends Score, ScoresByK, Behaviour {
  runs: number;
  /** Impossible tasks that no search has proved so are apart, as `impossible (partial)`. */
  byLevel: Record<string, Score>;
  /** Where there are such tasks: the score of all the others. */
  withoutPartial?: Score;
  byConflict: Record<string, Score>;
  byDomain: Record<string, Score>;
  /** For each pair of a conflict and a level that some task has. */
  cells: (Pick<Score, "tasks" | "passAt1"> & { conflict: string; level: string })[];
  /** These four are there where tasks have futures. Levels and conflicts then count only the changes that bite. */
  byFuture?: Record<string, Score>;
  sets?: SetScore;
  waste?: MeanWaste;
  /** Where there are query tasks. */
  byDifficulty?: Record<string, Score>;
  /** Where twins were run beside the tasks: their score, and how much lower the tasks' is. */
  static?: Score & { drop: PairedDifference | null; byLevel: Record<string, Score> };
  /** Where the training tasks are known: `seen` and `unseen`, by what training shared. */
  byExposure?: Record<Trait, Record<string, Score>>;
}

export interface SummaryOptions {
  /** The trials planned for each task. Those that are missing count against coverage. */
  runs?: number;
  trainedOn?: Iterable<LabelledTask>;
}

const UNPROVED = "impossible (partial)";

const levelOf = ({ level, certificate }: LabelledTask) =>
  level === "impossible" && certificate?.proof === "partial" ? UNPROVED : level;

const bites = ({ future }: LabelledTask) => future !== "calm" && future !== "harmless";

/** The level and the conflict that a task counts under. A change that does not bite has neither. */
export const groupsOf = (task: LabelledTask) =>
  bites(task) ? { level: levelOf(task), conflict: task.conflict } : {};

const TRAITS = {
  domain: (task: LabelledTask) => task.domain?.name,
  family: (task: LabelledTask) => task.family && `${task.domain?.name} ${task.family}`,
  phrasing: (task: LabelledTask) => task.phrasing && `${task.domain?.name} ${task.phrasing}`,
};
type Trait = keyof typeof TRAITS;

/** Scores episodes as they stream past, one for each task, variant and trial. */
export async function summarize(
  tasks: readonly LabelledTask[],
  episodes: Iterable<Episode> | AsyncIterable<Episode>,
  options: SummaryOptions = {},
): Promise<Summary> {
  const rows: EpisodeRow[] = [];
  for await (const episode of episodes) rows.push(rowOf(episode));
  return summarizeRows(tasks, rows, options);
}

/** The rows that a run's score is of: the tasks' own, unless only twins were run. */
export function scoredRows(rows: readonly EpisodeRow[]): readonly EpisodeRow[] {
  const dynamic = rows.filter(({ variant }) => variant === "dynamic");
  return dynamic.length > 0 ? dynamic : rows;
}

/** As `summarize`, from rows. Their order has no effect, down to the last digit. */
export function summarizeRows(
  tasks: readonly LabelledTask[],
  unordered: readonly EpisodeRow[],
  options: SummaryOptions = {},
): Summary {
  const all = unordered.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const rows = scoredRows(all);
  const runs = all.reduce((most, { trial }) => Math.max(most, trial + 1), options.runs ?? 1);
  const tallies = talliesOf(tasks, rows);
  const by = (
    names: readonly string[],
    nameOf: (task: LabelledTask) => string | undefined,
    among = tallies,
  ) =>
    Object.fromEntries(
      names.flatMap((name) => {
        const group = among.filter(({ task }) => nameOf(task) === name);
        return group.length > 0 ? [[name, scoreOf(group, options.runs)]] : [];
      }),
    );
  const domains = [...new Set(tasks.flatMap(({ domain }) => domain?.name ?? []))].sort();
  const bitten = tallies.filter(({ task }) => bites(task));
  const summary: Summary = {
    runs,
    ...scoreOf(tallies, options.runs),
    ...scoresByK(tallies, runs),
    byLevel: by([...LEVELS, UNPROVED], levelOf, bitten),
    byConflict: by(CONFLICTS, ({ conflict }) => conflict, bitten),
    byDomain: by(domains, TRAITS.domain),
    cells: cellsOf(bitten),
    ...behaviourOf(tasks, rows),
  };
  const proved = tallies.filter(({ task }) => levelOf(task) !== UNPROVED);
  if (proved.length < tallies.length) summary.withoutPartial = scoreOf(proved, options.runs);
  if (tasks.some(({ future }) => future)) {
    summary.byFuture = by(FUTURES, ({ future }) => future);
    summary.sets = setScoreOf(tallies);
    summary.waste = wasteOf(rows);
  }
  const difficulties = [...new Set(tasks.flatMap(({ difficulty }) => difficulty ?? []))];
  if (difficulties.length > 0) {
    summary.byDifficulty = by(difficulties.map(String), ({ difficulty }) => String(difficulty));
  }
  if (rows.length < all.length) {
    const twins = all.filter(({ variant }) => variant === "twin");
    // A query task has a twin only where one was played: most have no trigger to take away.
    const played = new Set(twins.map(({ taskId }) => taskId));
    const twinned = tasks.filter((task) => task.difficulty === undefined || played.has(task.id));
    const still = talliesOf(twinned, twins);
    const drop = differenceOf(pairUp(tallies, still));
    const byLevel = by(LEVELS, ({ level }) => level, still);
    summary.static = { ...scoreOf(still, options.runs), drop, byLevel };
    summary.usage = totalUsage(all.map(({ usage }) => usage));
  }
  if (options.trainedOn) {
    const trained = [...options.trainedOn];
    const split = (trait: Trait) => {
      const seen = new Set(trained.map(TRAITS[trait]));
      return by(["seen", "unseen"], (task) => {
        const value = TRAITS[trait](task);
        return value && (seen.has(value) ? "seen" : "unseen");
      });
    };
    const [domain, family, phrasing] = [split("domain"), split("family"), split("phrasing")];
    summary.byExposure = { domain, family, phrasing };
  }
  return summary;
}

function cellsOf(tallies: readonly Tally[]): Summary["cells"] {
  return CONFLICTS.flatMap((conflict) =>
    LEVELS.flatMap((level) => {
      const { tasks, passAt1 } = scoreOf(
        tallies.filter(({ task }) => task.conflict === conflict && task.level === level),
      );
      return tasks > 0 ? { conflict, level, tasks, passAt1 } : [];
    }),
  );
}
