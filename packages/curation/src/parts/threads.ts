import { DetourError, packagePath } from "@detour/core";
import { Tinypool } from "tinypool";
import type { Job } from "./job.ts";
import type { Target } from "./write-part.ts";

/** Twice the default, so that most rows die young and are never copied. */
const YOUNG_HEAP_MB = 96;

/** A job and where it writes. */
export interface Assignment {
  job: Job;
  target: Target;
}

/** Worker threads, which start with the first job. */
export class Threads {
  private readonly count: number;
  private pool: Tinypool | undefined;

  constructor(count: number) {
    this.count = count;
  }

  async run(assignment: Assignment, signal?: AbortSignal): Promise<void> {
    this.pool ??= new Tinypool({
      filename: packagePath("dist", "workers", "curation.js"),
      minThreads: this.count,
      maxThreads: this.count,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    const failure: string | undefined = await this.pool.run(assignment, { signal });
    if (failure) throw new DetourError(failure);
  }

  async close(): Promise<void> {
    await this.pool?.destroy();
  }
}
