import { InputError } from "@detour/core";
import { type FuzzJob, runFuzzJob, type TaskCode } from "@detour/rollout";
import { loadWorld } from "../domain-registry.ts";

let world: Promise<TaskCode> | undefined;

/** A refusal goes back as its message, since its class would not cross threads. */
export default async function work({
  job,
  domainModules,
}: {
  job: FuzzJob;
  domainModules?: string[];
}) {
  try {
    world ??= loadWorld({ domainModules });
    return { result: await runFuzzJob(job, (await world).domains) };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}
