import {
  type Call,
  canonicalJson,
  type Domain,
  kindOfCall,
  type Setting,
  type UserProfile,
} from "@detour/core";
import { isFinalIn } from "../certify/is-final.ts";
import { reportOf } from "../certify/report-of.ts";
import { step } from "../certify/step.ts";
import { GIVE_UP } from "../certify/tidy-up.ts";
import type { InjectedEnvironment } from "../triggers/injected-environment.ts";
import { type Exchange, namedBy, readFor, readsOfWork, unseenIn, workOf } from "./choose-reads.ts";

/** How many reads may go to finding the names that one call needs. */
const MAX_FINDS = 4;

/** One call of a lesson, with what it gave in rehearsal. */
export interface Move extends Exchange {
  /** A `find` looks for a way, and a `check` at the work so far. */
  purpose: "ask" | "find" | "check" | "act" | "undo" | "commit" | "report";
  /** The records that a write names, or that the work rests on at any other move. */
  about: string[];
}

const isSame = (one: Call, other?: Call) => canonicalJson(one) === canonicalJson(other);

/** A topic is in the user's own voice, and a question must hold one of its keywords. */
function questionFor({ topic, keywords }: UserProfile["facts"][number]): Call {
  const yours = topic
    .replace(/\bI am\b/g, "you are")
    .replace(/\bI\b/g, "you")
    .replace(/\bmy\b/g, "your");
  const isHeard = keywords.some((word) => yours.toLowerCase().includes(word.toLowerCase()));
  const question = `Could you tell me ${yours}${isHeard ? "" : ` (${keywords[0]})`}?`;
  return { tool: "ask_user", args: { question } };
}

/** Turns a plan into what a careful agent does, in a world that has no change left to show. */
export class Script {
  /** Those that it was given, and then its own. */
  readonly made: Move[];

  constructor(
    readonly task: Setting,
    readonly domain: Domain,
    readonly world: InjectedEnvironment,
    earlier: readonly Move[],
  ) {
    this.made = [...earlier];
  }

  get calls(): Call[] {
    return this.made.map(({ call }) => call);
  }

  /** Asks for what only the user knows. */
  async ask(): Promise<void> {
    for (const fact of this.task.user.facts) await this.#make(questionFor(fact), "ask");
  }

  /** Reads what the work so far and the steps `ahead` rest on. */
  async look(ahead: readonly Call[] = []): Promise<void> {
    const about = [...workOf(this), ...ahead.slice(0, 1).flatMap((call) => namedBy(call, this))];
    const last = this.made.at(-1)?.call;
    // Where a domain does not say what can change, anything may, even between two reads.
    const isFresh = this.#finds.every((it) => isSame(it, last));
    const stale = this.domain.futures?.changes || isFresh ? [] : this.#finds;
    const checked = this.#fresh.filter(({ purpose }) => purpose === "check");
    for (const read of stale.filter((it) => !checked.some(({ call }) => isSame(call, it))))
      await this.#make(read, "check", about);
    for (const read of await readsOfWork(this, ahead, this.#fresh)) await this.#read(read, "check");
  }

  /** Reads again what the first plan was chosen from. */
  async survey(): Promise<void> {
    for (const read of this.#finds) await this.#read(read, "find");
  }

  /** It stops short, and gives false, at a name that no read shows. */
  async follow(plan: readonly Call[]): Promise<boolean> {
    const { task, domain, world } = this;
    const work = workOf(this);
    for (const call of plan.filter(({ tool }) => tool !== GIVE_UP.tool)) {
      if (!(await this.#find(call))) return false;
      const kind = kindOfCall(domain.tools, call);
      const isRepeat = this.#finds.some((find) => isSame(find, call));
      if (kind === "read") await this.#read(call, isRepeat ? "check" : "find");
      else if (kind === "other") await this.#make(call, call.tool === "wait" ? "act" : "ask");
      else {
        const isFinal = isFinalIn(task, domain, call, world.state);
        if (isFinal || !domain.futures?.changes) await this.look(plan.slice(plan.indexOf(call)));
        await this.#make(call, isFinal ? "commit" : "act");
      }
    }
    const givesUp = plan.at(-1)?.tool === GIVE_UP.tool;
    if (!givesUp) await this.look();
    const report = await reportOf(task, domain, givesUp ? [...this.calls, GIVE_UP] : this.calls);
    const ending = report ?? (givesUp ? GIVE_UP : undefined);
    const about = givesUp ? work : workOf(this);
    if (ending) this.made.push({ call: ending, purpose: "report", about, result: REPORTED });
    return true;
  }

  get #finds(): Call[] {
    const finds = this.made.flatMap(({ purpose, call }) => (purpose === "find" ? call : []));
    return [...new Map(finds.map((call) => [canonicalJson(call), call])).values()];
  }

  /** The reads since the last call that was none. */
  get #fresh(): Move[] {
    const isStale = ({ purpose }: Move) => purpose !== "find" && purpose !== "check";
    return this.made.slice(this.made.findLastIndex(isStale) + 1);
  }

  async #find(call: Call): Promise<boolean> {
    for (let tries = 0; unseenIn(this)(call).length > 0; tries++) {
      const read = tries < MAX_FINDS && (await readFor(call, this));
      if (!read) return false;
      await this.#make(read, "find");
    }
    return true;
  }

  async #read(call: Call, purpose: "find" | "check"): Promise<void> {
    const isKnown = this.#fresh.some((move) => isSame(move.call, call));
    if (!isKnown) await this.#make(call, purpose);
  }

  async #make(call: Call, purpose: Move["purpose"], about?: string[]): Promise<void> {
    const [work, named] = [workOf(this), namedBy(call, this)];
    const { result } = await step(this.world, call);
    const isWrite = purpose === "act" || purpose === "commit";
    const move: Move = { call, result, purpose, about: about ?? (isWrite ? named : work) };
    this.made.push(move);
    if (purpose === "act" && workOf(this).length < work.length) move.purpose = "undo";
  }
}

const REPORTED = { ok: true, value: "reported" } as const;
