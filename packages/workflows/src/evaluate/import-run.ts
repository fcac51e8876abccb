import { type Case, type Episode, InputError } from "@detour/core";
import { replayingAgent } from "@detour/environments";
import {
  episodeJob,
  type ImportOptions,
  type ImportReading,
  type RunResult,
  readForeignRun,
  runEpisode,
  suiteOf,
} from "@detour/rollout";
import { loadOwnWorld, type OwnWorld } from "../domain-registry.ts";
import { makeRun } from "./make-run.ts";

/**
 * Makes a run folder of another harness's results, with the grades that they came with. Given a
 * world, each conversation's calls are made again there, and graded by the case of its task.
 * One that has none becomes a case with no checks, which `fuzz` judges by the rule of orders.
 */
export async function importRun(
  path: string,
  options: ImportOptions & OwnWorld & { out: string },
): Promise<RunResult & { read: ImportReading }> {
  const { record, episodes, read, turns } = await readForeignRun(
    path,
    options,
    options.world !== undefined,
  );
  const world =
    options.world === undefined ? undefined : await loadOwnWorld({ world: options.world });
  if (!world?.own) {
    const result = await makeRun(options.out, record, async (run) => {
      for await (const episode of episodes) run.add({ episode, tokens: [] });
    });
    return { ...result, read };
  }

  const { cases, domain, caseFor } = world.own;
  const caseOf = new Map<string, Case>();
  for (const { id, query } of record.tasks) {
    const written = cases.find((one) => one.id === id) ?? cases.find((one) => one.query === query);
    const task = written ?? caseFor(id.slice(0, 200), [query || id, ...(turns.get(id) ?? [])]);
    if (task.checklist.rubric)
      throw new InputError(`Case ${task.id} has a rubric, and import has no judge.`);
    caseOf.set(id, task);
  }
  const { tasks, hash } = await suiteOf([...new Set(caseOf.values())], world);
  const settings = {
    ...record.settings,
    suite: { name: domain.name, hash },
    world: world.file?.source,
  };
  const trials = new Map<Case, number>();
  const replay = (recorded: Episode, task: Case) => {
    const trial = trials.get(task) ?? 0;
    trials.set(task, trial + 1);
    const setup = { domain, agent: replayingAgent(recorded), limits: { turns: Infinity } };
    return runEpisode(episodeJob(task, { trial }), setup);
  };
  const result = await makeRun(options.out, { ...record, settings, tasks }, async (run) => {
    for await (const episode of episodes) {
      const task = caseOf.get(episode.taskId);
      if (!task) continue;
      const played = await replay(episode, task);
      run.add(played);
      for (const what of unplayed(episode, played.episode))
        read.notes[what] = (read.notes[what] ?? 0) + 1;
    }
  }).finally(() => world.file?.close());
  return { ...result, read };
}

/** A note for each recorded call that the world could not be asked. */
function unplayed(recorded: Episode, { tools, outcome }: Episode): string[] {
  const offered = new Set(tools.map((tool) => tool.function.name));
  return recorded.events.flatMap((event) => {
    if (event.type !== "call" || outcome === "error") return [];
    if (event.raw !== undefined) return "calls whose arguments are no JSON object, not made again";
    return offered.has(event.tool) ? [] : `calls of ${event.tool}, which the world does not offer`;
  });
}
