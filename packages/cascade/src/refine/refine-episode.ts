import { canonicalJson, type Episode } from "@detour/core";
import { type Block, blocksOf, type PlayedBlock, replay, type Scene } from "./replay.ts";

const PASSES = ["diagnose", "readAgain", "verify"] as const;
export type Pass = (typeof PASSES)[number];

/** An editor that never settles is stopped after this many rounds of all three passes. */
const MAX_ROUNDS = 6;

/** Proposes the blocks after one pass. */
export type Editor = (pass: Pass, blocks: PlayedBlock[], scene: Scene) => Promise<Block[]>;

const spelling = (blocks: readonly Block[]) =>
  canonicalJson(blocks.map(({ call, said }) => [call, said?.content || null]));

const firedIn = ({ events }: Episode) =>
  new Set(events.flatMap((event) => (event.type === "fired" ? event.trigger : [])));

/**
 * Runs the passes over a passing episode until none changes it. Each edit is replayed, and stays
 * only if the episode still passes and still meets every change that it met before.
 */
export async function refineEpisode(scene: Scene, editor: Editor): Promise<Episode> {
  let best = scene.episode;
  if (best.outcome !== "pass") return best;
  const met = [...firedIn(best)];
  let before: Episode | undefined;
  for (let round = 0; round < MAX_ROUNDS && before !== best; round++) {
    before = best;
    for (const pass of PASSES) {
      const blocks = blocksOf(best);
      const edited = await editor(pass, blocks, scene);
      if (spelling(edited) === spelling(blocks)) continue;
      const played = await replay(scene, edited);
      const fired = firedIn(played);
      if (played.outcome === "pass" && met.every((trigger) => fired.has(trigger))) best = played;
    }
  }
  return best;
}
