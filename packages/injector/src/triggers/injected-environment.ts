import {
  asksForCalls,
  type Call,
  type CallOutcome,
  type Checklist,
  type Domain,
  diffStates,
  type Effect,
  type Environment,
  Evaluator,
  fillTemplates,
  InputError,
  type JsonObject,
  kindOfCall,
  Meter,
  ownVerdicts,
  type Patch,
  reaches,
  type Snapshot,
  type ToolResult,
  type Trigger,
  type WorldEvent,
} from "@detour/core";
import { type CallLog, EMPTY_LOG, logged } from "./call-log.ts";
import { type Consequences, resolveEffects } from "./effects.ts";
import { inTrigger } from "./in-trigger.ts";
import {
  armedForCalls,
  EMPTY_LEDGER,
  inheritedBy,
  type Ledger,
  nextDue,
  withEntry,
} from "./ledger.ts";
import { watchFor } from "./sightings.ts";

/** Triggers that are still firing after this many rounds over one call are firing each other. */
const MAX_ROUNDS = 16;
const DISABLED_CALL_MINUTES = 1;
const FAULTS = {
  outage: "503 Service unavailable.",
  lost_reply: "The request timed out, and no reply came.",
};

export interface InjectOptions {
  /** What expressions see as `goal`. */
  goal?: JsonObject;
  /** Whether to log when the agent first sees each change. The default is true. */
  sightings?: boolean;
  /** What a trigger with `passing` waits for. */
  checklist?: Checklist;
  functions?: Domain["functions"];
  /** Whether reads and notices are kept from the agent, so that only a write can show a change. */
  blindfold?: boolean;
}

/** Makes any environment dynamic. The result is again an environment. */
export function inject(
  environment: Environment,
  triggers: readonly Trigger[],
  options: InjectOptions = {},
): Environment {
  return new InjectedEnvironment(environment, triggers, options);
}

export class InjectedEnvironment implements Environment {
  ledger: Ledger = EMPTY_LEDGER;
  readonly tools: Environment["tools"];
  readonly #meter = new Meter();
  readonly initial: JsonObject;
  /** Kept only where a check asks for the calls. */
  #log: CallLog | undefined;
  #fault: Trigger["fault"];
  #events: WorldEvent[] = [];

  constructor(
    private readonly inner: Environment,
    readonly triggers: readonly Trigger[],
    private readonly options: InjectOptions,
  ) {
    this.tools = inner.tools;
    this.initial = inner.state;
    if (options.checklist && asksForCalls(options.checklist)) this.#log = EMPTY_LOG;
    this.#armClocks(undefined);
  }

  get state(): JsonObject {
    return this.inner.state;
  }

  get now(): number {
    return this.inner.now;
  }

  get mergesLists(): boolean | undefined {
    return this.inner.mergesLists;
  }

  get calls() {
    return this.#log?.calls;
  }

  get own() {
    const { state, initial, calls = [], options } = this;
    const ending = () => ({ state, initial, calls, answer: options.checklist?.answer ?? "" });
    return ownVerdicts(options, options.checklist, ending);
  }

  async call(call: Call): Promise<CallOutcome> {
    const minute = this.now;
    // A trigger never follows another on the same call, so that it can meet the agent's next try.
    const armed = armedForCalls(this.triggers, this.ledger);
    // Conditions may rely on the tool's schema, so a call that breaks it sets nothing off.
    const wellFormed =
      armed.length > 0 && this.tools[call.tool]?.input.safeParse(call.args).success;
    const listening = wellFormed ? armed : [];
    await this.#settle(listening, "before", { call });
    const watches = [];
    const kind = kindOfCall(this.tools, call);
    const blind = this.options.blindfold && kind === "read";
    for (const [id, change] of blind ? [] : this.ledger.unseen) {
      watches.push({ id, shows: await watchFor(change, call, this.inner) });
    }
    const fault = this.#fault;
    this.#fault = undefined;
    const failure = fault && ({ ok: false, error: FAULTS[fault] } as const);
    const refusal = fault === "outage" ? failure : this.#refusalOf(call);
    const { result, minutes, events, showsRival }: CallOutcome = refusal
      ? { result: refusal, minutes: DISABLED_CALL_MINUTES, events: [] }
      : await this.inner.call(call);
    this.#events.push(...events);
    for (const { id, shows } of watches) if (shows(result)) this.#see(id);
    for (const [id, { byRival }] of showsRival && !blind ? this.ledger.unseen : []) {
      if (byRival) this.#see(id);
    }
    const made = { call: { ...call, ok: result.ok }, result: result.ok ? result.value : null };
    await this.#settle(listening, "after", made);
    const hasChanged = result.ok && events.some(({ type }) => type === "change");
    if (hasChanged && kind === "write") await this.#settle(listening, "pause", made);
    if (kind === "read" && !this.ledger.hasRead) this.ledger = { ...this.ledger, hasRead: true };
    const told = failure ?? result;
    return {
      result: told,
      minutes,
      showsRival,
      events: this.#drain({ call, result: told, minute }),
    };
  }

