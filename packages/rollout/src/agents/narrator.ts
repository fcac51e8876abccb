import {
  canonicalJson,
  type JsonObject,
  type Limit,
  type Observation,
  sayList,
} from "@detour/core";
import type { Move } from "@detour/injector";
import { limitsVoice } from "./limits-voice.ts";
import { changeUnder, newsIn } from "./news-in.ts";
import { plainVoice } from "./plain-voice.ts";
import { isAmong, recordsOf, type Shown } from "./read-records.ts";
import { Recall } from "./recall.ts";
import type { Voice } from "./voice.ts";

const MAX_NAMED = 4;
const TOLD = "I was told";

const isRead = ({ purpose }: Move) => purpose === "find" || purpose === "check";
export const isWrite = ({ purpose, call }: Move) =>
  ["act", "undo", "commit"].includes(purpose) && call.tool !== "wait";

/** The last sight of each, in the order of the first. */
const latest = (records: readonly Shown[]) => [
  ...new Map(records.map((it) => [it.id, it])).values(),
];

interface Brief {
  query: string;
  limits: readonly Limit[];
  /** Whether it gives up only where a search has ruled out every other way. */
  isProved: boolean;
}

/** Says why each move of a lesson is made. All that it says of the world, it has read. */
export class Narrator {
  readonly #voice: Voice;
  /** The reads since the last move that was none. */
  #reads: { move: Move; records: Shown[] }[] = [];
  readonly #recall = new Recall();
  #hasRead = false;
  /** A write that gave an error, until a look has shown what became of it. */
  #failed: Move | undefined;
  /** Where a change has broken the plan: whether that has yet to be said, or only to be acted on. */
  #break: "unsaid" | "said" | undefined;
  /** What broke the last plan that was dropped. */
  #cause: string | undefined;

