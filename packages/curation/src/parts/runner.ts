import { existsSync } from "node:fs";
import { join } from "node:path";
import { DetourError, type Progress, packagePath } from "@detour/core";
import { Tinypool } from "tinypool";
import type { Settings, Stage } from "../settings.ts";
import { type Job, runJob } from "./job.ts";
import { countRows, type Part, partFiles, readPart } from "./part.ts";
import { type PartWriter, type Target, writePart } from "./write-part.ts";

/** Twice the default, so that most rows die young and are never copied. */
const YOUNG_HEAP_MB = 96;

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
}

/** Makes the parts of each step, on worker threads where that pays, and skips finished ones. */
export class Runner {
  readonly options: RunnerOptions;
  /** Every part so far, in the funnel's order. */
  readonly parts: Part[] = [];
  private pool: Tinypool | undefined;

  constructor(options: RunnerOptions) {
    this.options = options;
  }

  folderOf(stage: Stage): string {
    return join(this.options.out, "stages", stage);
  }

  async run(step: Step, works: Iterable<Work> | AsyncIterable<Work>): Promise<Part[]> {
    const { files, settings, threads, progress } = this.options;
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
      if (existsSync(partFiles(path).receipt)) reused += 1;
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
        else if (running.size >= threads) await Promise.race(running);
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
    await this.pool?.destroy();
  }

  private async perform(work: Work, target: Target, threaded: boolean): Promise<void> {
    if (typeof work === "function") return writePart(target, work);
    if (!threaded) return runJob(work, target);
    const { threads } = this.options;
    const filename = packagePath("dist", "workers", "curation.js");
    this.pool ??= new Tinypool({
      filename,
      minThreads: threads,
      maxThreads: threads,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    const failure: string | undefined = await this.pool.run({ job: work, target });
    if (failure) throw new DetourError(failure);
  }
}

function rowsRead(parts: Part[]): number {
  const counts = parts.flatMap((part) => [countRows(part.blocks), ...Object.values(part.dropped)]);
  return counts.reduce((sum, count) => sum + count, 0);
}
