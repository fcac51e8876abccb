import {
  type BaseTask,
  collect,
  createRandom,
  InputError,
  queryTaskSchema,
  readJsonl,
} from "@detour/core";
import type { PoolRow } from "@detour/curation";
import { suitePath } from "@detour/rollout";
import { atlas, generateRequests, requestPrint } from "@detour/tools";
import type { TrainingSettings } from "./config.ts";
import { writeMix } from "./mix-file.ts";
import { type CellWeights, poolTasks } from "./pool-tasks.ts";
import { bookingTasks, questionTasks } from "./seed-tasks.ts";
import { isDrawn, printOf, shareOf } from "./sources.ts";
import { syllabusOf } from "./syllabus.ts";
import type { TrainingRun } from "./training-run.ts";

const TASKS_IN_A_SET = 4;

export interface SplitOrder {
  name: string;
  /** Of training tasks. */
  round?: number;
  rows: PoolRow[];
  count: number;
  /** The tasks whose starts it must stay clear of. */
  earlier: BaseTask[];
  mix?: CellWeights;
}

/** The share of the tasks made from the pool that are its queries themselves. */
export function queryShareOf({ tasks, teacher, queries }: TrainingSettings): number {
  return tasks.queryShare ?? (queries && typeof teacher !== "string" ? 0.5 : 0);
}

/** How many of a split's tasks its sources share, once the pool's own queries have had theirs. */
export const sourcedCount = (count: number, config: TrainingSettings) =>
  count - Math.round(queryShareOf(config) * count);

/** The first rows as query tasks. A teacher that is no model gets those that have a right answer. */
function queryTasks({ config, progress }: TrainingRun, { name, rows, count }: SplitOrder) {
  const asked = count - sourcedCount(count, config);
  const taught = rows.filter(
    (row) => row.grounding?.request || (config.judge && typeof config.teacher !== "string"),
  );
  const tasks = taught.slice(0, asked).flatMap((row): BaseTask[] => {
    const random = createRandom(config.seed, "query changes", row.id);
    const isChanged = random.chance(config.tasks.queryChanges ?? 0);
    const [plain, set] = questionTasks(row);
    return isChanged && set.length > 0 ? set : plain;
  });
  if (tasks.length >= asked) return tasks;
  const lack =
    `The pool has ${tasks.length} of the ${asked} queries for the ${name} tasks. ` +
    "Raise curation.size, or give more queries.";
  if (count - asked + tasks.length < Math.min(2, count)) throw new InputError(lack);
  progress.warn(lack);
  return tasks;
}

/** Generated requests on the ten tools. None is one of `trips`, or of an earlier split. */
export async function requestTasks(
  { seed, tasks }: TrainingSettings,
  { name, count, earlier }: Pick<SplitOrder, "name" | "count" | "earlier">,
): Promise<BaseTask[]> {
  if (count === 0) return [];
  const known = await collect(readJsonl(suitePath("trips"), queryTaskSchema));
  for (const task of earlier) known.push(...[queryTaskSchema.safeParse(task).data ?? []].flat());
  const options = { seed: `${seed} ${name}`, taken: new Set(known.map(requestPrint)) };
  const sets = Math.floor((count * (tasks.queryChanges ?? 0)) / TASKS_IN_A_SET);
  const changing = [...generateRequests({ ...options, count: sets, sets: true })].flat();
  const plain = generateRequests({ ...options, count: count - changing.length });
  const asked = new Set(earlier.map(({ query }) => query));
  return [...changing, ...[...plain].flat()].filter(({ query }) => !asked.has(query));
}

/** The pool's bookings, and then generated tasks of some domains until there are enough. */
async function domainTasks(run: TrainingRun, order: SplitOrder, names: readonly string[]) {
  const { name, rows, count, earlier, mix } = order;
  const { domains, kinds } = run.engine.world;
  const taught = syllabusOf(run.config, domains);
  const recipes = taught.recipes.filter(({ domain }) => names.includes(domain.name));
  if (count === 0 || recipes.length === 0) return [];
  const syllabus = { ...taught, recipes };
  const step = run.progress.start(`Tasks, ${name}`, count);
  const [seed, taken] = [[run.config.seed, name], new Set(earlier.map((it) => printOf(it, kinds)))];
  const booked: BaseTask[] = [];
  for (const row of rows) {
    if (booked.length >= count) break;
    const tasks = await bookingTasks(row, { ...syllabus, seed, taken });
    if (booked.length + tasks.length > count) break;
    booked.push(...tasks);
    step.advance(tasks.length);
  }
  const options = { rows, count: count - booked.length, syllabus, mix, seed, taken, step };
  const drawn = await collect(poolTasks(options));
  const own = booked.length > 0 ? `, ${booked.length} of them in the users' own words` : "";
  step.end(`${booked.length + drawn.length} certified${own}`);
  return [...booked.map((task) => ({ task, row: undefined })), ...drawn];
}

/** The tasks of a split that come from no file: of each domain, of `atlas`, and the pool's queries. */
export async function drawSplit(run: TrainingRun, order: SplitOrder): Promise<BaseTask[]> {
  const { config } = run;
  const { domains, sources } = config.tasks;
  const queries = queryTasks(run, order);
  const count = sourcedCount(order.count, config);
  const parts = sources
    ? Object.keys(sources)
        .filter(isDrawn)
        .map((it) => ({ names: [it], count: shareOf(it, count, config) }))
    : [{ names: domains, count }];
  const drawn = [];
  for (const { names, count } of parts)
    drawn.push(...(await domainTasks(run, { ...order, count }, names)));
  const links = drawn.flatMap(({ task, row }) => (row ? [[task.id, row.id] as const] : []));
  if (order.round) await writeMix(run, order.round, new Map(links));
  const requests = await requestTasks(config, {
    name: order.name,
    count: shareOf(atlas.name, count, config),
    earlier: [...order.earlier, ...queries],
  });
  if (queries.length + requests.length > 0) {
    const made = `${queries.length} queries and ${requests.length} generated requests`;
    run.progress.info(`Tasks, ${order.name}: ${made}`);
  }
  return [...drawn.map(({ task }) => task), ...requests, ...queries];
}
