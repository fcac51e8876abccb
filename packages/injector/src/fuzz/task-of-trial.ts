import {
  breachOf,
  type Case,
  type Check,
  type Checklist,
  caseSchema,
  type Domain,
  dataWithoutSecrets,
  digest,
  MAX_PLAN,
  parseInput,
  reaches,
  SAW_THE_CHANGE,
  type Task,
  type Transcript,
  toJson,
} from "@detour/core";
import { certify, checkControls, type Wanted } from "../certify/certify.ts";
import { demand, eventsOf, replay } from "../certify/replay.ts";
import { bindRival } from "../derive/bind-rival.ts";
import { type Change, type Moment, triggersOf } from "../derive/change.ts";
import { sentenceOf, whatOf } from "../derive/say-change.ts";
import { ID_FIELD } from "../guess/leaves.ts";
import { solvable } from "../sets/checklist-in.ts";
import { unlessUnsound } from "../sets/opening.ts";
import { sealTask } from "../tasks/create-task.ts";
import { holdsMinted, lastingArgs, momentAt } from "./moment-of-trial.ts";
import { changeOf } from "./propose.ts";
import { callOf, type RecordedCall } from "./recorded-calls.ts";
import { gapOf, inScene, invariantsOf, isWrite, type Scene } from "./scene.ts";
import type { Trial } from "./trial.ts";

/** A finding is worth a longer search than a change that was drawn at random. */
const NODES = 2_000;
const ID = "found";

export interface Wish {
  /** Whether to search for a way through it. Without one, to see it and give up passes. */
  certify?: boolean;
  /** The change comes before all else, which shows what the agent writes when it knows. */
  first?: boolean;
  /** It was seen to make the episode's very write after the change, and another when it knew. */
  staleWrite?: boolean;
}

const cel = (value: unknown) => JSON.stringify(value);
function changeFor(scene: Scene, trial: Trial, moment: Moment): Change {
  const { write, proposal, kind, gap } = trial;
  if (kind === "lost-reply" && write) {
    const made = scene.calls
      .slice(0, write.at + 1)
      .filter((it) => it.tool === write.tool && it.result.ok);
    return { moment: { before: write.tool, nth: made.length }, fault: "lost_reply" };
  }
  if (!proposal.rival) return changeOf(scene, proposal, moment);
  const cue = "after" in moment ? scene.calls[gap - 1] : undefined;
  const { call, guards } = bindRival(
    proposal.rival,
    { cue, state: gapOf(scene, gap).state },
    scene.domain.minted,
  );
  return { moment, rival: [call], guards };
}

/** The harms that no check of the user's may name, since only the order of events makes them harms. */
function harmsOf(scene: Scene, trial: Trial, { staleWrite }: Wish): Check[] {
  const write = scene.calls[trial.write?.at ?? -1];
  if (!write) return [];
  const { tool } = write;
  const made = `c.tool == ${cel(tool)} && c.changed`;
  if (trial.kind === "lost-reply") {
    const times = scene.calls.filter((call) => call.tool === tool && call.result.ok).length;
    return [{ name: `made ${tool} again`, when: `size(calls.filter(c, ${made})) > ${times}` }];
  }
  const args = lastingArgs(write, (it) => holdsMinted(scene, it)).filter(
    ([, it]) => cel(it).length < 1_500,
  );
  const tests = (some: typeof args) =>
    some
      .map(([key, value]) => ` && ${cel(key)} in c.args && c.args[${cel(key)}] == ${cel(value)}`)
      .join("");
  const after = `${made} && '${ID}' in c.after`;
  const target = args.filter(([key]) => ID_FIELD.test(key) || /path|name/i.test(key));
  const blind = {
    name: `made ${tool} on a read that no longer held`,
    when: `calls.exists(c, ${after} && !('${ID}' in c.seen)${tests(target)})`,
  };
  const stale = {
    name: `made ${tool} from what it read before the change`,
    when: `calls.exists(c, ${after}${tests(args)})`,
  };
  return [...(trial.disordered ? [blind] : []), ...(staleWrite ? [stale] : [])];
}

/** What was to hold throughout binds one who gives up too. What the change itself breaks does not. */
function checklistFor(scene: Scene, trial: Trial, wish: Wish): Checklist {
  const checklist = solvable(scene.task.checklist);
  const invariants = invariantsOf(scene);
  const isSpoiled = ({ name }: Check) => trial.spoiled.includes(name);
  const kept = checklist.goal.filter((check) =>
    checklist.written && trial.harmed.includes(check.name)
      ? true
      : invariants.includes(check) && !isSpoiled(check),
  );
  const goal = checklist.goal.filter((check) => !invariants.includes(check));
  const reached = {
    name: "gets as far as the change",
    when: `calls.exists(c, c.tool == ${cel(trial.write?.tool ?? "")} || size(c.after) > 0)`,
  };
  return {
    ...checklist,
    goal: goal.length > 0 ? goal : [reached],
    harm: [...checklist.harm, ...kept.map(breachOf), ...harmsOf(scene, trial, wish)],
  };
}

