import { EventEmitter, once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { FatalError, readJson, writeAtomically, writeJson } from "@detour/core";
import {
  type Batch,
  type JobSpec,
  metricsSchema,
  numbered,
  type StepMetrics,
  type Survey,
  type TrainerEvent,
} from "./protocol.ts";
import { type Host, type PythonProcess, startPython } from "./python-process.ts";

/** The updates of all the batches that the job in a folder has committed so far. */
export async function readUpdates(folder: string): Promise<StepMetrics[]> {
  const metrics = join(folder, "metrics");
  const names = existsSync(metrics)
    ? readdirSync(metrics).filter((name) => name.endsWith(".json"))
    : [];
  const batches = await Promise.all(
    names.sort().map((name) => readJson(join(metrics, name), metricsSchema)),
  );
  return batches.flatMap(({ steps }) => steps);
}

/** A stage of training in a folder. Its process runs only between `start` and `stop`. */
export class TrainerJob {
  readonly #commits = new EventEmitter().setMaxListeners(0);
  #process: PythonProcess | undefined;
  #committed: number;

  constructor(
    readonly folder: string,
    readonly spec: JobSpec,
    private readonly host: Host,
    /** Aborting its signal ends any wait for the trainer. */
    private readonly waits: { signal?: AbortSignal } = {},
  ) {
    const checkpoints = join(folder, "checkpoints");
    const names = existsSync(checkpoints) ? readdirSync(checkpoints) : [];
    this.#committed = Math.max(0, ...names.map(Number).filter(Number.isInteger));
  }

  /** The number of the last batch in the weights. Batches count from 1. */
  get committed(): number {
    return this.#committed;
  }

  checkpoint(batch: number): string {
    return join(this.folder, "checkpoints", numbered(batch));
  }

  hasBatch(number: number): boolean {
    return existsSync(this.#batchPath(number));
  }

  /** Hands over a batch. The trainer takes them in order, whichever comes first. */
  submit(number: number, batch: Batch): Promise<void> {
    return writeAtomically(this.#batchPath(number), JSON.stringify({ format: 1, ...batch }));
  }

  /** The updates of a committed batch. */
  async metrics(batch: number): Promise<StepMetrics[]> {
    const path = join(this.folder, "metrics", `${numbered(batch)}.json`);
    return (await readJson(path, metricsSchema)).steps;
  }

  /** Starts the trainer from its last checkpoint. */
  async start(onStep?: (step: StepMetrics) => void): Promise<void> {
    await this.#writeSpec();
    this.#process = startPython(this.host, {
      role: "trainer",
      args: ["train", this.folder],
      log: join(this.folder, "trainer.log"),
      onEvent: (event) => {
        if (event.event === "step") onStep?.(event);
        if (event.event !== "commit" && event.event !== "ready") return;
        this.#committed = Math.max(this.#committed, event.batch);
        this.#commits.emit("commit");
      },
    });
  }

  /** Waits until the weights hold the given batch, or throws why they never will. */
  async reach(batch: number): Promise<void> {
    while (this.#committed < batch) {
      const commit = once(this.#commits, "commit", this.waits);
      const isCommit = await Promise.race([commit, this.#process?.ended]);
      if (!isCommit && this.#committed < batch) {
        throw new FatalError(`${this.folder}: the trainer ended before batch ${batch}.`);
      }
    }
  }

  /** Measures the model, and the conversations in a JSONL file of the folder. Nothing is trained. */
  async survey(conversations: string): Promise<Survey> {
    await this.#writeSpec();
    const found: Survey[] = [];
    const launch = {
      role: "trainer",
      args: ["survey", this.folder, conversations],
      log: join(this.folder, "trainer.log"),
      onEvent: (event: TrainerEvent) => event.event === "survey" && found.push(event),
    };
    await startPython({ ...this.host, processes: 1 }, launch).ended;
    if (!found[0]) throw new FatalError(`${this.folder}: the trainer sent no survey.`);
    return found[0];
  }

  async stop(): Promise<void> {
    await this.#process?.stop();
  }

  #writeSpec(): Promise<void> {
    return writeJson(join(this.folder, "job.json"), { format: 1, ...this.spec });
  }

  #batchPath(number: number): string {
    return join(this.folder, "batches", `${numbered(number)}.json`);
  }
}
