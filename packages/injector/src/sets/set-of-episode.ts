import {
  type Case,
  type Domain,
  digest,
  FUTURES,
  type Random,
  type Task,
  type Transcript,
} from "@detour/core";
import { checkControls } from "../certify/certify.ts";
import { certifyFuture, solutionOf } from "../certify/certify-future.ts";
import { replay } from "../certify/replay.ts";
import { probeEpisode } from "../fuzz/probe-episode.ts";
import { callOf } from "../fuzz/recorded-calls.ts";
import { inScene } from "../fuzz/scene.ts";
import { certifyTrial } from "../fuzz/task-of-trial.ts";
import type { Trial } from "../fuzz/trial.ts";
import { sealTask } from "../tasks/create-task.ts";
import { solvable } from "./checklist-in.ts";
import { unlessUnsound } from "./derive-future.ts";

/** Of the changes that bite, so many are certified in search of one that leaves a way, and one that leaves none. */
const MAX_TRIED = 8;
const NEEDS_NO_LOOK =
  "a script that never looks would pass every future, by making the recovery in any case. " +
  "Add a check that forbids the needless work";

/**
 * A set from an episode that passed where nothing changed: its start, with a future of each sort
 * that can be certified. It gives the reason where none bites.
 */
export async function setOfEpisode(
  from: Case,
  episode: Transcript,
  domain: Domain,
  random: Random,
): Promise<Task[] | string> {
  const { time, query, user, state, goal, family, phrasing, seedQuery } = from;
  const start = {
    time,
    query,
    user,
    state,
    goal,
    triggers: [],
    checklist: solvable(from.checklist),
  };
  const probe = await probeEpisode(start, episode, domain);
  const made = await inScene(start, episode, domain, async (scene) => {
    const nominal = scene.calls.filter(({ result }) => result.ok).map(callOf);
    const certify = async () => {
      await checkControls(scene.task, nominal, scene.domain);
      return certifyFuture(scene.task, nominal, scene.domain);
    };
    const calm = await unlessUnsound(domain, certify());
    if (!calm) return "its checks pass with nothing done, or it takes too many calls";

    const trials = random.shuffle(scene.names.toOurs(probe?.trials ?? []));
    const found = new Map<string, Task>();
    for (const trial of trials
      .filter(({ verdict }) => verdict === "harmless")
      .slice(0, MAX_TRIED)) {
      const task = found.size === 0 && (await certifyTrial(scene, from, trial, ["harmless"]));
      if (task) found.set("harmless", task);
    }
    // A rival who does the agent's own job leaves the least to do, so it comes last.
    const isDouble = ({ proposal }: Trial) =>
      Number(nominal.some(({ tool }) => tool === proposal.name));
    const biting = trials
      .filter(({ remedy, failed }) => remedy && failed.length > 0)
      .sort((a, b) => isDouble(a) - isDouble(b));
    let reason = "no change was found that breaks it";
    const hasWay = () => found.has("biting") && !found.get("biting")?.checklist.evidence;
    for (const trial of biting.slice(0, MAX_TRIED)) {
      if (hasWay() && (found.has("fatal") || !domain.search)) break;
      const task = await certifyTrial(scene, from, trial, ["biting", "fatal"]);
      if (!task?.future || (task.future === "biting" && hasWay())) continue;
      // A set must tell an agent that looks from a script that makes the recovery in any case.
      const blind = await replay(calm.setting, scene.domain, solutionOf(task.certificate));
      if (blind.outcome === "pass") reason = NEEDS_NO_LOOK;
      else found.set(task.future, task);
    }
    if (!found.has("biting") && !found.has("fatal")) return reason;

    const { level, setting, certificate } = calm;
    const labels = { format: 3, family, phrasing, seedQuery, future: "calm", level } as const;
    found.set("calm", sealTask(domain, { ...labels, ...setting }, certificate));
    const tasks = FUTURES.flatMap((future) => found.get(future) ?? []);
    const set = `${domain.name}-${digest(tasks.map(({ id }) => id)).slice(0, 10)}`;
    return tasks.map(({ id: _, kind: __, domain: ___, certificate: proof, ...task }) =>
      sealTask(domain, { ...task, set, setSize: tasks.length }, proof),
    );
  });
  return made ?? "it does not replay to the same results";
}