  constructor(private readonly brief: Brief) {
    this.#voice =
      brief.limits.length > 0 ? limitsVoice(brief.limits) : plainVoice(brief.query, this.#recall);
  }

  /** Takes in what a move gave. */
  see(move: Move, seen: Observation): void {
    const { result, error } = seen;
    const isSameLook = move.purpose === "check" && this.#isLooking;
    if (!isSameLook) this.#recall.keep(this.#reads.flatMap(({ records }) => records));
    if (isWrite(move)) this.#recall.noteWrite(move.call, seen);
    const records = error === undefined ? recordsOf(move.call, result) : [];
    this.#reads = isRead(move) ? [...this.#reads, { move, records }] : [];
    this.#hasRead ||= isRead(move);
    if (move.purpose !== "check")
      this.#failed = error !== undefined && !isRead(move) ? move : undefined;
  }

  /** What it can tell to be amiss in what a move gave, before it has been shown that. */
  causeIn(move: Move, { result, error, notices = [] }: Observation): string | undefined {
    const told = error ?? notices[0];
    if (told) return `${TOLD} "${told.replace(/\.$/, "")}"`;
    return this.#voice.cause(newsIn(move, result, this.#recall, this.brief.limits)) || undefined;
  }

  dropPlan(cause: string | undefined): void {
    [this.#break, this.#cause] = ["unsaid", cause];
  }

  /** The words that go with the first of the moves that are left. */
  before(moves: readonly [Move, ...Move[]]): string {
    const [move] = moves;
    const next = moves.find((it) => !isRead(it));
    if (move.purpose === "check") {
      if (this.#isLooking) return "I check this too.";
      return this.#failed ? "That seems to have failed, so I look first." : this.#voice.look(next);
    }
    const findings = this.#findings(next);
    this.#recall.keep(this.#reads.flatMap(({ records }) => records));
    const finding = this.#hasRead ? "I look up what else I need." : "I see what there is.";
    const words =
      move.purpose === "find"
        ? [this.#break ? "I look for another way." : finding]
        : [...this.#choice(moves), this.#step(move)];
    return [...findings, ...words].filter(Boolean).join(" ");
  }

  /** For the user. With no `facts` to report, it tells what its last look showed. */
  lastWords(facts?: JsonObject): string {
    const told = Object.entries(facts ?? {}).flatMap(([name, value]) => {
      const items = [value ?? []].flat().map(String);
      return items.length > 0 ? `${name} ${sayList(items)}` : [];
    });
    const done = facts
      ? [`That is done: ${told.join("; ")}.`]
      : ["That is done.", ...this.#voice.account(this.#work())];
    if (this.#cause)
      done.push(
        facts
          ? `I changed plans, as ${this.#cause}.`
          : `I changed my plan on the way, when I found this: ${this.#cause}.`,
      );
    return done.filter(Boolean).join(" ");
  }

  /** For the user, where it does no more. Without a proof, it never says that nothing can be done. */
  whyNot(): string {
    const cause = this.#cause;
    if (this.brief.isProved)
      return `I cannot do this${cause ? `: ${cause}, and` : ", as"} I found no other way.`;
    const stopped = `I have stopped${cause ? `, as ${cause}` : ""}.`;
    const account = this.#voice.account(this.#work()).filter(Boolean);
    return [stopped, ...account, "Please say how you want me to go on."].join(" ");
  }

  get hasWritten(): boolean {
    return this.#recall.writes.length > 0;
  }

  get #isLooking(): boolean {
    return this.#reads.at(-1)?.move.purpose === "check";
  }

  /** The records that the work rests on, by the reads that have just been made. */
  #work(): Shown[] {
    const own = this.#reads.flatMap(({ move, records }) =>
      records.filter((it) => (it.isWhole ? records.length === 1 : isAmong(move.about, it))),
    );
    return latest(own.toReversed()).reverse().slice(0, MAX_NAMED);
  }

  /** What a look that has just ended shows of the work. */
  #findings(next: Move | undefined): string[] {
    const own = this.#isLooking ? this.#work() : [];
    if (this.#break === "unsaid") {
      this.#break = "said";
      // What a look shows says more than a notice did.
      if (this.#cause?.startsWith(TOLD))
        this.#cause = changeUnder(this.brief.limits, own, this.#recall) ?? this.#cause;
      return this.#voice.broken(own, this.#cause);
    }
    if (!this.#isLooking) return [];
    const found = this.#voice.found(own);
    if (!this.#failed) return [...found, "The plan holds."];
    const isAgain = canonicalJson(next?.call) === canonicalJson(this.#failed.call);
    return [...found, isAgain ? "It was not made, so I try again." : "So I need not repeat it."];
  }

  /** Goes through what is on offer, as far as the last thing that the coming moves take. */
  #choice(moves: readonly Move[]): string[] {
    if (!this.#break && !this.#reads.some(({ move }) => move.purpose === "find")) return [];
    const isNew = this.#break !== undefined;
    this.#break = undefined;
    const offered = latest(
      this.#reads.flatMap(({ move, records }) =>
        records.filter((it) => !it.isWhole && !isAmong(move.about, it)),
      ),
    );
    const givesUp = moves.at(-1)?.call.tool === "report_infeasible";
    const names = moves.flatMap(({ purpose, about }) =>
      (purpose === "act" || purpose === "commit") && !givesUp ? about : [],
    );
    const chosen = offered.filter(({ id }) => names.includes(id) && !this.brief.query.includes(id));
    const passed = offered.slice(
      0,
      givesUp ? undefined : offered.findLastIndex((it) => chosen.includes(it)) + 1,
    );
    const weighed = this.#voice.weighed(passed, chosen);
    if (givesUp && isNew) {
      if (!this.brief.isProved) return [...weighed, "So I stop here."];
      const all = latest(this.#reads.flatMap(({ records }) => records));
      return [...weighed, ...this.#voice.shortfall(all), "No way is left."];
    }
    return chosen.length > 0
      ? [...weighed, `I choose ${sayList(chosen.map(({ label }) => label))}.`]
      : [];
  }

  #step(move: Move): string {
    if (move.purpose === "ask") return "Only the user knows this.";
    if (move.purpose === "undo") return `I give up ${sayList(move.about)}.`;
    if (move.purpose === "report") return "";
    return move.call.tool === "wait" ? "It is too early, so I wait." : this.#voice.step(move);
  }
}
