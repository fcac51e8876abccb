import {
  anyTaskSchema,
  type Domain,
  FUTURES,
  isCertified,
  isJsonObject,
  type Progress,
  parseInput,
  queryTaskSchema,
  silentProgress,
  type Task,
} from "@detour/core";
import {
  countTask,
  emptyCounts,
  parseCase,
  readTaskRows,
  type TaskCounts,
  verifySet,
  verifyTask,
} from "@detour/injector";
import { DEFAULT_SUITE, suitePath } from "@detour/rollout";
import { loadOwnWorld, type OwnWorld } from "../domain-registry.ts";
import { verifyRequest } from "./verify-request.ts";

export interface Verification extends TaskCounts {
  certified: number;
  /** Tasks that claim no proof, as a written case does. */
  uncertified?: number;
  rejected: { id: string; reason: string }[];
}

/** Certifies each task and set of a shipped suite or a JSONL file afresh, by replay and search. */
export async function verifySuite(
  suite = DEFAULT_SUITE,
  options: OwnWorld & { domains?: readonly Domain[]; progress?: Progress } = {},
): Promise<Verification> {
  const { domains, file } = await loadOwnWorld(options);
  return verifyAll(suite, domains, options.progress).finally(() => file?.close());
}

async function verifyAll(suite: string, domains: readonly Domain[], progress = silentProgress) {
  let uncertified: number | undefined;
  const counts = emptyCounts();
  const rejected: Verification["rejected"] = [];
  const step = progress.start("verify");
  const sets = new Map<string, Task[]>();
  const checkSet = async (name: string, tasks: Task[]) => {
    sets.delete(name);
    const reason = await verifySet(tasks, domains);
    if (reason === undefined) return;
    rejected.push(
      ...tasks.map(({ id }) => ({ id, reason: `its set ${name} is unsound: ${reason}` })),
    );
  };
  const read = (row: unknown, place: string) =>
    isJsonObject(row) && row.kind === "query"
      ? parseInput(queryTaskSchema, row, place)
      : parseCase(row, place, anyTaskSchema);
  for await (const task of readTaskRows(suitePath(suite), read)) {
    countTask(counts, task);
    // A task's proof is its request, which can be solved, or its certificate.
    if ("request" in task && task.request) {
      const reason = await verifyRequest(task, task.request);
      if (reason) rejected.push({ id: task.id, reason });
      continue;
    }
    if (!isCertified(task)) {
      uncertified = (uncertified ?? 0) + 1;
      continue;
    }
    const reason = await verifyTask(task, domains);
    if (reason !== undefined) rejected.push({ id: task.id, reason });
    else if (task.set !== undefined) {
      const members = [...(sets.get(task.set) ?? []), task];
      sets.set(task.set, members);
      // A file may hold a part of a set, and its tasks are sound by themselves.
      if (members.length === (task.setSize ?? FUTURES.length)) await checkSet(task.set, members);
    }
    step.advance();
  }
  step.end(`${counts.tasks} tasks`);
  const certified = counts.tasks - rejected.length - (uncertified ?? 0);
  return { ...counts, certified, uncertified, rejected };
}
