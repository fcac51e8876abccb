import {
  type Call,
  type Certificate,
  createClock,
  type Domain,
  MAX_WAIT,
  reaches,
  type Setting,
  type Snapshot,
  type Trigger,
} from "@detour/core";
import { openWorld } from "../attempt/start-attempt.ts";
import { Footprints } from "../guess/guess-moves.ts";
import type { InjectedEnvironment } from "../triggers/injected-environment.ts";
import { ledgerKey, liveTriggers } from "../triggers/ledger.ts";
import { Frontier, Visits } from "./frontier.ts";
import { step } from "./step.ts";
import { chargeWrite, type Planned } from "./writes.ts";

export const DEFAULT_NODE_LIMIT = 20_000;

/** Guessed moves are many, and prove nothing. */
const GUESSED_NODES = 60;
/** On a server, each write that is tried may cost a start of it. */
const SERVED_WRITES = 28;

export interface SearchOptions {
  /** Calls made before the search begins. */
  from?: readonly Call[];
  planned?: Planned;
  /** Looks no further than this many new writes. */
  maxWrites?: number;
  /** `harmless` asks only for a state in which giving up is clean. */
  target?: "goal" | "harmless";
  /** Whether the domain's bound may cut the search short. The default is true. */
  bounded?: boolean;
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
  /** Whether this is a state that the search is after. */
  arrived: boolean;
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
  const { planned = [], maxWrites = Infinity, target = "goal", bounded = true } = options;
  const world = await openWorld(task, domain, { sightings: false });
  const clock = createClock(task.time);
  const visits = new Visits();
  const frontier = new Frontier<Node>();
  const most = Math.min(
    options.nodes ?? DEFAULT_NODE_LIMIT,
    space.guessed ? GUESSED_NODES : Infinity,
  );
  const tools = [
    ...(options.from ?? []).map(({ tool }) => tool),
    ...planned.map((it) => it.split("[")[0] ?? ""),
  ];
  const prints = space.guessed ? new Footprints(world.state, new Set(tools)) : undefined;
  let proof: SearchResult["proof"] = space.guessed ? "partial" : "exhaustive";
  let [nodes, tried] = [0, 0];
  const trustsChanges = space.changesOnlyHinder === true && maxWrites < Infinity;

  function admit(node: Omit<Node, "snapshot" | "arrived">): boolean | undefined {
    const { state, now, triggers, ledger } = world;
    const bound =
      bounded && target === "goal" ? (space?.bound?.(state, task.goal, { now }) ?? 0) : 0;
    // While a trigger is live, the bound may be wrong. It then only orders nodes of equal cost.
    const isHarmless = ({ mode }: Trigger) => trustsChanges && mode === "always_once";
    const needed = liveTriggers(triggers, ledger).every(isHarmless) ? bound : 0;
    const least = node.writes + Math.max(0, Math.ceil(needed) - node.planned.length);
    if (least > node.writes) proof = "bound";
    if (least > maxWrites || least === Infinity) return;

    const own = space?.key?.(state) ?? JSON.stringify(state);
    const key = `${own}\n${ledgerKey(triggers, ledger)}\n${node.planned}`;
    if (!visits.add(key, { now, writes: node.writes }, node.calls.at(-1)?.tool === "wait")) return;
    nodes += 1;
    const arrived = needed === 0 && reaches(task, world, target);
    // Guessed moves have no bound, and so few are tried that those which did harm must wait.
    const rank = space?.guessed ? Number(!reaches(task, world, "harmless")) : bound;
    frontier.add({ ...node, arrived, snapshot: world.snapshot() }, least, arrived ? -1 : rank);
    return arrived;
  }

  try {
    for (const call of options.from ?? []) {
      const { events } = await step(world, call);
      prints?.add(events);
    }
    admit({ writes: 0, planned, calls: [] });
    for (let node = frontier.take(); node; node = frontier.take()) {
      if (node.arrived) return { calls: node.calls, proof, nodes };
      if (nodes > most) return { proof: "partial", nodes };
      await node.snapshot();
      const { state, ledger, now } = world;
      const moves = space.moves(state, task.goal, { now, clock, initial: world.initial });
      for (const call of [...moves, ...(domain.timed ? waitForTriggers(world) : [])]) {
        const charge = chargeWrite(call, node.planned, domain);
        const writes = node.writes + charge.cost;
        if (writes > maxWrites) continue;
        await node.snapshot();
        const accepted = (await step(world, call)).result.ok;
        // A refused call still counts if it set a trigger off.
        if (!accepted && world.state === state && world.ledger === ledger) continue;
        if (domain.rivals && ++tried > SERVED_WRITES) return { proof, nodes };
        if (prints && !prints.allows(call, state, world.state)) continue;
        const calls = [...node.calls, call];
        const arrived = admit({ writes, planned: charge.planned, calls });
        if (prints && (arrived || nodes > most))
          return { calls: arrived ? calls : undefined, proof, nodes };
      }
    }
    return { proof, nodes };
  } finally {
    await world.close();
  }
}

/** Domains know nothing of triggers, so the wait for the next one is offered here. */
function waitForTriggers({ ledger, now }: InjectedEnvironment): Call[] {
  if (ledger.due.size === 0) return [];
  const minutes = Math.min(MAX_WAIT, Math.max(1, Math.min(...ledger.due.values()) - now));
  return [{ tool: "wait", args: { minutes } }];
}
