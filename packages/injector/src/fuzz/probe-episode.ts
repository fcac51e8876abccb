import { type Call, canonicalJson, type Domain, type Setting, type Transcript } from "@detour/core";
import { step } from "../certify/step.ts";
import { unlessUnsound } from "../sets/opening.ts";
import { blame } from "./blame.ts";
import { idempotencyKeyOf } from "./find-precondition.ts";
import { proposalsIn } from "./propose.ts";
import { isSameOutcome } from "./same-outcome.ts";
import { finalAt, gapOf, inScene, type Scene, type Stretch, stretchesOf } from "./scene.ts";
import { LOST_REPLY, type Probe, type Trial } from "./trial.ts";
import { type Outcome, tryChange } from "./try-change.ts";

/** Each rival that is accepted costs a restored state. An episode has about so many. */
const RIVALS = { budget: 120, least: 3, most: 8 };

/** Trials that say the same of the same write are one. */
export const trialKey = ({ proposal, kind, verdict, remedy, write }: Trial) =>
  [proposal.name, kind, verdict, remedy, write?.tool].join(" ");

/**
 * Replays an episode that met its request, with every change that can come in each of its gaps, and
 * with each reply lost. It gives nothing where the episode does not replay to the same results.
 * `seen` are writes of other episodes, which rivals may make too.
 */
export function probeEpisode(
  task: Setting,
  episode: Transcript,
  domain: Domain,
  seen: readonly Call[] = [],
): Promise<Probe | undefined> {
  return inScene(task, episode, domain, async (scene) => {
    const trials = new Map<string, Trial>();
    const worked = new Set<string>();
    const stretches = stretchesOf(scene);
    const share =
      RIVALS.budget / (stretches.length * Object.keys(domain.rivals?.tools ?? {}).length);
    const tries = domain.rivals ? Math.min(RIVALS.most, Math.max(RIVALS.least, share)) : Infinity;
    // The last stretch comes first: a change there is the plainest case of one that comes late.
    for (const stretch of [...stretches.splice(-1), ...stretches]) {
      const write = finalAt(scene, stretch.to);
      const isKnown = (name: string) =>
        [...trials.values()].some(
          (it) =>
            it.proposal.name === name &&
            it.verdict === "proved" &&
            it.remedy &&
            write &&
            it.write?.tool === write.tool,
        );
      const outcomes: Outcome[] = [];
      for (const proposals of proposalsIn(scene, stretch, seen)) {
        let left = isKnown(proposals[0]?.name ?? "") ? 0 : tries;
        for (const proposal of proposals) {
          if (left < 1) break;
          const outcome = await unlessUnsound(domain, tryChange(scene, stretch.to, proposal));
          if (!outcome) continue;
          outcomes.push(outcome);
          worked.add(proposal.name);
          left -= 1;
        }
      }
      for (const trial of [
        ...(await blame(scene, stretch, outcomes)),
        ...(await loseReply(scene, stretch)),
      ]) {
        const known = trials.get(trialKey(trial));
        if (!known || damageOf(trial) > damageOf(known)) trials.set(trialKey(trial), trial);
      }
    }
    // A trial outlives this rehearsal, so it names things as the episode did.
    return { trials: scene.names.toTheirs([...trials.values()]), worked: [...worked] };
  });
}

/** Harm that a write does is worse than work that goes missing. */
export function damageOf({
  harmed,
  disordered,
  kind,
  failed,
  doubled,
  proposal,
  write,
}: Trial): number {
  // A rival who happens to do just what the agent does is the least likely one.
  const isTwin =
    doubled || (write && canonicalJson(proposal.rival?.args) === canonicalJson(write.args));
  const harms = harmed.length > 0 || disordered || kind === "lost-reply";
  return (
    (kind === "late" ? 0 : 1 + Number(failed.length > 0) + 2 * Number(harms)) - Number(!!isTwin) / 2
  );
}

/** Only the agent can tell what it does about a write that seems to fail. */
async function loseReply(scene: Scene, { to }: Stretch): Promise<Trial[]> {
  const write = finalAt(scene, to);
  if (!write) return [];
  const once = gapOf(scene, to + 1);
  await once.restore();
  await step(scene.world, write);
  const repeatable = isSameOutcome(scene.world.state, once.state, {
    before: once.state,
    given: null,
  });
  return [
    {
      proposal: LOST_REPLY,
      gap: to,
      kind: "lost-reply",
      verdict: "unsettled",
      remedy: "look before repeating",
      write: { tool: write.tool, args: write.args, at: to },
      argument: idempotencyKeyOf(scene, write),
      failed: [],
      harmed: [],
      spoiled: [],
      repeatable,
    },
  ];
}
