import { DetourError } from "@detour/core";
import { type Job, runJob } from "./job.ts";
import type { Target } from "./write-part.ts";

/** Gives the message of a failure meant for the user, whose class would not cross threads. */
export default async function work(task: {
  job: Job;
  target: Target;
}): Promise<string | undefined> {
  try {
    await runJob(task.job, task.target);
    return undefined;
  } catch (error) {
    if (error instanceof DetourError) return error.message;
    throw error;
  }
}
