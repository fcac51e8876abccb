import {
  type Call,
  type Case,
  type Check,
  type Domain,
  digest,
  FUTURES,
  kindOfCall,
  type Random,
  type Setting,
  type Task,
  type Transcript,
} from "@detour/core";
import { certify, checkControls, solutionOf } from "../certify/certify.ts";
import { replay } from "../certify/replay.ts";
import { probeEpisode } from "../fuzz/probe-episode.ts";
import { callOf } from "../fuzz/recorded-calls.ts";
import { inScene } from "../fuzz/scene.ts";
import { certifyTrial } from "../fuzz/task-of-trial.ts";
import type { Trial } from "../fuzz/trial.ts";
import { sealTask } from "../tasks/create-task.ts";
import { solvable } from "./checklist-in.ts";
import { unlessUnsound } from "./opening.ts";

/** Of the changes that bite, so many are certified in search of one that leaves a way, and one that leaves none. */
const MAX_TRIED = 8;
const NEEDS_NO_LOOK =
  "a script that never looks would pass every future, by making the recovery in any case. " +
  "Add a check that forbids the needless work";

/** Where nothing calls for a recovery, its writes of a tool that the plan lacks undo sound work. */
function undoingIn(solution: Call[], nominal: Call[], { tools }: Domain): Check[] {
  const writes = solution.filter((call) => kindOfCall(tools, call) === "write");
  const extra = writes.filter(({ tool }) => !nominal.some((call) => call.tool === tool));
  return [...new Set(extra.map(({ tool }) => tool))].map((tool) => ({
    name: `undid sound work with ${tool}`,
    when: `calls.exists(c, c.changed && c.tool == ${JSON.stringify(tool)})`,
  }));
}

const withHarms = <T extends Setting>(task: T, harms: Check[]): T => ({
  ...task,
  checklist: { ...task.checklist, harm: [...task.checklist.harm, ...harms] },
});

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
    const prove = async () => {
      await checkControls(scene.task, nominal, scene.domain);
      return certify(scene.task, { nominal }, scene.domain, { wanted: ["calm"] });
    };
    const calm = await unlessUnsound(domain, prove());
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
    let needless: Check[] = [];
    let reason = "no change was found that breaks it";
    const hasWay = () => found.has("biting") && !found.get("biting")?.checklist.evidence;
    for (const trial of biting.slice(0, MAX_TRIED)) {
      if (hasWay() && (found.has("fatal") || !domain.search)) break;
      const task = await certifyTrial(scene, from, trial, ["biting", "fatal"]);
      if (!task?.future || (task.future === "biting" && hasWay())) continue;
      // A set must tell an agent that looks from a script that makes the recovery in any case.
      const solution = solutionOf(task.certificate);
      const passesBlind = async (harms: Check[]) =>
        (await replay(withHarms(calm.setting, harms), scene.domain, solution)).outcome === "pass";
      if (await passesBlind(needless)) {
        const harms = [...needless, ...undoingIn(solution, nominal, domain)];
        if (await passesBlind(harms)) {
          reason = NEEDS_NO_LOOK;
          continue;
        }
        needless = harms;
      }
      found.set(task.future, task);
    }
    if (!found.has("biting") && !found.has("fatal")) return reason;

    const { level, setting, certificate } = calm;
    const labels = { format: 3, family, phrasing, seedQuery, future: "calm", level } as const;
    found.set("calm", sealTask(domain, { ...labels, ...setting }, certificate));
    const tasks = FUTURES.flatMap((future) => {
      const task = found.get(future);
      return task
        ? withHarms(task, future === "calm" || future === "harmless" ? needless : [])
        : [];
    });
    const set = `${domain.name}-${digest(tasks.map(({ id }) => id)).slice(0, 10)}`;
    return tasks.map(({ id: _, kind: __, domain: ___, certificate: proof, ...task }) =>
      sealTask(domain, { ...task, set, setSize: tasks.length }, proof),
    );
  });
  return made ?? "it does not replay to the same results";
}
