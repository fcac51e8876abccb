import {
  type Case,
  type Domain,
  digest,
  InputError,
  rehearsing,
  type Setting,
  type Task,
  type Transcript,
} from "@detour/core";
import { domainOf } from "../attempt/start-attempt.ts";
import { certify, checkControls, parOf, RULES, solutionOf } from "../certify/certify.ts";
import { demand, replay } from "../certify/replay.ts";
import { renamed } from "../fuzz/recorded-calls.ts";
import { solvable } from "../sets/checklist-in.ts";
import { contentDigest } from "./create-task.ts";

/** Certifies a task afresh. It gives the reason why its certificate is wrong, if it is. */
export async function verifyTask(
  task: Task,
  domains: readonly Domain[],
): Promise<string | undefined> {
  const claimed = task.certificate;
  try {
    const rule = task.future ? RULES.inSet : RULES.alone;
    demand(claimed.rule === rule, `it was certified under unknown rules (${claimed.rule})`);
    const domain = domainOf(task, domains);
    const { level, certificate } = await rehearsing(domain, async (rehearsal) =>
      recertify(await inRehearsal(task, rehearsal), rehearsal),
    );
    demand(level === task.level, `it is marked ${task.level}, but it is ${level}`);
    for (const field of ["divergence", "writes"] as const) {
      const [said, found] = [claimed[field], certificate[field]];
      demand(
        said === found,
        `its certificate says ${field} ${said}, but the replay gives ${found}`,
      );
    }
    // The replay alone shows that a task is easy, and version 0.1 called that exhaustive.
    demand(
      level === "easy" || claimed.proof === "partial" || certificate.proof !== "partial",
      `its certificate says ${claimed.proof}, but the search does not finish`,
    );
    demand(claimed.digest === contentDigest(task), "it has been changed since it was certified");
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** The record of a task's plan, where nothing changes. */
export function nominalEpisode(task: Task, anyDomain: Domain): Promise<Transcript> {
  return rehearsing(anyDomain, async (domain) => {
    const { nominal } = (await inRehearsal(task, domain)).certificate;
    return replay(task, domain, nominal, "twin");
  });
}

/** A task whose certified calls name things as a rehearsal does. */
export async function inRehearsal(task: Task, domain: Domain): Promise<Task> {
  const { certificate } = task;
  const { results, divergence, reveal } = certificate;
  if (!results) return task;
  const nominal = await renamed(
    { ...task, triggers: [] },
    domain,
    certificate.nominal,
    results.nominal,
  );
  const solution = await renamed(task, domain, solutionOf(certificate), results.solution);
  const plans = {
    nominal,
    reveal: solution.slice(divergence, divergence + reveal.length),
    recovery: solution.slice(divergence + reveal.length),
  };
  return { ...task, certificate: { ...certificate, ...plans } };
}

async function recertify(task: Task, domain: Domain) {
  const { future, change, certificate: claimed } = task;
  if (future) {
    const par = await parOf(task, domain, solutionOf(claimed));
    demand(
      digest(par) === digest(claimed.par ?? null),
      "its solution does not take what its par says",
    );
  }
  const start = future ? { ...task, checklist: solvable(task.checklist) } : task;
  await checkControls(start, claimed.nominal, domain);
  const plans = future && change?.origin !== "written" ? { nominal: claimed.nominal } : claimed;
  return certify(start, plans, domain, { ...claimed.limits, wanted: future && [future] });
}

/**
 * Plays a task's certified calls once, with no search. That is quick, and refuses a task whose
 * expressions cost too much or whose triggers never come to rest before any model is paid for it.
 */
export async function tryTask(
  task: Setting & Pick<Case, "id" | "certificate">,
  domain: Domain,
): Promise<void> {
  try {
    // To start a server for each task would cost as much as the run.
    if (domain.rivals) return;
    const faults = domain.audit(task.state);
    if (faults.length > 0) throw new InputError(`state: ${faults.join("; ")}.`);
    if (!task.certificate) return void (await replay(task, domain, []));
    await replay(task, domain, task.certificate.nominal, "twin");
    await replay(task, domain, solutionOf(task.certificate));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`Task ${task.id}: ${error.message}`, { cause: error });
  }
}
