import { DetourError } from "@detour/core";
import { runJob } from "./job.ts";
import type { Assignment } from "./threads.ts";

/** Gives the message of a failure meant for the user, whose class would not cross threads. */
export default async function work({ job, target }: Assignment): Promise<string | undefined> {
  try {
    await runJob(job, target);
    return undefined;
  } catch (error) {
    if (error instanceof DetourError) return error.message;
    throw error;
  }
}
