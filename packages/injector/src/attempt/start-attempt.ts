import {
  type Call,
  type Domain,
  domainFor,
  type Environment,
  InputError,
  type JsonObject,
  rehearsalOf,
  type Setting,
  type Task,
} from "@detour/core";
import { isFinalIn } from "../certify/is-final.ts";
import { Blindfolded } from "../triggers/blindfolded.ts";
import { Guarded } from "../triggers/guarded.ts";
import { InjectedEnvironment, type InjectOptions } from "../triggers/injected-environment.ts";
import { Attempt, type AttemptOptions } from "./attempt.ts";

/** The domain that a task was made for. Another version of it is refused. */
export function domainOf(
  task: Pick<Task, "id" | "domain"> & { goal?: JsonObject },
  domains: readonly Domain[],
): Domain {
  const { name, version } = task.domain;
  const domain = domains.find((known) => known.name === name);
  if (!domain) {
    const known = domains.map((other) => other.name).join(", ");
    throw new InputError(
      `Task ${task.id} needs the domain ${name}. The domains are ${known}; add yours with --world or --domain-module.`,
    );
  }
  if (domain.version === version) return domainFor(domain, task);
  throw new InputError(
    `Task ${task.id} was made for version ${version} of ${name}, and this is version ` +
      `${domain.version}. Generate the task again.`,
  );
}

/** A task's world with its triggers on. The caller closes it. */
export async function openWorld(
  task: Setting,
  domain: Domain,
  options: Pick<InjectOptions, "sightings" | "blindfold">,
): Promise<InjectedEnvironment> {
  const environment = await domain.open(task);
  try {
    const { triggers, goal, checklist } = task;
    return new InjectedEnvironment(environment, triggers, {
      goal,
      checklist,
      functions: domain.functions,
      ...options,
    });
  } catch (error) {
    await environment.close?.();
    throw error;
  }
}

/** Starts an attempt at a task, or at its twin. End it with `finish`. */
export async function startAttempt(
  task: Setting,
  given: Domain,
  options: AttemptOptions = {},
): Promise<Attempt> {
  const domain = domainFor(given, task);
  const world = await worldOf(task, domain, options);
  // Where a domain does not say what cannot be taken back, no write can.
  const isFinal = (call: Call) => !domain.futures || isFinalIn(task, domain, call, world.state);
  return new Attempt(task, domain, options.guard ? new Guarded(world, isFinal) : world, options);
}

async function worldOf(
  task: Setting,
  domain: Domain,
  { variant, blindfold }: AttemptOptions,
): Promise<Environment> {
  if (variant === "twin") return domain.open(task);
  if (!blindfold) return openWorld(task, domain, {});
  const rehearsal = await rehearsalOf(domain);
  const opened: Pick<Environment, "close">[] = [rehearsal];
  const close = async () => {
    for (const part of opened.splice(0)) await part.close?.();
  };
  try {
    const real = await openWorld(task, rehearsal, { blindfold });
    opened.unshift(real);
    const calm = await rehearsal.open(task);
    opened.unshift(calm);
    return new Blindfolded(real, calm, { mintsIds: domain.mintsIds, close });
  } catch (error) {
    await close();
    throw error;
  }
}
