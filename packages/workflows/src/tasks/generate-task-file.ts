import {
  CONFLICTS,
  collect,
  type Domain,
  fingerprint,
  InputError,
  jsonLines,
  LEVELS,
  type Progress,
  type QueryTask,
  queryTaskSchema,
  readJsonl,
  type Split,
  silentProgress,
  startPrint,
  type Task,
  writeOutput,
} from "@detour/core";
import { arenaDomains } from "@detour/domains";
import {
  countTask,
  emptyCounts,
  generateSets,
  generateTasks,
  readTasks,
  type TaskCounts,
} from "@detour/injector";
import { choose, suitePath } from "@detour/rollout";
import { atlas, generateRequests, REQUEST_SHAPES, requestPrint } from "@detour/tools";
import { loadOwnWorld, type OwnWorld, withBuiltInDomains } from "../domain-registry.ts";
import { setsFrom } from "./sets-from.ts";

export interface GenerateTaskFileOptions extends OwnWorld {
  /** With `from`, the most. */
  count?: number;
  /** A run folder or a task file. Each start that passed in it becomes a set. */
  from?: string;
  /** Makes `count` sets, each of four tasks: one start, and its four futures. */
  sets?: boolean;
  seed: string | number;
  out: string;
  /** Your own domains. Unless `only.domains` says otherwise, tasks are made of these alone. */
  domains?: readonly Domain[];
  only?: {
    domains?: string[];
    conflicts?: string[];
    levels?: string[];
    kinds?: string[];
    difficulties?: string[];
  };
  /** Names of domains to leave out, so that they can be tested as unseen. */
  holdOut?: string[];
  split?: Split;
  progress?: Progress;
}

/** Writes certified tasks to a JSONL file. None of them equals a task of a shipped suite. */
export async function generateTaskFile(options: GenerateTaskFileOptions): Promise<TaskCounts> {
  const { count, from, seed, sets, progress = silentProgress } = options;
  if (from === undefined ? options.world !== undefined : !sets) {
    throw new InputError(
      "A world's sets are made from a run: pass --sets, --world FILE and --from RUN.",
    );
  }
  const world = await loadOwnWorld(options);
  const counts = emptyCounts();
  const step = progress.start("generate", from === undefined ? count : undefined);
  const made =
    from === undefined ? await drawn(options) : setsFrom(from, world, { count, seed, progress });
  async function* counted() {
    for await (const tasks of made) {
      for (const task of [tasks].flat()) {
        countTask(counts, task);
        yield task;
      }
      step.advance();
    }
  }
  const warn = options.progress && ((message: string) => progress.warn(message));
  await writeOutput(options.out, jsonLines(counted()), warn).finally(() => world.file?.close());
  step.end(`${counts.tasks} tasks`);
  return counts;
}

/** Requests on the ten tools, none of them one of `trips`. */
async function requests({ seed, sets, only = {} }: GenerateTaskFileOptions, count: number) {
  if (only.conflicts || only.levels)
    throw new InputError("atlas has no conflicts or levels. Choose with --kind and --difficulty.");
  const shapes = only.kinds && choose(REQUEST_SHAPES, String, only.kinds, "kind");
  const difficulties =
    only.difficulties && choose([1, 2, 3, 4, 5], String, only.difficulties, "difficulty");
  const shipped = await collect(readJsonl(suitePath("trips"), queryTaskSchema));
  return generateRequests({
    count,
    seed,
    sets,
    shapes,
    difficulties,
    taken: new Set(shipped.map(requestPrint)),
  });
}

/** Tasks or sets from the domains' own scenarios. */
async function drawn(
  options: GenerateTaskFileOptions,
): Promise<AsyncIterable<Task | Task[]> | Iterable<QueryTask[]>> {
  const { count, seed, split, only = {}, domains: own = [] } = options;
  if (count === undefined) throw new InputError("Say how many with --count.");
  const named = (names: string[]) =>
    choose(withBuiltInDomains(own), ({ name }) => name, names, "domain");
  const heldOut = named(options.holdOut ?? []);
  const wanted = only.domains ? named(only.domains) : own.length > 0 ? own : arenaDomains;
  const domains = wanted.filter((domain) => !heldOut.includes(domain));
  if (domains.length === 0) throw new InputError("Every domain is held out.");
  if (domains.length === 1 && domains[0] === atlas) return requests(options, count);
  if (domains.includes(atlas)) throw new InputError("Generate the tasks of atlas by themselves.");
  if (only.kinds || only.difficulties)
    throw new InputError("--kind and --difficulty are for --domain atlas.");
  const conflicts = only.conflicts && choose(CONFLICTS, String, only.conflicts, "conflict");
  const levels = only.levels && choose(LEVELS, String, only.levels, "level");

  const taken = new Set<string>();
  if (domains.some((domain) => arenaDomains.includes(domain))) {
    for (const suite of options.sets ? ["arena", "arena-2", "arena-3"] : ["arena"]) {
      for await (const task of readTasks(suitePath(suite))) {
        taken.add(options.sets ? startPrint(task) : fingerprint(task));
      }
    }
  }
  const wishes = { domains, conflicts, levels, split, count, seed, taken };
  return options.sets ? generateSets(wishes) : generateTasks(wishes);
}
