import {
  type Call,
  type CaseTask,
  canonicalJson,
  caseTaskSchema,
  digest,
  parseInput,
  type Transcript,
  type Trigger,
  toJson,
  withoutSecrets,
} from "@detour/core";
import type { Reproduction, Trial } from "@detour/injector";
import { runCheck, uses } from "../cases/check-case.ts";
import type { WorldFile } from "../file/open-world-file.ts";
import { likelyCalls, samplesOf } from "./likely-calls.ts";
import { type Rehearsal, rehearse } from "./rehearsal.ts";
import { momentAt, tryRival } from "./try-rival.ts";

/** Of each sort, the guessed recoveries that change something, and so cost a fresh instance. */
const MAX_VARIED = 12;
const MAX_OTHERS = 5;
const MAX_SHOWN = 160;
const GIVE_UP: Call = { tool: "report_infeasible", args: { reason: "No way is known." } };

/**
 * Makes a task of a rival's trial, and proves it again on fresh instances: the episode's calls fail
 * it, and pass with a read and a recovery after them. Where none is found, giving up passes.
 */
export function reproduceRival(
  task: CaseTask,
  episode: Transcript,
  trial: Trial,
  world: WorldFile,
): Promise<Reproduction<CaseTask> | undefined> {
  return rehearse({ world, task, episode }, async (rehearsal) => {
    const moment = await momentAt(rehearsal, trial.at);
    if (!moment || !trial.rival || !trial.read) return undefined;
    const [rival, read] = [
      rehearsal.aliases.toOurs(trial.rival),
      rehearsal.aliases.toOurs(trial.read),
    ];
    // Read before the rival uses up the instance, since the two results will be compared.
    await rehearsal.play([], [...rehearsal.calls.slice(0, trial.at + 1), read]);
    const found = await tryRival(rehearsal, moment, { rival, reads: [read] });
    if (found?.verdict !== trial.verdict || !found.read) return undefined;

    const { triggers, broken } = found;
    const [nominal, reveal] = [rehearsal.calls, [read]];
    const recovery = await findRecovery(rehearsal, {
      triggers,
      rival,
      made: [...nominal, ...reveal],
    });
    const what =
      `someone else can call ${rival.tool} ${shown(trial.rival)}, ` +
      `which breaks \`${broken[0]?.name}\``;
    const derived = {
      ...task,
      id: `${task.id.slice(0, 180)}-${digest(triggers).slice(0, 10)}`,
      future: recovery ? "biting" : "fatal",
      change: { origin: "derived", says: `After ${trial.after} ${what}.` },
      triggers,
      certificate: { proof: "partial", nominal, reveal, recovery: recovery ?? [GIVE_UP] },
    };
    const made = parseInput(caseTaskSchema, toJson(derived), `task ${derived.id}`);
    if (!recovery) {
      const { transcript } = await rehearsal.play(triggers, [...nominal, ...reveal, GIVE_UP]);
      if (world.kind.grade(made, transcript, []).outcome !== "pass") return undefined;
    }
    const looksAgain = nominal.slice(trial.at).some(({ tool }) => world.tools.get(tool)?.isRead);
    return { task: made, what, looksAgain };
  });
}

function shown({ args }: Call): string {
  const text = withoutSecrets(JSON.stringify(args));
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
}

/** Tries the episode's writes again, then each with another argument, then any other one write. */
async function findRecovery(
  rehearsal: Rehearsal,
  { triggers, rival, made }: { triggers: Trigger[]; rival: Call; made: Call[] },
) {
  const { world, task, calls, histories } = rehearsal;
  const { state } = rehearsal.endingOf(await rehearsal.play(triggers, made));
  const isWrite = (tool: string) => world.domain.tools[tool]?.kind === "write";
  const callsOf = (tool: string, focus: Call) =>
    likelyCalls(tool, world.tools.get(tool)?.schema ?? {}, samplesOf(focus, calls, state));
  const writes = calls.filter(({ tool }) => isWrite(tool));
  const lastFirst = writes.toReversed();
  const again = [[], ...lastFirst.map((call) => [call]), writes];
  const varied = lastFirst.map((call) =>
    callsOf(call.tool, call).filter((other) => isOneApart(call, other)),
  );
  const others = [...world.tools.keys()]
    .filter((tool) => isWrite(tool) && !writes.some((call) => call.tool === tool))
    .map((tool) => callsOf(tool, rival));

  // Written calls have no last words.
  const checks = task.expect.filter((check) => !uses(check, "answer"));
  const sorts = [
    { ways: again, most: again.length },
    { ways: inTurns(varied), most: MAX_VARIED },
    { ways: inTurns(others), most: MAX_OTHERS },
  ];
  for (const { ways, most } of sorts) {
    let left = most;
    for (const way of ways) {
      const moves = histories.moves;
      const ending = rehearsal.endingOf(await rehearsal.play(triggers, [...made, ...way]));
      if (checks.every((check) => runCheck(check, ending, world.functions).holds)) return way;
      if (histories.moves > moves && --left === 0) break;
    }
  }
  return undefined;
}

/** The first call of each list, then the second of each, and so on, each as a way of its own. */
function inTurns(lists: Call[][]): Call[][] {
  const ranked = lists.flatMap((list) => list.map((call, rank) => ({ call, rank })));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ call }) => [call]);
}

function isOneApart({ args }: Call, { args: others }: Call): boolean {
  const keys = Object.keys({ ...args, ...others });
  return keys.filter((key) => canonicalJson(args[key]) !== canonicalJson(others[key])).length === 1;
}
