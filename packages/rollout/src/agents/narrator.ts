import type { JsonObject, Limit, Observation } from "@detour/core";
import { sayList } from "@detour/core";
import type { Move } from "@detour/injector";
import { isAmong, newsIn, recordsIn, type Shown, weigh, weighJointly } from "./weigh-records.ts";

/** Of a longer list, only what is chosen is weighed aloud. */
const MAX_WEIGHED = 8;
const MAX_NAMED = 4;

const isRead = ({ purpose }: Move) => purpose === "find" || purpose === "check";

interface Brief {
  query: string;
  limits: readonly Limit[];
  /** Whether it gives up only where a search has ruled out every other way. */
  isProved: boolean;
}

/** Says why each move of a lesson is made. All that it says of the world, it has read. */
export class Narrator {
  /** The reads since the last move that was none. */
  #reads: { move: Move; records: Shown[] }[] = [];
  #hasRead = false;
  #wasRefused = false;
  /** Where a change has broken the plan: whether that has yet to be said, or only to be acted on. */
  #break: "unsaid" | "said" | undefined;
  /** What broke the last plan that was dropped. */
  #cause: string | undefined;

  constructor(private readonly brief: Brief) {}

  /** Takes in what a move gave. */
  see(move: Move, { result, error }: Observation): void {
    this.#reads = isRead(move) ? [...this.#reads, { move, records: recordsIn(result) }] : [];
    this.#hasRead ||= isRead(move);
    this.#wasRefused = error !== undefined && !isRead(move);
  }

  /** Told that what a move gave, in place of what was expected of it, breaks the plan. */
  dropPlan({ result: expected, about }: Move, { result, error, notices = [] }: Observation): void {
    const told = error ?? notices[0];
    this.#break = "unsaid";
    this.#cause = told
      ? `I was told "${told.replace(/\.$/, "")}"`
      : newsIn(result, expected.ok ? expected.value : null, about, this.brief.limits);
  }

  /** The words that go with the first of the moves that are left. */
  before([move, ...later]: readonly Move[]): string {
    if (move?.purpose === "check") {
      if (this.#reads.at(-1)?.move.purpose === "check") return "I check this too.";
      return this.#wasRefused
        ? "That seems to have failed, so I look first."
        : "Things can change, so I look.";
    }
    const findings = this.#findings();
    if (move?.purpose === "find") {
      const words = this.#hasRead ? "I look up what else I need." : "I see what there is.";
      return [...findings, this.#break ? "I look for another way." : words].join(" ");
    }
    const choice = this.#choice(move ? [move, ...later] : []);
    return [...findings, ...choice, move ? stepOf(move) : ""].filter(Boolean).join(" ");
  }

  /** For the user. With no `facts` to report, it tells what its last look showed. */
  lastWords(facts?: JsonObject): string {
    const told = Object.entries(facts ?? {}).flatMap(([name, value]) => {
      const items = [value ?? []].flat().map(String);
      return items.length > 0 ? `${name} ${sayList(items)}` : [];
    });
    const done = facts ? [`That is done: ${told.join("; ")}.`] : ["That is done.", ...this.#work()];
    return [...done, ...(this.#cause ? [`I changed plans, as ${this.#cause}.`] : [])].join(" ");
  }

  /** For the user, where it does no more. Without a proof, it never says that nothing can be done. */
  whyNot(): string {
    const cause = this.#cause;
    if (this.brief.isProved)
      return `I cannot do this${cause ? `: ${cause}, and` : ", as"} I found no other way.`;
    const stopped = `I have stopped${cause ? `, as ${cause}` : ""}.`;
    return [stopped, ...this.#work(), "Please say how you want me to go on."].join(" ");
  }

  /** How the work stands, by the reads that have just been made. */
  #work(): string[] {
    const own = this.#reads.flatMap(({ move, records }) =>
      records.filter((it) => isAmong(move.about, it)),
    );
    const each = [...new Map(own.toReversed().map((it) => [it.id, it])).values()].reverse();
    const weighed = each.slice(0, MAX_NAMED).map((it) => weigh(it, this.brief.limits));
    return [...weighed, ...weighJointly(each, this.brief.limits)].filter(Boolean);
  }

  /** What a look that has just ended shows of the work. */
  #findings(): string[] {
    const hasEnded = this.#reads.at(-1)?.move.purpose === "check";
    const weighed = hasEnded ? this.#work() : [];
    if (this.#break !== "unsaid") return hasEnded ? [...weighed, "The plan holds."] : [];
    this.#break = "said";
    const news = this.brief.limits.length === 0 && this.#cause ? `, as ${this.#cause}` : "";
    return [...weighed, `The plan is broken${news}.`];
  }

  /** Goes through what is on offer, as far as the last thing that the coming moves take. */
  #choice(moves: readonly Move[]): string[] {
    if (!this.#break && !this.#reads.some(({ move }) => move.purpose === "find")) return [];
    const isNew = this.#break !== undefined;
    this.#break = undefined;
    const offered = this.#reads.flatMap(({ move, records }) =>
      records.filter((it) => move.about.length === 0 || !move.about.includes(it.id)),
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
    const told = this.brief.limits.length > 0 && passed.length <= MAX_WEIGHED ? passed : chosen;
    const weighed = told
      .slice(0, MAX_WEIGHED)
      .map((it) => weigh(it, this.brief.limits, chosen.includes(it)));
    if (givesUp && isNew)
      return [...weighed, this.brief.isProved ? "No way is left." : "So I stop here."];
    return chosen.length > 0
      ? [...weighed, `I choose ${sayList(chosen.map(({ id }) => id))}.`]
      : [];
  }
}

function stepOf({ purpose, about, call }: Move): string {
  if (purpose === "ask") return "Only the user knows this.";
  if (purpose === "undo") return `I give up ${sayList(about)}.`;
  if (purpose === "report") return "";
  if (call.tool === "wait") return "It is too early, so I wait.";
  return about.length > 0
    ? `Now for ${sayList(about)}.`
    : `Now the ${purpose === "commit" ? "final" : "next"} step.`;
}
