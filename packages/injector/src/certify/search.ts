import {
  type Call,
  type Certificate,
  checkEvaluator,
  createClock,
  type Domain,
  type JsonObject,
  MAX_WAIT,
  type Setting,
  type Snapshot,
} from "@detour/core";
import { openWorld } from "../start-attempt.ts";
import type { InjectedEnvironment } from "../triggers/injected-environment.ts";
import { ledgerKey, liveTriggers } from "../triggers/ledger.ts";
import { chargeWrite, type Planned } from "./writes.ts";

export const DEFAULT_NODE_LIMIT = 20_000;

export interface SearchOptions {
  /** Calls made before the search begins. */
  from?: readonly Call[];
  planned?: Planned;
  /** Looks no further than this many new writes. */
  maxWrites?: number;
  /** `harmless` asks only for a state in which giving up is clean. */
  target?: "goal" | "harmless";
  /** How many states may be visited. */
  nodes?: number;
}

export interface SearchResult {
  /** The way with the fewest new writes, if there is one. */
  calls?: Call[];
  /** `partial` means that the budget ran out, which proves nothing. */
  proof: Certificate["proof"];
  nodes: number;
}

interface Node {
  snapshot: Snapshot;
  writes: number;
  planned: Planned;
  calls: Call[];
}

/** Whether a state has no harm and, unless only that is asked, meets every goal. */
export function reaches(
  task: Setting,
  { state, now }: { state: JsonObject; now: number },
  target: SearchOptions["target"] = "goal",
): boolean {
  const end = checkEvaluator(task, state, now);
  const { goal, harm } = task.checklist;
  const met = target === "harmless" || goal.every(({ when }) => end.holds(when));
  return met && !harm.some(({ when }) => end.holds(when));
}

/** Makes a call and lets its time pass. It is what an attempt does, without the record. */
async function step(world: InjectedEnvironment, call: Call): Promise<boolean> {
  if (call.tool === "ask_user") return true;
  const { result, minutes } =
    call.tool === "wait"
      ? { result: { ok: true }, minutes: Number(call.args.minutes) }
      : await world.call(call);
  if (minutes > 0) await world.advance(minutes);
  return result.ok;
}

/**
 * Looks for a way to pass a task, by running the real tools with the triggers on, over the moves
 * that the domain offers. It is A* on the number of new writes, and knows no domain.
 */
export async function search(
  task: Setting,
  domain: Domain,
  options: SearchOptions = {},
): Promise<SearchResult> {
  const space = domain.search;
  if (!space) return { proof: "partial", nodes: 0 };
  const { planned = [], maxWrites = Infinity, target = "goal" } = options;
  const world = await openWorld(task, domain, false);
  const clock = createClock(task.time);
  const visits = new Visits();
  /** Nodes by the fewest writes that a way through them could have. */
  const frontier: Node[][] = [];
  let proof: SearchResult["proof"] = "exhaustive";
  let [nodes, current] = [0, 0];

  const admit = (node: Omit<Node, "snapshot">): void => {
    const { state, now, triggers, ledger } = world;
    const key = [
      space.key?.(state) ?? JSON.stringify(state),
      ledgerKey(triggers, ledger),
      ...node.planned,
    ];
    const waited = node.calls.at(-1)?.tool === "wait";
    if (!visits.add(key.join("\n"), { now, writes: node.writes }, waited)) return;
    const bounded = space.bound && target === "goal" && liveTriggers(triggers, ledger).length === 0;
    const needed = (bounded && space.bound?.(state, task.goal, { now })) || 0;
    const least = node.writes + Math.max(0, Math.ceil(needed) - node.planned.length);
    if (least > node.writes) proof = "bound";
    if (least > maxWrites || least === Infinity) return;
    nodes += 1;
    const rank = Math.max(least, current);
    frontier[rank] ??= [];
    frontier[rank].push({ ...node, snapshot: world.snapshot() });
  };

  try {
    for (const call of options.from ?? []) await step(world, call);
    admit({ writes: 0, planned, calls: [] });
    for (; current < frontier.length; current++) {
      for (const node of frontier[current] ?? []) {
        await node.snapshot();
        if (reaches(task, world, target)) return { calls: node.calls, proof, nodes };
        if (nodes > (options.nodes ?? DEFAULT_NODE_LIMIT)) return { proof: "partial", nodes };
        const moves = space.moves(world.state, task.goal, { now: world.now, clock });
        for (const call of [...moves, ...(domain.timed ? waitForTriggers(world) : [])]) {
          const charge = chargeWrite(call, node.planned, domain);
          const writes = node.writes + charge.cost;
          if (writes > maxWrites) continue;
          await node.snapshot();
          const { state, ledger } = world;
          const accepted = await step(world, call);
          // A refused call still counts if it set a trigger off.
          if (!accepted && world.state === state && world.ledger === ledger) continue;
          admit({ writes, planned: charge.planned, calls: [...node.calls, call] });
        }
      }
      frontier[current] = [];
    }
    return { proof, nodes };
  } finally {
    world.close();
  }
}

/** Domains know nothing of triggers, so the wait for the next one is offered here. */
function waitForTriggers({ ledger, now }: InjectedEnvironment): Call[] {
  if (ledger.due.size === 0) return [];
  const minutes = Math.min(MAX_WAIT, Math.max(1, Math.min(...ledger.due.values()) - now));
  return [{ tool: "wait", args: { minutes } }];
}

type Visit = { now: number; writes: number };

class Visits {
  readonly #byKey = new Map<string, Visit[]>();

  /**
   * Records a visit, unless the same state was reached as early and as cheaply: from there one
   * can wait. That argument needs the waits themselves, so they yield only to the same minute.
   */
  add(key: string, visit: Visit, waited: boolean): boolean {
    const earlier = this.#byKey.get(key) ?? [];
    const covers = ({ now, writes }: Visit) =>
      writes <= visit.writes && (waited ? now === visit.now : now <= visit.now);
    if (earlier.some(covers)) return false;
    earlier.push(visit);
    this.#byKey.set(key, earlier);
    return true;
  }
}
