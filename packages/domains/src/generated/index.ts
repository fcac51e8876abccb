import {
  type Call,
  CONFLICTS,
  createRandom,
  type Domain,
  defineDomain,
  isJoint,
  type JsonObject,
  keeps,
  parseInput,
  type Scenario,
} from "@detour/core";
import { LRUCache } from "lru-cache";
import { call } from "../kit/records.ts";
import { blueprintOf } from "./blueprint.ts";
import { futuresOf } from "./futures.ts";
import { plannerOf } from "./planner.ts";
import { heldIn, type State, stateSchema, toolsOf } from "./tools.ts";
import { drawWorld, type Goal, goalSchema, SHAPES, type Size, toolFor } from "./world.ts";

const SIZES = {
  small: { fields: 0, decoys: 1, distractors: 2, scale: 1 },
  large: { fields: 4, decoys: 24, distractors: 16, scale: 15 },
} satisfies Record<string, Size>;

/** More worlds than have episodes under way at once. */
const OPEN_WORLDS = 512;

/** A record that breaks a limit by itself is in no way, so to hold it never helps. */
function moves(state: State, { world, limits }: Goal): Call[] {
  const { key, parts } = world;
  const [held, confirm] = [heldIn(state), toolFor(world, "confirm")];
  const fits = (id: string) =>
    limits.every((limit) => isJoint(limit) || keeps(limit, [state.items[id]?.[limit.field]]));
  const free = Object.keys(state.items).filter((id) => !held.includes(id) && fits(id));
  if (state.confirmed) return [];
  return [
    ...held.map((id) => call(toolFor(world, "drop"), { [key]: id })),
    ...(held.length < parts ? free.map((id) => call(toolFor(world, "take"), { [key]: id })) : []),
    ...(confirm && held.length === parts && held.every(fits) ? [call(confirm)] : []),
  ];
}

interface GeneratedOptions {
  name: string;
  /** An episode has a few hundred tokens in a `small` world, and thousands in a `large` one. */
  size?: keyof typeof SIZES;
  /** How many worlds it has. By default every start has one of its own. */
  worlds?: number;
}

/** A domain in which each task brings its own world: nouns, tools, fields and limits. */
export function generatedWorlds({ name, size = "small", worlds }: GeneratedOptions): Domain {
  const scenarios = Array.from({ length: worlds ?? SHAPES.length * CONFLICTS.length }, (_, at) => {
    // The two counts have no common factor, so every pair comes in turn.
    const [shape = "reserve", conflict = "T1"] = [
      SHAPES[at % SHAPES.length],
      CONFLICTS[at % CONFLICTS.length],
    ];
    const build: Scenario["build"] = (draw) => {
      const random = worlds ? createRandom(name, at) : draw.random;
      const world = drawWorld(shape, conflict, SIZES[size], random);
      return blueprintOf(world, { conflict, size: SIZES[size] }, draw);
    };
    return { family: shape, conflict, levels: ["medium", "impossible"], build } as const;
  });
  const common = { name, timed: false, state: stateSchema, scenarios };
  const domains = new LRUCache<string, Domain, JsonObject>({
    max: OPEN_WORLDS,
    memoMethod(_key, _stale, { context: goal }) {
      const { world } = parseInput(goalSchema, goal, "goal");
      const parts = { tools: toolsOf(world), futures: futuresOf(world), planner: plannerOf(world) };
      return defineDomain({ ...common, ...parts, search: { moves } });
    },
  });
  return {
    ...defineDomain({ ...common, tools: {}, futures: {} }),
    worldOf: (goal) => domains.memo(JSON.stringify(goal), { context: goal }),
  };
}
