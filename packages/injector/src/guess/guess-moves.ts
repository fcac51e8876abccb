import {
  applyPatches,
  type Call,
  canonicalJson,
  type Domain,
  type JsonObject,
  kindOfCall,
  type SearchSpace,
  type WorldEvent,
} from "@detour/core";
import { chosenOtherwise, rebased } from "./adapt-writes.ts";
import { byRank, guessCalls, schemasOf } from "./guess-calls.ts";
import { type Leaf, leavesOf, leavesOnlyIn } from "./leaves.ts";

const GUESSES_PER_TOOL = 12;
/** A tool that the plan lacks may only take back its work, and the nearest guesses name that. */
const GUESSES_TO_UNDO = 3;

/** The domain with its own search space, or else with one that is guessed from some calls. */
export function searchable(
  domain: Domain,
  plan: readonly Call[],
): Domain & { search: SearchSpace } {
  if (domain.search) return { ...domain, search: domain.search };
  const writes = plan.filter((call) => kindOfCall(domain.tools, call) === "write");
  const schemas = schemasOf(domain, "write");
  const isPlanned = ([guess]: Call[]) => writes.some(({ tool }) => tool === guess?.tool);
  function moves(state: JsonObject, _: unknown, { initial }: { initial: JsonObject }) {
    const others = writes.toReversed().flatMap((write) => chosenOtherwise(write, state));
    const guesses = guessCalls(schemas, { focus: writes.at(-1), plan, state }).map((likely) => {
      const all = [...others.filter(({ tool }) => tool === likely[0]?.tool), ...likely];
      return [...new Map(all.map((call) => [canonicalJson(call), call])).values()];
    });
    return [
      ...writes.toReversed(),
      ...rebased(writes, initial, state),
      ...byRank(
        guesses.filter((it) => writes.length > 0 && !isPlanned(it)),
        GUESSES_TO_UNDO,
      ),
      ...byRank(
        guesses.filter((it) => writes.length === 0 || isPlanned(it)),
        GUESSES_PER_TOOL,
      ),
    ];
  }
  return { ...domain, search: { moves, guessed: true } };
}

/** Who has left what in a state. With it, a guessed way does no harm that the checks forgot. */
export class Footprints {
  readonly #theirs: Leaf[] = [];
  readonly #ours: Leaf[] = [];

  constructor(
    private state: JsonObject,
    /** The tools that the agent's own plan uses. */
    private readonly used: ReadonlySet<string>,
  ) {}

  add(events: readonly WorldEvent[]): void {
    for (const event of events) {
      if (event.type !== "change") continue;
      const before = this.state;
      this.state = applyPatches(before, event.patches);
      const list = event.cause === "call" ? this.#ours : event.cause === "trigger" && this.#theirs;
      if (list) list.push(...leavesOnlyIn(leavesOf(this.state), before));
    }
  }

  /** A move overwrites no one else's work. A tool that the plan lacks may only take back its own. */
  allows({ tool }: Call, before: JsonObject, after: JsonObject): boolean {
    const loses = (leaves: Leaf[]) =>
      leavesOnlyIn(leaves, after).length > leavesOnlyIn(leaves, before).length;
    if (loses(this.#theirs)) return false;
    const grows = leavesOf(after).length > leavesOf(before).length;
    return this.used.has(tool) || (loses(this.#ours) && !grows);
  }
}
