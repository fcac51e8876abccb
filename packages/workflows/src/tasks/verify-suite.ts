import { type Domain, FUTURES, type Progress, silentProgress, type Task } from "@detour/core";
import {
  countTask,
  emptyCounts,
  readTasks,
  type TaskCounts,
  verifySet,
  verifyTask,
} from "@detour/injector";
import { DEFAULT_SUITE, suitePath } from "@detour/rollout";
import { withBuiltInDomains } from "../domain-registry.ts";

export interface Verification extends TaskCounts {
  certified: number;
  rejected: { id: string; reason: string }[];
}

/** Certifies each task and set of a shipped suite or a JSONL file afresh, by replay and search. */
export async function verifySuite(
  suite = DEFAULT_SUITE,
  options: { domains?: readonly Domain[]; progress?: Progress } = {},
): Promise<Verification> {
  const domains = withBuiltInDomains(options.domains);
  const counts = emptyCounts();
  const rejected: Verification["rejected"] = [];
  const step = (options.progress ?? silentProgress).start("verify");
  const sets = new Map<string, Task[]>();
  const checkSet = async (name: string, tasks: Task[]) => {
    sets.delete(name);
    const reason = await verifySet(tasks, domains);
    if (reason === undefined) return;
    rejected.push(
      ...tasks.map(({ id }) => ({ id, reason: `its set ${name} is unsound: ${reason}` })),
    );
  };
  for await (const task of readTasks(suitePath(suite))) {
    countTask(counts, task);
    const reason = await verifyTask(task, domains);
    if (reason !== undefined) rejected.push({ id: task.id, reason });
    else if (task.set !== undefined) {
      const members = [...(sets.get(task.set) ?? []), task];
      sets.set(task.set, members);
      // A file may hold a part of a set, and its tasks are sound by themselves.
      if (members.length === FUTURES.length) await checkSet(task.set, members);
    }
    step.advance();
  }
  step.end(`${counts.tasks} tasks`);
  return { ...counts, certified: counts.tasks - rejected.length, rejected };
}
