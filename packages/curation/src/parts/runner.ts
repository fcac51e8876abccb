import { readdir, rm } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { type Progress, sum } from "@detour/core";
import type { Settings, Stage } from "../settings.ts";
import { DRAFT_ENDING } from "./appender.ts";
import { type Job, runJob } from "./job.ts";
import { countRows, type Part, partFiles, readPart } from "./part.ts";
import type { RemoteParts } from "./remote-parts.ts";
import { Threads } from "./threads.ts";
import { type PartWriter, type Target, writePart } from "./write-part.ts";

/** A job, or a function for work that must stay in this thread, such as calling a model. */
export type Work = Job | ((writer: PartWriter) => Promise<void>);

/** One pass over the rows. A stage has one or two. */
export interface Step {
  stage: Stage;
  name: string;
  /** How many rows the step will read, where that is known. */
  rows?: number;
}

export interface RunnerOptions {
  out: string;
  files: string[];
  settings: Settings;
  threads: number;
  progress: Progress;
  remote?: RemoteParts;
}

/** Makes the parts of each step, on threads or other machines where it can, and skips finished ones. */
export class Runner {
  readonly options: RunnerOptions;
  /** Every part so far, in the funnel's order. */
  readonly parts: Part[] = [];
  private readonly threads: Threads;

  constructor(options: RunnerOptions) {
    this.options = options;
    this.threads = new Threads(options.threads);
  }

  folderOf(stage: Stage): string {
    return resolve(this.options.out, "stages", stage);
  }

  async run(step: Step, works: Iterable<Work> | AsyncIterable<Work>): Promise<Part[]> {
    const { files, settings, threads, progress } = this.options;
    // Rows that have not been redacted must not be stored, so they stay on this machine.
    const remote = step.stage === "clean" ? undefined : this.options.remote;
    const stored = await finishedFiles(this.folderOf(step.stage));
    const bar = progress.start(
      step.name === step.stage ? step.stage : `${step.stage} (${step.name})`,
      step.rows,
    );
    const parts: Part[] = [];
    const running = new Set<Promise<void>>();
    const failures: unknown[] = [];
    let [started, reused] = [0, 0];
    const make = async (work: Work, index: number) => {
      const path = join(
        this.folderOf(step.stage),
        `${step.name}-${String(index).padStart(5, "0")}`,
      );
      const target = { path, stage: step.stage, files, blockRows: settings.partRows };
      // Starting threads costs more than a part or two of work.
      const threaded =
        threads > 1 && (step.rows ?? index * settings.partRows) > 3 * settings.partRows;
      if (stored.has(basename(partFiles(path).receipt))) reused += 1;
      else if (remote && typeof work !== "function") await remote.run({ job: work, target });
      else await this.perform(work, target, threaded);
      const part = await readPart(path);
      parts[index] = part;
      bar.advance(rowsRead([part]));
    };
    try {
      for await (const work of works) {
        const making: Promise<void> = make(work, started++)
          .catch((error) => void failures.push(error))
          .finally(() => running.delete(making));
        running.add(making);
        if (typeof work === "function") await making;
        else if (running.size >= (remote?.capacity ?? threads)) await Promise.race(running);
        if (failures.length > 0) break;
      }
    } finally {
      await Promise.all(running);
    }
    if (failures.length > 0) throw failures[0];
    const kept = countRows(parts.flatMap((part) => part.blocks));
    const note = reused > 0 ? `, ${reused} of ${parts.length} parts already done` : "";
    bar.end(`kept ${kept} of ${rowsRead(parts)}${note}`);
    this.parts.push(...parts);
    return parts;
  }

  async close(): Promise<void> {
    await this.threads.close();
    await this.options.remote?.close();
  }

  private async perform(work: Work, target: Target, threaded: boolean): Promise<void> {
    if (typeof work === "function") return writePart(target, work);
    return threaded ? this.threads.run({ job: work, target }) : runJob(work, target);
  }
}

/** Listed once, because a network file system would remember each name that it did not find. */
async function finishedFiles(folder: string): Promise<Set<string>> {
  const names = await readdir(folder).catch(() => []);
  for (const draft of names.filter((name) => name.endsWith(DRAFT_ENDING))) {
    await rm(join(folder, draft), { force: true });
  }
  return new Set(names);
}

function rowsRead(parts: Part[]): number {
  return sum(parts.flatMap((part) => [countRows(part.blocks), ...Object.values(part.dropped)]));
}
