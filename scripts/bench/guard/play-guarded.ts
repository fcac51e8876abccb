import { evaluate } from "detour";
import { loadSuite } from "detour/workflows";

/** Plays an agent behind the guard on a suite, or on a sample of `limit` tasks. */
export async function playGuarded(agent: string, suite: string, limit?: number) {
  const { tasks } = await loadSuite(suite);
  const futureOf = new Map(tasks.map((task) => [task.id, "future" in task && task.future]));
  const { rows, sets, guard } = await evaluate({
    suite,
    agent,
    guard: true,
    runs: 1,
    limit,
  });
  const heldIn = (future: string) =>
    rows.filter((row) => futureOf.get(row.taskId) === future && row.guard?.holds).length;
  return {
    passed: sets?.passed,
    meanReads: guard?.meanReads,
    held: { calm: heldIn("calm"), harmless: heldIn("harmless") },
  };
}
