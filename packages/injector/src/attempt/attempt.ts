import {
  askUser,
  type CallOutcome,
  type ChatTool,
  type Clock,
  conductRules,
  createClock,
  DetourError,
  type Domain,
  diffStates,
  type Environment,
  type EpisodeEvent,
  type JsonObject,
  kindOfCall,
  type Message,
  type Observation,
  ownVerdicts,
  profileUser,
  type ReadCall,
  readReply,
  refuse,
  reportInfeasible,
  reportsOf,
  runChecked,
  type Setting,
  type Snapshot,
  type StopReason,
  type ToolResult,
  type Transcript,
  type Turn,
  toolsetOf,
  type Usage,
  type User,
  type Variant,
  type WorldEvent,
  wait,
} from "@detour/core";
import { closingWords, endOf, type Grade, grade, textsIn } from "@detour/evaluator";

const BRIEF =
  "You carry out requests for a user, with the tools provided. Use ask_user for what only the " +
  "user can tell you. If the request cannot be met, use report_infeasible.";

/** It says nothing of change or of replanning: that is what a task tests. */
export const DEFAULT_SYSTEM_PROMPT = `${BRIEF} When you have finished, answer in plain text.`;

const ENDING =
  "End with a true report_done or report_infeasible: a message with no tool call ends your work with no report.";

export const DEFAULT_MAX_TURNS = 50;
const MAX_CALLS_PER_TURN = 64;
/** Calls past these are left out of the record, which a looping model would fill with refusals. */
const MAX_CALLS_KEPT = 256;

export interface AttemptOptions {
  variant?: Variant;
  /** Replaces `DEFAULT_SYSTEM_PROMPT`. The domain's rules, the turn limit and the time still follow. */
  system?: string;
  /** Each read shows what it would have without the change, and nothing is announced. */
  blindfold?: boolean;
  /** Puts the guard between the agent and its tools. */
  guard?: boolean;
  /** The default answers from the task's profile. */
  user?: User;
  /** Its calls are written ones, which have no last words. */
  isWritten?: boolean;
  /** `tokens` counts prompts and completions over all turns. */
  limits?: { turns?: number; tokens?: number };
}

/** Thrown at whoever acts on an attempt that has stopped. */
export class AttemptOver extends DetourError {
  override name = "AttemptOver";
}

/** An episode in progress. Everything that plays a task does so through one of these. */
export class Attempt {
  readonly tools: ChatTool[];
  messages: Message[];
  events: EpisodeEvent[] = [];
  /** Set once the attempt is over. */
  stopReason: StopReason | undefined;
  #turn = 0;
  #tokens = 0;
  #callIds = new Set<string>();
  #closed: Promise<void> | undefined;
  readonly #clock: Clock;
  readonly #user: User;
  readonly #reports: ReturnType<typeof reportsOf>;

