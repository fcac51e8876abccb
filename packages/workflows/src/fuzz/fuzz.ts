import { join } from "node:path";
import {
  claimFolder,
  dataWithoutSecrets,
  digest,
  InputError,
  type Progress,
  silentProgress,
  writeJsonl,
} from "@detour/core";
import { writeFuzzReports } from "@detour/report";
import {
  EXAMPLES,
  type FuzzSummary,
  findingsOf,
  leftOpen,
  openQuestions,
  openSubject,
  probeAll,
  remembered,
  settle,
  writeExamples,
} from "@detour/rollout";
import { loadOwnWorld, type OwnWorld } from "../domain-registry.ts";
import { type FuzzAgent, fuzzPlayer } from "./fuzz-player.ts";
import { type FuzzPlace, openFuzzQueue } from "./fuzz-queue.ts";

/** Raised when the same run would give other trials, so that no folder mixes the two. */
const RULES = 3;

export interface FuzzOptions extends FuzzPlace, OwnWorld, Partial<FuzzAgent> {
  /** Where `tasks.jsonl`, `report.html` and `summary.json` go. The same folder again resumes. */
  out: string;
  progress?: Progress;
}

/**
 * Finds the changes under which a run's passing episodes would have failed, and makes a task of each
 * finding. With an `agent`, it settles what a replay cannot, and `run` may be left out.
 */
export async function fuzz(run: string | undefined, options: FuzzOptions): Promise<FuzzSummary> {
  const { out, signal, progress = silentProgress } = options;
  const player = fuzzPlayer(options);
  if (run === undefined && !player) throw new InputError("Name a run folder, or pass --agent.");
  const world = await loadOwnWorld(options);
  let release = async () => {};
  try {
    const given = run === undefined ? undefined : await openSubject(run, world);
    const settings = {
      rules: RULES,
      run: given?.identity,
      domainSources: world.modules?.map(({ source }) => source),
      world: world.own && digest([world.file?.source, world.own.settings.rivals ?? null]),
    };
    ({ release } = await claimFolder(out, { kind: "fuzz", settings }));

    // The episodes that met their request are the subject. With no run, the agent plays the cases.
    if (!given) await player?.playCases(join(out, "cases"));
    const subject = given ?? (await openSubject(join(out, "cases"), world));
    const workers = await openFuzzQueue(world, { ...options, progress });
    try {
      const queue = await remembered(workers, join(out, "trials.jsonl"));
      const bench = { subject, queue, progress, signal };

      // Each is replayed with every change in every gap. Where all results stay the same, that proves it.
      const { episodes, hits, untried } = await probeAll(bench);

      // Where one differs, only the agent can tell.
      const open = await openQuestions(bench, hits, player !== undefined);
      const settled = player
        ? await settle(bench, open, player.play)
        : { confirmed: [], untried: leftOpen(open) };

      // What has one remedy is one finding, with one task. What is still open has its tasks too.
      const {
        findings,
        examples,
        tasks: found,
        episodesWithBlindSpots,
      } = await findingsOf(bench, hits, settled.confirmed);
      const asked = new Set(settled.untried.flatMap(({ tasks = [] }) => tasks));
      const all = [...found, ...open.map(({ task }) => task).filter(({ id }) => asked.has(id))];
      const tasks = new Map(all.map((task) => [task.id, task]));
      const summary: FuzzSummary = dataWithoutSecrets({
        format: 3,
        agent: subject.agent,
        episodes,
        episodesWithBlindSpots,
        blindSpots: findings.filter(({ blame }) => blame === "agent").length,
        tasks: tasks.size,
        findings,
        untried: [...subject.untried, ...untried, ...settled.untried],
      });
      await writeJsonl(join(out, "tasks.jsonl"), tasks.values());
      await writeFuzzReports(out, summary, await writeExamples(join(out, EXAMPLES), examples));
      return summary;
    } finally {
      await workers.close();
    }
  } finally {
    await world.file?.close();
    await release();
  }
}
