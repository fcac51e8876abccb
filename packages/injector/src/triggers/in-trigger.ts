import { InputError, type Trigger } from "@detour/core";

/** Does some of a trigger's work, and names the trigger in what is wrong with it. */
export function inTrigger<T>(trigger: Trigger, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`trigger ${trigger.id}: ${error.message}`, { cause: error });
  }
}
