import { existsSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import {
  claimFolder,
  digest,
  InputError,
  type Progress,
  parseInput,
  silentProgress,
} from "@detour/core";
import {
  endpointSettingsSchema,
  isModel,
  type ModelSource,
  modelIdentity,
  readModel,
} from "@detour/models";
import { z } from "zod";
import { annotateStage, describeAnnotator } from "./annotate/annotate-stage.ts";
import { intentNames, readTaxonomy, type Taxonomy } from "./annotate/taxonomy.ts";
import { cleanStage, doneMarker, REJECTS_FILE } from "./clean/clean-stage.ts";
import { contextStage } from "./context/context-stage.ts";
import { fingerprints, listFiles } from "./input/list-files.ts";
import { lexicalStage } from "./lexical/lexical-stage.ts";
import type { Part } from "./parts/part.ts";
import { type OpenQueue, remoteParts } from "./parts/remote-parts.ts";
import { Runner } from "./parts/runner.ts";
import { readScreens } from "./select/read-screens.ts";
import { selectStage } from "./select/select-stage.ts";
import { defaultEncoder } from "./semantic/default-encoder.ts";
import { createEncoder } from "./semantic/encoder.ts";
import { semanticStage } from "./semantic/semantic-stage.ts";
import { curationSettingsSchema, defaultThreads, STAGES, type Stage } from "./settings.ts";
import { type CurationSummary, writeResults } from "./write-results.ts";

/** Raised when the same rows and settings would give another pool, so that no run mixes the two. */
const RULES = 5;

const optionsSchema = curationSettingsSchema.extend({
  files: z.array(z.string().min(1)).min(1),
  size: z.number().int().min(1).max(1_000_000),
  out: z.string().min(1),
  until: z.enum(STAGES).default("select"),
  propose: z.boolean().default(false),
  cache: z.string().min(1).optional(),
  threads: z.number().int().min(1).max(64).optional(),
});

/** `files` may hold folders, and `-` for standard input. docs/queries.md lists the rest. */
export type CurateOptions = Omit<z.input<typeof optionsSchema>, "annotator"> & {
  /** Labels a sample: a server's settings, or a model of your own. */
  annotator?: ModelSource;
  progress?: Progress;
  /** Sends the work after the clean stage to other machines, which share `out`. */
  openQueue?: OpenQueue;
};

/** Turns raw queries into a diverse, labelled pool. Called again with the same `out`, it resumes. */
export async function curate({
  progress = silentProgress,
  openQueue,
  annotator: given,
  ...options
}: CurateOptions): Promise<CurationSummary> {
  const own = isModel(given) ? given : undefined;
  const {
    files: paths,
    size,
    out,
    until,
    threads,
    cache,
    propose,
    ...settings
  } = parseInput(optionsSchema, { ...options, annotator: own ? undefined : given }, "curate");
  if (settings.modelGrounding && !given) {
    throw new InputError("--model-grounding needs a model. Pass --model and --base-url.");
  }
  const taxonomy = await readTaxonomy(settings.taxonomy);
  checkIntents(Object.keys(settings.intentWeights), taxonomy);
  const files = await listFiles(paths, out);
  const contents = await fingerprints(files);
  const screens = await readScreens(settings);
  const peers = [settings.annotator, settings.encoder].flatMap((it) =>
    it?.baseUrl ? { ...it, baseUrl: it.baseUrl } : [],
  );
  const source = own ?? settings.annotator;
  const annotator = source && { source: readModel(source, "annotator", 0), peers };
  const chosen = settings.encoder ? undefined : await defaultEncoder(out, files, progress);
  const encoder = await createEncoder(chosen ? { model: chosen } : settings.encoder, {
    out,
    cache,
    progress,
    peers,
  });
  await clearRefusedRun(out);
  const claim = await claimFolder(out, {
    kind: "curate",
    settings: {
      ...settings,
      // It is only read as the pool is written, so a warning about it can be heeded in this folder.
      dateOrder: undefined,
      size,
      files,
      contents,
      defaultEncoder: chosen,
      rules: RULES,
      taxonomy: digest(taxonomy),
      exclude: digest(screens.tests),
      probes: digest([...screens.probes]),
      annotator: own ? modelIdentity(own) : source && withoutAddress(source),
      encoder: settings.encoder && withoutAddress(settings.encoder),
    },
  });
  const remote =
    openQueue &&
    (await remoteParts(out, openQueue).catch(async (error) => {
      await claim.release();
      throw error;
    }));
  const runner = new Runner({
    out,
    files,
    settings,
    progress,
    remote,
    threads: threads ?? defaultThreads(),
  });
  const stages: Record<Stage, (input: Part[]) => Promise<Part[]>> = {
    clean: () =>
      cleanStage(runner, contents.includes("stream")).catch((error) =>
        forgetRefusedRun(runner, error),
      ),
    lexical: (input) => lexicalStage(runner, input),
    context: (input) => contextStage(runner, input),
    annotate: (input) => annotateStage(runner, input, { taxonomy, propose, encoder, annotator }),
    semantic: (input) => semanticStage(runner, input, encoder),
    select: (input) => selectStage(runner, input, { size, screens, encoder }),
  };
  try {
    const outputs = new Map<Stage, Part[]>();
    let parts: Part[] = [];
    for (const stage of STAGES.slice(0, STAGES.indexOf(until) + 1)) {
      if (stage === "context" && settings.keepFollowUps) continue;
      parts = await stages[stage](parts);
      outputs.set(stage, parts);
    }
    const used = {
      annotator: describeAnnotator(annotator, settings.labelBudget),
      encoder: encoder.description,
    };
    const summary = await writeResults(runner, outputs, used, annotator);
    if (until === "select" && summary.kept < size) {
      progress.warn(`The pool has ${summary.kept} queries, not ${size}: no more are fit for it.`);
    }
    return summary;
  } finally {
    await runner.close();
    await encoder.close();
    await claim.release();
  }
}

/** Where a server is, and how patiently it is asked, may change between runs. */
function withoutAddress(model: object): object {
  return Object.fromEntries(
    Object.entries(model).filter(
      ([key]) => !(key in endpointSettingsSchema.shape) && key !== "stream",
    ),
  );
}

function checkIntents(named: string[], taxonomy: Taxonomy): void {
  const known = intentNames(taxonomy);
  const unknown = named.find((node) => !known.some((name) => `${name}.`.startsWith(`${node}.`)));
  if (unknown === undefined) return;
  throw new InputError(
    `intentWeights: the taxonomy has no node "${unknown}". Names are dotted paths, such as ${known[0]}.`,
  );
}

/** The way out of a refused input is a changed file or flag, which the folder must then accept. */
async function forgetRefusedRun(runner: Runner, error: unknown): Promise<never> {
  if (error instanceof InputError && !existsSync(doneMarker(runner))) {
    for (const name of ["stages", "run.json"]) {
      await rm(join(runner.options.out, name), { recursive: true, force: true });
    }
  }
  throw error;
}

async function clearRefusedRun(out: string): Promise<void> {
  const names = await readdir(out).catch(() => []);
  if (names.join() === REJECTS_FILE) await rm(join(out, REJECTS_FILE));
}