  async asked(call: Call, value: string): Promise<WorldEvent[]> {
    const [armed, made] = [
      armedForCalls(this.triggers, this.ledger),
      { call: { ...call, ok: true } },
    ];
    await this.#settle(armed, "asked", made);
    if (this.ledger.hasRead) await this.#settle(armed, "pause", made);
    return this.#drain({ call, result: { ok: true, value }, minute: this.now });
  }

  /** Fires a trigger now, whatever its phase. It gives whether its condition held. */
  async strike(trigger: Trigger): Promise<boolean> {
    const fired = await this.#fireIfMet(trigger, {});
    this.#drain();
    return fired;
  }

  async advance(minutes: number, waiting = false): Promise<WorldEvent[]> {
    const end = this.now + minutes;
    const due = () => nextDue(this.triggers, this.ledger, end);
    for (let next = due(); next; next = due()) {
      const { trigger, minute } = next;
      if (minute > this.now) this.#events.push(...(await this.inner.advance(minute - this.now)));
      this.#update("due", trigger.id, undefined);
      if (this.ledger.fired.get(trigger.id)?.active) await this.#undoIfOver(trigger, true);
      else await this.#fireIfMet(trigger, {});
    }
    if (end > this.now) this.#events.push(...(await this.inner.advance(end - this.now)));
    await this.#settle(waiting ? armedForCalls(this.triggers, this.ledger) : [], "wait", {});
    return this.#drain();
  }

  async preview(call: Call, patches: Patch[]): Promise<ToolResult | undefined> {
    return this.#refusalOf(call) ?? this.inner.preview(call, patches);
  }

  patch(patches: Patch[]): Promise<void> {
    return this.inner.patch(patches);
  }

  snapshot(): Snapshot {
    const [restoreInner, ledger, spent, log] = [
      this.inner.snapshot(),
      this.ledger,
      this.#meter.spent,
      this.#log,
    ];
    return () => {
      [this.ledger, this.#meter.spent, this.#log, this.#events] = [ledger, spent, log, []];
      return restoreInner();
    };
  }

  close(): unknown {
    return this.inner.close?.();
  }

  #drain(made?: Parameters<typeof logged>[2]): WorldEvent[] {
    this.#log &&= logged(this.#log, this.#events, made);
    return this.#events.splice(0);
  }

