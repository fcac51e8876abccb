// What the viewer shows of each kind of folder, from its summary or from what is there so far.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { TrainingSummary } from "@detour/cascade";
import { formatVersion, InputError, type Manifest, parseInput, readJson } from "@detour/core";
import type { CurationSummary } from "@detour/curation";
import { counted, percent } from "@detour/evaluator";
import {
  type FuzzSummary,
  type RunSummary,
  runSettingsSchema,
  upgradeFuzzSummary,
} from "@detour/rollout";
import type { SynthesisSummary } from "@detour/synthesis";
import { z } from "zod";
import { describeSynthesis } from "../describe/describe-synthesis.ts";
import type { Page } from "../page.ts";
import { curationPage } from "../pages/curation-page.ts";
import { fuzzPage } from "../pages/fuzz-page.ts";
import { trainingPage } from "../pages/training-page.ts";
import { trainingSoFar } from "../pages/training-so-far.ts";
import type { RunListing } from "../view-data.ts";

export const UNFINISHED = "not finished";

/** A folder's `summary.json`, if it is finished. Beyond its version, it is taken on trust. */
export async function readSummary<Summary>(folder: string): Promise<Summary | undefined> {
  const path = join(folder, "summary.json");
  const versioned = z.looseObject({ format: formatVersion(1, 3) });
  return existsSync(path) ? z.custom<Summary>().parse(await readJson(path, versioned)) : undefined;
}

/** A folder's line in the list of runs, and its page unless that is made from its episodes. */
export interface Glance extends Omit<RunListing, "run" | "kind"> {
  page?(): Page | Promise<Page>;
}

function headlineOf({ sets, passAt1 }: Partial<Pick<RunSummary, "sets" | "passAt1">> = {}): string {
  return sets?.count ? `sets ${percent(sets.rate)}` : `pass@1 ${percent(passAt1)}`;
}

async function evaluation(folder: string, manifest: Manifest): Promise<Glance> {
  const {
    agent,
    name = agent.name,
    suite,
  } = parseInput(runSettingsSchema, manifest.settings, folder);
  const summary = await readSummary<RunSummary>(folder);
  const score = summary ? headlineOf(summary) : UNFINISHED;
  return { about: `${name} on ${suite.name}`, score, isComparable: true };
}

async function training(folder: string, manifest: Manifest): Promise<Glance> {
  const summary = await readSummary<TrainingSummary>(folder);
  if (!summary)
    return { about: "", score: UNFINISHED, page: () => trainingSoFar(folder, manifest) };
  const best = summary.stages.find(({ name }) => name === summary.policy.stage);
  const score = `${headlineOf(best)} after ${best?.name}`;
  return { about: `taught by ${summary.teacher}`, score, page: () => trainingPage(summary) };
}

/** For a kind of run that has nothing to show until it has its summary. */
function onceFinished<Summary>(title: string, glance: (summary: Summary) => Glance) {
  return async (folder: string): Promise<Glance> => {
    const summary = await readSummary<Summary>(folder);
    return summary
      ? glance(summary)
      : { about: "", score: UNFINISHED, page: () => ({ title, sections: [] }) };
  };
}

const curation = onceFinished<CurationSummary>("Curation", (summary) => ({
  about: `${summary.read} queries`,
  score: `${summary.kept} kept`,
  page: () => curationPage(summary),
}));

const synthesis = onceFinished<SynthesisSummary>("Synthesis", (summary) => ({
  about: `written by ${summary.writtenBy}`,
  score: counted(summary.tasks, "task"),
  page: () => ({ title: "Synthesis", sections: [{ parts: describeSynthesis(summary) }] }),
}));

const fuzzing = onceFinished<FuzzSummary>("Blind spots", (summary) => ({
  about: `${summary.agent}, ${counted(summary.episodes, "episode")}`,
  score:
    counted(summary.blindSpots, "blind spot") +
    (upgradeFuzzSummary(summary).untried.length > 0 ? ", not all tried" : ""),
  page: () => fuzzPage(upgradeFuzzSummary(summary)),
}));

const KINDS = new Map([
  ["eval", evaluation],
  ["import", evaluation],
  ["train", training],
  ["fuzz", fuzzing],
  ["curate", curation],
  ["synthesize", synthesis],
]);

export const canView = ({ kind }: Manifest) => KINDS.has(kind);

export function glanceAt(folder: string, manifest: Manifest): Promise<Glance> {
  const glance = KINDS.get(manifest.kind);
  if (glance) return glance(folder, manifest);
  const advice = manifest.kind === "play" ? " Make it a run with detour play collect." : "";
  throw new InputError(`${folder}: was made by ${manifest.kind}, which has no view.${advice}`);
}
