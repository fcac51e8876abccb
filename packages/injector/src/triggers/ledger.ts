import type { JsonObject, Trigger } from "@detour/core";
import type { Consequences } from "./effects.ts";

export interface Firing {
  at: number;
  bindings: JsonObject;
  /** Whether a guarded trigger has yet to be undone. */
  active: boolean;
}

/** Where the triggers of one environment stand. It is replaced on each change, never mutated. */
export interface Ledger {
  fired: ReadonlyMap<string, Firing>;
  /** The minute at which each waiting clock trigger fires, or each active guarded one ends. */
  due: ReadonlyMap<string, number>;
  /** Changes that the agent has not seen yet. */
  unseen: ReadonlyMap<string, Consequences>;
  hasRead?: true;
  /** Tools that are switched off, with the reason. */
  disabled: Readonly<Record<string, string | undefined>>;
}

export const EMPTY_LEDGER: Ledger = {
  fired: new Map(),
  due: new Map(),
  unseen: new Map(),
  disabled: {},
};

/** A copy of a map with one entry set, or removed if the value is `undefined`. */
export function withEntry<T>(map: ReadonlyMap<string, T>, key: string, value: T | undefined) {
  const copy = new Map(map);
  if (value === undefined) copy.delete(key);
  else copy.set(key, value);
  return copy;
}

/** The triggers that the next call could fire. */
export function armedForCalls(triggers: readonly Trigger[], { fired }: Ledger): Trigger[] {
  return triggers.filter(({ id, follows, phase, mode }) => {
    const spent = mode === "always_once" && fired.has(id);
    return phase !== "clock" && !spent && (follows === undefined || fired.has(follows));
  });
}

/** The triggers that may yet fire or be undone. */
export function liveTriggers(triggers: readonly Trigger[], { fired, due }: Ledger): Trigger[] {
  const live: Trigger[] = [];
  for (const trigger of triggers) {
    const { id, follows, phase, mode } = trigger;
    const armed = follows === undefined || fired.has(follows);
    const mayBeArmed = live.some((earlier) => earlier.id === follows);
    const repeats = mode === "conditional_guarded" && phase !== "clock";
    const waits = phase === "clock" ? due.has(id) : armed && (repeats || !fired.has(id));
    if (waits || fired.get(id)?.active || (mayBeArmed && !fired.has(id))) live.push(trigger);
  }
  return live;
}

/** Equal for ledgers with the same future. */
export function ledgerKey(triggers: readonly Trigger[], ledger: Ledger): string {
  const live = liveTriggers(triggers, ledger).map(({ id, follows }) => {
    const own = ledger.fired.get(id);
    const inherited = follows === undefined ? undefined : ledger.fired.get(follows)?.bindings;
    return [id, ledger.due.get(id), own?.active && own.bindings, inherited];
  });
  return JSON.stringify([live, ledger.disabled]);
}

/** The first trigger whose minute comes by `end`. */
export function nextDue(triggers: readonly Trigger[], ledger: Ledger, end: number) {
  let next: { trigger: Trigger; minute: number } | undefined;
  for (const trigger of triggers) {
    const minute = ledger.due.get(trigger.id) ?? Infinity;
    if (minute <= end && minute < (next?.minute ?? Infinity)) next = { trigger, minute };
  }
  return next;
}

/** The bindings that a trigger has from the one that it follows. */
export function inheritedBy({ follows }: Trigger, ledger: Ledger): JsonObject {
  const parent = follows === undefined ? undefined : ledger.fired.get(follows);
  return parent ? { ...parent.bindings, firedAt: parent.at } : {};
}
