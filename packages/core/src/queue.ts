/** Runs jobs, in this process or elsewhere. Jobs and results are plain JSON. */
export interface Queue<Job extends { id: string }, Result> {
  /** How many jobs are worth submitting at once. */
  readonly capacity: number;
  run(job: Job): Promise<Result>;
  close(): Promise<void>;
}
