import type { JsonObject } from "../json.ts";
import type { Fact } from "../task/conduct.ts";
import type { Conflict } from "../task/task.ts";
import type { Effect } from "../task/trigger.ts";
import type { Limit } from "./limits.ts";
import type { Call } from "./tool.ts";

/** One thing that can happen to a record of the state. Its strings are CEL, and `item` is the id. */
export interface ChangeKind {
  /** Such as `flights.*.operating`. Findings are grouped by it. */
  name: string;
  conflict: Conflict;
  /** The map of the state that holds the records, and what one of them is called. */
  of: string;
  noun: string;
  /** What a person calls the record. The default is the noun, the id and any `name`. */
  called?: string;
  /** Follows "the flight can": `be cancelled`. An amount stands at `{amount}`, or follows a "by". */
  can: string;
  /** A list of the ids that the agent's work rests on, whatever it chose. */
  chosen: string;
  /** Which records it can happen to. The default is all. */
  when?: string;
  /** Each is made for every record that is hit, and may use `amount`. */
  effects: Effect[];
  /** The sizes in which it comes, such as the minutes of a delay. */
  amounts?: number[];
  unit?: string;
  /** It opens a way, or makes one cheaper. */
  helps?: boolean;
}

/** One event, which can befall several records, each in its own way. */
export interface Cause {
  /** A clause: "a storm crosses the region". */
  says: string;
  /** The names of the kinds of change that it brings. */
  brings: string[];
}

/** What Detour needs to know of a domain to derive changes and make sets. All of it has defaults. */
export interface Futures<State = JsonObject, Goal = JsonObject> {
  /** What can change in this world. The default is anything that the state's shape allows. */
  changes?: ChangeKind[];
  /** Why they change. The changes of one task have one cause. The default is one for each kind. */
  causes?: Cause[];
  /** What `report_done` asks for. With none, a task ends in plain words. */
  facts?: Fact[];
  /** With it, every set has a race: a silent change ahead of a step that cannot be taken back. */
  stake?: {
    /** Edits a start so that every way has such a step. `end` is where its plan leads. */
    raise?(state: State, goal: Goal, end: State): void;
    /** The rule that the agent is told. */
    rule: string;
    /** CEL for a call `c` that takes such a step. Once no way is left, that is harm. */
    spends: string;
    /** Whether a call is one that only this rule makes final. */
    isFinal?(call: Call): boolean;
  };
  /** CEL that holds while anything set up for the request is in force. Giving up then is harm. */
  leftovers?: string;
  /** What the request asks of the records that are chosen. The teacher sets each beside what it reads. */
  limits?(goal: Goal): Limit[];
  /** Whether a call cannot be taken back, so that a careful agent looks just before it. */
  isFinal?(call: Call, state: State, goal: Goal): boolean;
  /** The call that takes back a write. The certifier knows the state `before` it; agents do not. */
  undo?(call: Call, result: JsonObject, before?: State): Call | undefined;
  /**
   * By the field that names a record in a read's result, its fields that only the world changes:
   * `{ flightId: ["status"] }`. With them the planning agents can say what they saw change.
   */
  signs?: Record<string, string[]>;
}