  async #settle(armed: Trigger[], phase: Trigger["phase"], seen: JsonObject): Promise<void> {
    for (let round = 0; ; round++) {
      const moved: string[] = [];
      for (const trigger of this.triggers) {
        const { id, mode } = trigger;
        const firing = this.ledger.fired.get(id);
        if (firing?.active) {
          if (await this.#undoIfOver(trigger, false)) moved.push(id);
        } else if (trigger.phase === phase && armed.includes(trigger)) {
          const spent = firing !== undefined && mode === "always_once";
          if (!spent && (await this.#fireIfMet(trigger, seen))) moved.push(id);
        }
      }
      if (moved.length === 0) return;
      if (round < MAX_ROUNDS) continue;
      throw new InputError(`the triggers ${moved.join(" and ")} fire each other for ever`);
    }
  }

  async #fireIfMet(trigger: Trigger, seen: JsonObject): Promise<boolean> {
    const { id, when, bind, until, untilAt, effects } = trigger;
    const bindings = inheritedBy(trigger, this.ledger);
    const scope = () => this.#scope({ ...seen, ...bindings });
    const endsAt = inTrigger(trigger, () => {
      if (when && !scope().holds(when)) return -Infinity;
      if (trigger.passing && !this.#passes()) return -Infinity;
      if (bind) Object.assign(bindings, scope().bind(bind));
      if (until && scope().holds(until)) return -Infinity;
      return untilAt ? scope().number(untilAt) : Infinity;
    });
    if (endsAt <= this.now) return false;
    if (trigger.rival && !(await this.#letRivalIn(trigger, scope))) return false;

    const active = trigger.mode === "conditional_guarded";
    this.#update("fired", id, { at: this.now, bindings, active });
    if (untilAt) this.#update("due", id, endsAt);
    if (trigger.fault) {
      this.#fault = trigger.fault;
      this.#events.push({ type: "fired", minute: this.now, trigger: id });
      this.#see(id);
    }
    if (effects.length > 0) {
      const words = this.options.blindfold ? undefined : trigger.notice;
      const notice = inTrigger(trigger, () => words && scope().text(words));
      this.#events.push({ type: "fired", minute: this.now, trigger: id, notice });
      const change = await this.#apply(trigger, effects, scope());
      if (notice) this.#see(id);
      else if (this.options.sightings ?? true) this.#update("unseen", id, change);
    }
    this.#armClocks(id);
    return true;
  }

  /** Gives whether the rival's calls were made. */
  async #letRivalIn(trigger: Trigger, scope: () => Evaluator): Promise<boolean> {
    const { id, rival = [] } = trigger;
    const before = this.state;
    for (const [at, { tool, args, required }] of rival.entries()) {
      const filled = inTrigger(trigger, () => fillTemplates(args, scope()));
      const result = await this.inner.rival?.({ tool, args: filled });
      if (!result) throw new InputError(`trigger ${id}: only a world can have a rival`);
      if (result.ok) continue;
      if (required) throw new InputError(`trigger ${id}: ${tool} was refused: ${result.error}`);
      if (at === 0) return false;
    }
    const patches = diffStates(before, this.state);
    this.#events.push({ type: "fired", minute: this.now, trigger: id });
    this.#events.push({ type: "change", minute: this.now, cause: "trigger", patches });
    this.#update("unseen", id, { edits: [], switches: {}, byRival: true });
    return true;
  }

  async #undoIfOver(trigger: Trigger, timeIsUp: boolean): Promise<boolean> {
    const { id, until, undo = [] } = trigger;
    const firing = this.ledger.fired.get(id);
    if (!firing) return false;
    const scope = this.#scope(firing.bindings);
    if (!timeIsUp && !(until && inTrigger(trigger, () => scope.holds(until)))) return false;
    this.#update("fired", id, { ...firing, active: false });
    this.#update("due", id, undefined);
    this.#update("unseen", id, undefined);
    this.#events.push({ type: "undone", minute: this.now, trigger: id });
    await this.#apply(trigger, undo, scope);
    return true;
  }

  async #apply(trigger: Trigger, effects: Effect[], scope: Evaluator): Promise<Consequences> {
    const change = inTrigger(trigger, () => {
      const resolved = resolveEffects(effects, this.state, scope);
      const unknown = Object.keys(resolved.switches).find(
        (tool) => !Object.hasOwn(this.tools, tool),
      );
      if (unknown) throw new InputError(`it switches the tool ${unknown}, which does not exist`);
      return resolved;
    });
    this.ledger = { ...this.ledger, disabled: { ...this.ledger.disabled, ...change.switches } };
    const patches = change.edits.map(({ path, value }) => ({ path, value }));
    if (patches.length > 0) {
      await this.inner.patch(patches);
      this.#events.push({ type: "change", minute: this.now, cause: "trigger", patches });
    }
    return change;
  }

  #armClocks(parent: string | undefined): void {
    for (const trigger of this.triggers) {
      const { id, at, follows } = trigger;
      if (!at || follows !== parent || this.ledger.fired.has(id)) continue;
      const minute = inTrigger(trigger, () =>
        this.#scope(inheritedBy(trigger, this.ledger)).number(at),
      );
      this.#update("due", id, Math.ceil(minute));
    }
  }

  #scope(variables: JsonObject): Evaluator {
    const { goal = {} } = this.options;
    const world = { state: this.state, initial: this.initial, now: this.now, goal };
    return new Evaluator({ ...world, ...variables }, this.#meter);
  }

  #passes(): boolean {
    const { goal = {}, checklist } = this.options;
    if (!checklist) throw new InputError("it has `passing`, and there is no checklist");
    return reaches({ state: this.initial, goal, checklist }, this);
  }

  #refusalOf({ tool }: Call): ToolResult | undefined {
    const error = Object.hasOwn(this.ledger.disabled, tool) && this.ledger.disabled[tool];
    return error ? { ok: false, error } : undefined;
  }

  #see(id: string): void {
    this.#update("unseen", id, undefined);
    this.#events.push({ type: "seen", minute: this.now, trigger: id });
  }

  #update<Part extends "fired" | "due" | "unseen">(
    part: Part,
    id: string,
    value: ReturnType<Ledger[Part]["get"]>,
  ): void {
    this.ledger = { ...this.ledger, [part]: withEntry<unknown>(this.ledger[part], id, value) };
  }
}
