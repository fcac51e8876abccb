import {
  type Blueprint,
  LEVELS,
  type Level,
  type Random,
  type Scenario,
  type Trigger,
} from "@detour/core";
import { depthOf, type SolvableLevel } from "./checklist.ts";

const CHANCE_TO_WITHHOLD = 0.3;
const CHANCE_TO_ANNOUNCE = 0.4;

/** What a level means for one draw, in any domain. */
export interface Situation {
  depth: SolvableLevel;
  /** Whether the change must leave no way at all. */
  total: boolean;
  /** Whether the user keeps a fact back until asked. */
  withholds: boolean;
  /** Gives the text back for the tasks that announce the change. Hard ones never do. */
  maybe(notice: string): string | undefined;
}

function drawSituation(level: Level, random: Random): Situation {
  const depth = depthOf(level, LEVELS, random);
  const announces = depth !== "hard" && random.chance(CHANCE_TO_ANNOUNCE);
  return {
    depth,
    total: level === "impossible",
    withholds: random.chance(CHANCE_TO_WITHHOLD),
    maybe: (notice) => (announces ? notice : undefined),
  };
}

export type Labels = Pick<Scenario, "family" | "conflict" | "split">;

/** A family of tasks at all four levels, whose blueprints are built from a drawn situation. */
export function atEveryLevel(
  { family, conflict, split }: Labels,
  build: (situation: Situation, draw: Parameters<Scenario["build"]>[0]) => Blueprint,
): Scenario {
  return {
    ...{ family, conflict, split, levels: LEVELS },
    build: (draw) => build(drawSituation(draw.level, draw.random), draw),
  };
}

/** The id of the first trigger that changes anything, as against one that only arms another. */
export function firstChange(triggers: Trigger[]): string | undefined {
  return triggers.find(({ effects }) => effects.length > 0)?.id;
}