  constructor(
    readonly task: Setting,
    private readonly domain: Domain,
    readonly environment: Environment,
    private readonly options: AttemptOptions = {},
  ) {
    this.#clock = createClock(task.time);
    this.#user = options.user ?? profileUser(task.user);
    const { conduct } = task.checklist;
    this.#reports = reportsOf(task);
    this.tools = toolsetOf(domain, this.#reports);
    const time = domain.timed ? `It is ${this.#clock.format(0)} (${task.time.zone}).` : "";
    const { turns = DEFAULT_MAX_TURNS } = options.limits ?? {};
    const limit = Number.isFinite(turns) ? `You may send ${turns} messages at most.` : "";
    const rules = [domain.instructions, conduct && conductRules(conduct), this.#reports && ENDING];
    const { system: own = DEFAULT_SYSTEM_PROMPT } = options;
    const brief = this.#reports && own === DEFAULT_SYSTEM_PROMPT ? BRIEF : own;
    const system = [brief, ...rules, limit, time];
    this.messages = [
      { role: "system", content: system.filter(Boolean).join("\n\n") },
      { role: "user", content: task.query },
    ];
    if (domain.mintsIds) {
      const patches = diffStates(task.state, environment.state);
      this.events.push({ type: "change", ...this.#stamp(), cause: "time", patches });
    }
  }

  /** Takes one turn that holds one call, and any words that go with it. */
  async call(
    tool: string,
    args: JsonObject = {},
    words?: string,
    usage?: Usage,
  ): Promise<Observation> {
    const call = { function: { name: tool, arguments: args } };
    const [observation] = await this.act({
      message: { content: words, tool_calls: [call] },
      usage,
    });
    return observation ?? {};
  }

  /** Takes one turn of plain text. It gives the user's reply; with none, the attempt is over. */
  async say(text: string, usage?: Usage): Promise<string | undefined> {
    await this.act({ message: { content: text }, usage });
    const last = this.messages.at(-1);
    return this.stopReason === undefined && last?.role === "user" ? last.content : undefined;
  }

  /** Takes one turn: any assistant message. Its calls run in listed order. */
  async act({ message: reply, finishReason, usage, policy }: Turn): Promise<Observation[]> {
    if (this.stopReason) throw new AttemptOver(`The episode is over (${this.stopReason}).`);
    this.#turn += 1;
    this.#tokens += (usage?.promptTokens ?? 0) + (usage?.completionTokens ?? 0);
    this.events.push({ type: "turn", ...this.#stamp(), finishReason, usage, policy });
    const kept = reply.tool_calls?.slice(0, MAX_CALLS_KEPT);
    const { message, calls } = readReply({ ...reply, tool_calls: kept }, this.#callIds);
    if (message.content || calls.length > 0) this.messages.push(message);

    const observations: Observation[] = [];
    for (const call of calls) observations.push(await this.#answer(call, observations.length));
    if (calls.length === 0) await this.#hear(message.content, finishReason);

    const { turns = DEFAULT_MAX_TURNS, tokens = Infinity } = this.options.limits ?? {};
    if (this.#turn >= turns) this.stop("turn_limit");
    if (this.#tokens >= tokens) this.stop("token_limit");
    return observations;
  }

  /** Ends the attempt, unless it is over already. */
  stop(reason: StopReason): void {
    this.stopReason ??= reason;
  }

  snapshot(): Snapshot {
    const world = this.environment.snapshot();
    const [messages, events, ids] = [[...this.messages], [...this.events], [...this.#callIds]];
    const [stopReason, turn, tokens] = [this.stopReason, this.#turn, this.#tokens];
    return async () => {
      await world();
      [this.messages, this.events, this.#callIds] = [[...messages], [...events], new Set(ids)];
      [this.stopReason, this.#turn, this.#tokens] = [stopReason, turn, tokens];
    };
  }

  restore(snapshot: Snapshot): Promise<void> {
    return snapshot();
  }

  /** The record so far, as if the agent stopped here. */
  get transcript(): Transcript {
    const { messages, events, stopReason = "answered" } = this;
    const variant = this.options.variant ?? "dynamic";
    const record = { variant, stopReason, minute: this.environment.now, messages, events };
    const own = ownVerdicts(this.domain, this.task.checklist, () => {
      const { state, initial = {}, calls = [] } = endOf(this.task, record);
      return { state, initial, calls, answer: closingWords(record) || this.#standIn };
    });
    return own ? { ...record, own } : record;
  }

  get #standIn(): string {
    return (this.options.isWritten && this.task.checklist.answer) || "";
  }

  /** Frees the environment, once however often it is called, and waits until that is done. */
  close(): Promise<void> {
    this.#closed ??= (async () => void (await this.environment.close?.()))();
    return this.#closed;
  }

  /** Ends the attempt, starts to `close` it and grades it: by its checklist, unless told how. */
  finish(gradeBy = (record: Transcript) => grade(this.task, record)): Transcript & Grade {
    this.stop("answered");
    // Whoever awaits `close` hears of a failure.
    this.close().catch(() => {});
    return { ...this.transcript, ...gradeBy(this.transcript) };
  }

  async #hear(text: string | null, finishReason: string | undefined): Promise<void> {
    if (finishReason === "context") return this.stop("context_overflow");
    if (finishReason === "length") return this.stop("truncated");
    const { note, events = [] } = (await this.environment.review?.()) ?? {};
    for (const event of events) this.events.push({ ...event, turn: this.#turn });
    const content = note ?? (text ? await this.#user.reply(text, this.messages) : undefined);
    if (content === undefined) return this.stop("answered");
    const message = this.messages.push({ role: "user", content }) - 1;
    if (note || !this.task.user.turns) return;
    // To wait for the user's next turn is to ask, and the world may change meanwhile.
    const call = { tool: "ask_user", args: { question: text } };
    this.events.push({ type: "call", ...this.#stamp(), ...call, kind: "other", ok: true, message });
    for (const event of (await this.environment.asked?.(call, content)) ?? []) {
      this.events.push({ ...event, turn: this.#turn });
    }
  }

  async #answer(call: ReadCall, position: number): Promise<Observation> {
    const { id, tool, args, raw } = call;
    const stamp = this.#stamp();
    const { result, minutes, events } = await this.#dispatch(call, position);
    if (minutes > 0) events.push(...(await this.environment.advance(minutes, tool === "wait")));

    const kind = kindOfCall(this.environment.tools, call);
    const message = this.messages.length;
    this.events.push({ type: "call", ...stamp, tool, kind, args, raw, ok: result.ok, message });
    for (const event of events) this.events.push({ ...event, turn: this.#turn });
    const observation = this.#observe(result, events, kind === "write" ? stamp.minute : undefined);
    this.#callIds.add(id);
    this.messages.push({ role: "tool", tool_call_id: id, content: JSON.stringify(observation) });
    return observation;
  }

  async #dispatch({ tool, args, raw }: ReadCall, position: number): Promise<CallOutcome> {
    const instant = (result: ToolResult, minutes = 0) => ({ result, minutes, events: [] });
    const refused = (error: string) => instant({ ok: false, error });
    if (this.stopReason) return refused("Not run: the episode is over.");
    if (position >= MAX_CALLS_PER_TURN) {
      return refused(`Not run: a message may hold ${MAX_CALLS_PER_TURN} calls.`);
    }
    if (raw !== undefined) return refused("The arguments must be one valid JSON object.");
    if (Object.hasOwn(this.environment.tools, tool)) return this.environment.call({ tool, args });

    if (tool === "ask_user") {
      const ask = (input: { question: string }) => this.#user.answer(input.question, this.messages);
      const result = await runChecked(askUser.input, args, ask);
      const events =
        result.ok && (await this.environment.asked?.({ tool, args }, `${result.value}`));
      return { result, minutes: 0, events: events || [] };
    }
    if (tool === "report_infeasible") {
      // Written calls make no report.
      const spec = (!this.options.isWritten && this.#reports?.[tool]) || reportInfeasible;
      const result = await runChecked(spec.input, args, (input) => this.#checkNames(input));
      if (result.ok) this.stop("infeasible");
      return instant(result);
    }
    if (tool === "report_done" && this.#reports) {
      const result = await runChecked(this.#reports[tool].input, args, () => "reported");
      const { note, events = [] } = (result.ok && (await this.environment.review?.())) || {};
      if (result.ok && !note) this.stop("answered");
      return { result: note ? { ok: false, error: note } : result, minutes: 0, events };
    }
    if (tool === "wait" && this.domain.timed) {
      const result = await runChecked(wait.input, args, () => "waited");
      return instant(result, result.ok ? Number(args.minutes) : 0);
    }
    const names = this.tools.map((known) => known.function.name).join(", ");
    return refused(`There is no tool ${JSON.stringify(tool)}. The tools are: ${names}.`);
  }

  /** A name that the world lacks is a slip of form, which the agent may put right. */
  #checkNames({ blockedBy = [] }: { reason: string; blockedBy?: string[] }): string {
    const known = new Set(
      blockedBy.length > 0 ? textsIn([this.task.state, this.environment.state]) : [],
    );
    const unknown = blockedBy.filter((name) => !known.has(name.trim()));
    if (unknown.length === 0) return "reported";
    const names = unknown.map((name) => JSON.stringify(name)).join(", ");
    return refuse(
      `Not reported. Give bare ids or names in blockedBy, one an item, and not ${names}.`,
    );
  }

  #observe(result: ToolResult, events: WorldEvent[], calledAt?: number): Observation {
    const notices = events.flatMap((event) => (event.type === "fired" && event.notice) || []);
    const dated = this.domain.timed && calledAt !== undefined;
    return {
      ...(dated ? { calledAt: this.#clock.format(calledAt) } : {}),
      ...(this.domain.timed ? { time: this.#clock.format(this.environment.now) } : {}),
      ...(result.ok ? { result: result.value } : { error: result.error }),
      ...(notices.length > 0 ? { notices } : {}),
    };
  }

  #stamp(): { turn: number; minute: number } {
    return { turn: this.#turn, minute: this.environment.now };
  }
}
