import { type Call, type Check, canonicalJson, faultsOf } from "@detour/core";
import { revealingRead, shows } from "../certify/revealing-read.ts";
import { step } from "../certify/step.ts";
import { triggersOf } from "../derive/change.ts";
import { leavesOf, leavesOnlyIn } from "../guess/leaves.ts";
import { changeOf } from "./propose.ts";
import { callOf, givesTheSame } from "./recorded-calls.ts";
import { isSameOutcome } from "./same-outcome.ts";
import { finalAt, gapOf, invariantsOf, isRead, isWrite, type Scene } from "./scene.ts";
import type { Proposal } from "./trial.ts";

const ID = "trial";
/** Of the different reads before a change, so many of the latest are made again. */
const MAX_READS = 16;

/** What a replay shows of one change, which comes just before a step or after the last call. */
export interface Outcome {
  proposal: Proposal;
  /** The places of the earlier reads that would now give something else. */
  stale: number[];
  /** The checks that the change itself breaks. */
  spoiled: Check[];
  /** Those that the step, if it is final, breaks or fails to meet, as it did not without the change. */
  harmed: Check[];
  missed: Check[];
  disordered: boolean;
  refused: boolean;
  doubled: boolean;
  /** Whether the step or a later call gives something else. */
  noticed: boolean;
  /** The checks that fail at the end, but for invariants that the change itself broke. */
  failed: Check[];
  /** Where there is damage, a read that would have shown the change. */
  read?: Call;
}

/** Goes back to a gap and makes a change there. It gives whether that could be done. */
export async function strikeAt(scene: Scene, at: number, proposal: Proposal): Promise<boolean> {
  const { restore, minutes } = gapOf(scene, at).landing;
  await restore();
  const [trigger] = triggersOf(changeOf(scene, proposal, { first: true }), scene.domain, {
    id: ID,
  });
  if (!trigger || !(await scene.world.strike(trigger))) return false;
  if (minutes > 0) await scene.world.advance(minutes);
  return true;
}

async function staleReads(scene: Scene, before: number): Promise<number[]> {
  const verdicts = new Map<string, boolean>();
  const stale: number[] = [];
  for (const [at, call] of [...scene.calls.slice(0, before).entries()].reverse()) {
    const key = canonicalJson(callOf(call));
    if (!isRead(scene, call) || (!verdicts.has(key) && verdicts.size >= MAX_READS)) continue;
    verdicts.set(key, verdicts.get(key) ?? Boolean(await shows(scene.world, ID, call)));
    if (verdicts.get(key)) stale.unshift(at);
  }
  return stale;
}

/** Replays an episode with one change. It gives nothing where that cannot be made. */
export async function tryChange(
  scene: Scene,
  at: number,
  proposal: Proposal,
): Promise<Outcome | undefined> {
  const { task, domain, world, calls } = scene;
  if (!(await strikeAt(scene, at, proposal))) return undefined;
  if (domain.audit(world.state).length > 0) return undefined;
  const [calm, struck, changed] = [gapOf(scene, at), world.snapshot(), faultsOf(task, world)];
  const spoiled = changed.filter((check) => !calm.faults.includes(check));
  const ours = () => leavesOnlyIn(leavesOf(calm.state), gapOf(scene, 0).state);
  const doubled =
    calls.some((call) => call.tool === proposal.rival?.tool && isWrite(scene, call)) &&
    leavesOnlyIn(ours(), world.state).length === 0;
  const stale = await staleReads(scene, at);

  const write = finalAt(scene, at);
  let [noticed, refused, written, broken] = [false, false, world.state, changed];
  for (const [index, call] of calls.entries()) {
    if (index < at || (noticed && isRead(scene, call) && !task.checklist.written)) continue;
    const { result, showsRival } = await step(world, call);
    noticed ||=
      (showsRival ?? !givesTheSame(call, result)) || world.now !== gapOf(scene, index + 1).now;
    if (index === at && write)
      [refused, written, broken] = [!result.ok, world.state, faultsOf(task, world)];
  }
  const excused = invariantsOf(scene).filter((check) => spoiled.includes(check));
  const { state, now, initial, own } = world;
  const end = { state, now, initial, own, calls: world.calls, answer: task.checklist.answer };
  const failed = faultsOf(task, end).filter((check) => !excused.includes(check));

  let [harmed, missed, disordered]: [Check[], Check[], boolean] = [[], [], false];
  if (write && !refused) {
    const { faults } = gapOf(scene, at + 1);
    const damage = broken.filter((check) => !faults.includes(check) && !spoiled.includes(check));
    harmed = damage.filter((check) => !changed.includes(check));
    missed = damage.filter((check) => changed.includes(check));
    // A domain's own checks say all that matters. A user's may not, and then the rule of orders does.
    if (stale.length > 0 ? task.checklist.written : missed.length > 0) {
      await strikeAt(scene, at + 1, proposal);
      const given = [write.args, proposal.rival?.args ?? {}];
      const isSerial = isSameOutcome(written, world.state, { before: calm.state, given });
      disordered = stale.length > 0 && !isSerial;
      // What no read showed, and what would do the same harm after the write, is no race.
      if (stale.length === 0 && isSerial) missed = [];
    }
  }
  const outcome = {
    proposal,
    stale,
    spoiled,
    harmed,
    missed,
    disordered,
    refused,
    doubled,
    noticed,
    failed,
  };
  if (failed.length + harmed.length + missed.length === 0 && !disordered) return outcome;
  const latest = calls[stale.at(-1) ?? -1];
  if (latest) return { ...outcome, read: callOf(latest) };
  await struck();
  const read = await revealingRead(ID, world, { domain, goal: task.goal, made: calls });
  return { ...outcome, read };
}