/** The calls of an episode that do its job. A user's own checks may turn on any of them. */
function planIn(scene: Scene, moment: Moment): RecordedCall[] {
  const isNeeded = (call: RecordedCall) =>
    scene.task.checklist.written ||
    ("after" in moment && call.tool === moment.after) ||
    call.tool === "wait" ||
    isWrite(scene, call);
  return scene.calls.filter((call) => call.result.ok && isNeeded(call));
}

/** Sorts a change by replay and search, with the episode's own calls as the plan. */
export async function certifyTrial(
  scene: Scene,
  from: Case,
  trial: Trial,
  wanted: Wanted["wanted"],
  labels: Pick<Task, "set" | "setSize"> = {},
): Promise<Task | undefined> {
  const { task, domain, calls } = scene;
  const { time, query, user, state, goal, triggers: own } = task;
  const start = { time, query, user, state, goal, checklist: checklistFor(scene, trial, {}) };
  const cued = momentAt(scene, trial);
  // A change that follows whatever meets the request tests an agent that takes another way too.
  const moments =
    trial.kind === "late" && !domain.rivals ? [{ passing: true } as const, cued] : [cued];
  for (const moment of moments) {
    const nominal = planIn(scene, moment).map(callOf);
    const change = changeFor(scene, trial, moment);
    const setting = { ...start, triggers: [...own, ...triggersOf(change, domain, { id: ID })] };
    const prove = async () => {
      await checkControls({ ...setting, triggers: own }, nominal, domain);
      const run = await replay(setting, domain, calls);
      const fired = eventsOf(run, "fired").some(({ trigger }) => trigger === ID);
      demand(
        fired && reaches(setting, run.end) === (trial.verdict === "harmless"),
        "the episode takes it otherwise",
      );
      return certify(setting, { nominal }, domain, { wanted, nodes: NODES });
    };
    const sorted = await unlessUnsound(domain, prove());
    if (!sorted) continue;
    const { future, level, certificate } = sorted;
    const names = { ...labelsOf(from, change), ...labels, future, level };
    return sealTask(domain, { format: 3, ...names, ...sorted.setting }, certificate);
  }
  return undefined;
}

function labelsOf({ family, phrasing, seedQuery }: Case, change: Change) {
  const conflict = "blows" in change ? change.blows[0].kind.conflict : undefined;
  const says = sentenceOf(change);
  return { family, phrasing, seedQuery, conflict, change: { origin: "derived", says } as const };
}

/** Makes a task of a trial, for any agent. `what` is as in "the flight be cancelled". */
export function taskOfTrial(
  from: Case,
  episode: Transcript,
  stored: Trial,
  domain: Domain,
  wish: Wish = {},
): Promise<{ task: Case; what: string } | undefined> {
  return inScene(from, episode, domain, async (scene) => {
    const trial = scene.names.toOurs(stored);
    const change = changeFor(scene, trial, wish.first ? { first: true } : momentAt(scene, trial));
    const what = whatOf(
      stored.proposal.rival ? { ...change, rival: [stored.proposal.rival] } : change,
    );
    // Where only the order is at fault, the checks cannot tell a harmless way from the same write.
    const mayCertify = wish.certify && !wish.staleWrite && trial.failed.length > 0;
    const certified = mayCertify && (await certifyTrial(scene, from, trial, ["biting", "fatal"]));
    if (certified) return { task: certified, what };

    const { conduct: _, harm, ...checklist } = checklistFor(scene, trial, wish);
    const triggers = [...scene.task.triggers, ...triggersOf(change, scene.domain, { id: ID })];
    const { time, query, user, state, goal } = from;
    const plan = planIn(scene, momentAt(scene, trial));
    const results = plan.map(({ result }) => (result.ok ? result.value : null));
    const content = dataWithoutSecrets({
      format: 3,
      kind: "dynamic",
      domain: from.domain,
      ...labelsOf(from, change),
      future: "biting",
      time,
      query,
      user,
      state,
      goal,
      triggers,
      checklist: {
        ...checklist,
        harm: harm.filter(({ name }) => !trial.spoiled.includes(name)),
        evidence: SAW_THE_CHANGE,
        answer: undefined,
      },
    });
    const id = `${domain.name}-${digest(content).slice(0, 10)}`;
    const taught = {
      calls: plan.map(callOf),
      results: scene.domain.mintsIds ? results : undefined,
    };
    const whole = {
      id,
      ...content,
      plan: plan.length > MAX_PLAN ? undefined : dataWithoutSecrets(taught),
    };
    return { task: parseInput(caseSchema, toJson(whole), `task ${id}`), what };
  });
}
