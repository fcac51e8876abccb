import { join } from "node:path";
import { collect, digest } from "@detour/core";
import { type Play, readEpisodes } from "@detour/rollout";
import { evaluateFrom } from "../evaluate/evaluate.ts";
import { type EvaluateOptions, OPTION_NAMES } from "../evaluate/evaluate-options.ts";

/** What `evaluate` takes, but for what `fuzz` decides. */
export type FuzzAgent = Omit<
  EvaluateOptions,
  "out" | "variant" | "blindfold" | "guard" | "trainedOn"
>;

/** Plays the agent that `fuzz` was given, if any. Each round is a run folder within `out`, and one cap covers all. */
export function fuzzPlayer(options: Partial<FuzzAgent> & { out: string }) {
  const { agent, out, maxCost } = options;
  if (agent === undefined) return undefined;
  const given = Object.entries(options).filter(([name]) => OPTION_NAMES.some((it) => it === name));
  let spent = 0;
  async function evaluate(more: Partial<EvaluateOptions>, openings?: Parameters<Play>[2]) {
    const left = maxCost && Math.max(maxCost - spent, Number.MIN_VALUE);
    const all = {
      runs: 1,
      ...Object.fromEntries(given.filter(([, it]) => it !== undefined)),
      agent,
      maxCost: left,
    };
    spent +=
      (await evaluateFrom({ ...all, agent: agent ?? "", ...more }, openings)).spent?.cost ?? 0;
  }
  const play: Play = async (name, suite, openings) => {
    // A resumed run may have more passing episodes, and so other tasks.
    const folder = join(out, `${name}-${digest(suite.map(({ id }) => id)).slice(0, 6)}`);
    await evaluate({ suite, out: folder, runs: 1, only: undefined, limit: undefined }, openings);
    return new Map(
      (await collect(readEpisodes(folder))).map((episode) => [episode.taskId, episode]),
    );
  };
  return { play, playCases: (folder: string) => evaluate({ out: folder, variant: "twin" }) };
}
