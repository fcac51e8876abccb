import { join } from "node:path";
import {
  claimFolder,
  dataWithoutSecrets,
  digest,
  InputError,
  type Progress,
  silentProgress,
  writeAtomically,
  writeJson,
  writeJsonl,
} from "@detour/core";
import { fuzzPage, renderPage } from "@detour/report";
import {
  type FuzzSummary,
  findBlindSpots,
  fuzzSummary,
  openSubject,
  remembered,
} from "@detour/rollout";
import { loadOwnWorld, type OwnWorld } from "../domain-registry.ts";
import { type FuzzPlace, openFuzzQueue } from "./fuzz-queue.ts";

export interface FuzzOptions extends FuzzPlace, OwnWorld {
  /** Where `tasks.jsonl`, `report.html` and `summary.json` go. The same folder again resumes. */
  out: string;
  progress?: Progress;
}

/**
 * Finds the changes under which a run's passing episodes would have failed without knowing, and
 * makes a certified task of each kind. It calls no model.
 */
export async function fuzz(run: string, options: FuzzOptions): Promise<FuzzSummary> {
  const { out, signal, progress = silentProgress } = options;
  const world = await loadOwnWorld(options);
  if (world.own?.instances.isShared && !world.own.settings.testSystem) {
    throw new InputError(
      `${options.world}: fuzz makes writes of its own choosing, and Detour did not start this ` +
        "server. If it is a test system, say so with testSystem: true.",
    );
  }
  const subject = await openSubject(run, world);
  const settings = {
    run: subject.identity,
    domainSources: world.modules?.map(({ source }) => source),
    world: world.own && digest([world.file?.source, world.own.settings.rivals ?? null]),
  };
  const { release } = await claimFolder(out, { kind: "fuzz", settings });
  try {
    const workers = await openFuzzQueue(world, { ...options, progress });
    const found = await remembered(workers, join(out, "trials.jsonl"))
      .then((queue) => findBlindSpots({ ...subject, queue, progress, signal }))
      .finally(() => workers.close());

    const summary = dataWithoutSecrets(fuzzSummary(subject.agent, found));
    const tasks = new Map(found.findings.map(({ task }) => [task.id, task]));
    await writeJsonl(join(out, "tasks.jsonl"), tasks.values());
    await writeAtomically(join(out, "report.html"), await renderPage(fuzzPage(summary)));
    await writeJson(join(out, "summary.json"), summary);
    return summary;
  } finally {
    await world.file?.close();
    await release();
  }
}
