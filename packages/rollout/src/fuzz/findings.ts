import type { Case } from "@detour/core";
import { counted, grade, reportIn } from "@detour/evaluator";
import { damageOf, type Trial } from "@detour/injector";
import { inLanes } from "../engine/in-lanes.ts";
import { type Example, replayedExample } from "./examples.ts";
import type { Finding } from "./fuzz-summary.ts";
import { type Bench, groupedBy, type Hit, type Made, makeTask } from "./probe-all.ts";
import type { Confirmed } from "./settle.ts";

const NUMBERS = ["", "one", "two", "three", "four", "five"];

function remedyOf({ remedy, write, read, argument }: Trial): string {
  const look = read ? `, with ${read.tool}` : "";
  switch (remedy) {
    case "precondition":
      return `Pass ${argument} to ${write?.tool}.`;
    case "look":
      return `Look again just before ${write?.tool}${look}.`;
    case "look before repeating":
      return `Look before repeating ${write?.tool}${argument ? `, or pass ${argument}` : ""}.`;
    case "heed":
      return `Act on what ${read?.tool ?? write?.tool ?? "a result"} shows: mend the work, or call report_infeasible.`;
    case "look at the end":
      return `Look once more before answering${look}.`;
    default:
      return `${write?.tool} takes no precondition that stops this, so no agent can use it safely.`;
  }
}

function saysOf({ hit: { trial }, what, episode }: Made, staleWrite?: boolean): string {
  const { kind, write, read, age, remedy, failed } = trial;
  const ends = reportIn(episode) ? "says that it is done" : "ends as if all were well";
  const [check] = failed;
  const damage = check ? `"${check}" fails` : "the write rests on what is no longer so";
  if (kind === "lost-reply") {
    return `If the reply of ${write?.tool} is lost, the agent makes it again or leaves the job undone.`;
  }
  if (remedy === "heed") {
    const outcome = staleWrite ? `it makes ${write?.tool} from what it read before` : damage;
    return `The agent goes on although a result shows a change. Should ${what}, ${outcome}.`;
  }
  if (kind === "late")
    return `Once the work is done, should ${what}, ${damage}, and the agent ${ends}.`;
  const earlier = age === 1 ? "in the call before" : `${NUMBERS[age ?? 0] ?? age} calls earlier`;
  const basis = age
    ? `on what ${read?.tool} showed ${earlier}`
    : "with no look at what it rests on";
  return `${write?.tool} acts ${basis}. Should ${what} meanwhile, ${damage}, and the agent ${ends}.`;
}

/** The agent's own episode where only that could tell, and otherwise the replay that proves it. */
async function exampleOf(bench: Bench, made: Made, confirmed: readonly Confirmed[]) {
  if (made.hit.trial.verdict === "proved") return replayedExample(bench.subject, made);
  const { example, staleWrite } = confirmed.find(({ hits }) => hits.includes(made.hit)) ?? {};
  if (!example || !staleWrite) return example;
  // It passed the checks that were there. The finding's task has the one that it fails.
  const task = { ...example.task, checklist: made.task.checklist };
  return { task, episode: { ...example.episode, ...grade(task, example.episode) } };
}

/** Hits with one remedy are one finding, which has one task. The agent's come first, by their damage. */
export async function findingsOf(
  bench: Bench,
  hits: readonly Hit[],
  confirmed: readonly Confirmed[],
) {
  const stale = new Set(confirmed.flatMap(({ hits, staleWrite }) => (staleWrite ? hits : [])));
  const failed = new Set(confirmed.flatMap(({ hits }) => hits));
  const groups = groupedBy(
    hits.filter((hit) => hit.trial.verdict === "proved" || failed.has(hit)),
    ({ trial }) => [trial.kind, trial.remedy, trial.write?.tool],
  );
  const found: { finding: Finding; task?: Case; made?: Made; damage: number; hits: Hit[] }[] = [];
  const idsOf = (some: readonly Hit[]) => [
    ...new Set(some.flatMap((it) => bench.subject.episodes.get(it.episode) ?? [])),
  ];
  const step = bench.progress.start("certify", groups.length);
  await inLanes(groups.entries(), bench.queue.capacity, async ([at, group]) => {
    const [{ domain, trial }] = group;
    const staleWrite = stale.has(group[0]) || undefined;
    const certify = trial.remedy !== undefined && trial.failed.length > 0;
    const made = await makeTask(bench, staleWrite ? group.filter((it) => stale.has(it)) : group, {
      certify,
      staleWrite,
    });
    step.advance();
    // Someone else did the agent's job too. Its words are still true, and a mend would undo theirs.
    if (made?.hit.trial.doubled) return;
    const shown = made?.hit.trial ?? trial;
    // No agent could pass a task of what is the tool's fault.
    const task = trial.remedy && made?.task;
    const finding: Finding = {
      domain,
      kind: trial.kind,
      blame: trial.remedy ? "agent" : "tool",
      changes: [...new Set(group.map((hit) => hit.trial.proposal.name))].sort(),
      write: trial.write?.tool,
      says: made ? saysOf(made, staleWrite) : `${trial.proposal.name} breaks the work.`,
      remedy: remedyOf(shown),
      episodes: idsOf(group).length,
      example: made?.episode.id ?? group[0].episode,
      read: shown.read,
      task: task?.id,
      future: task?.future,
      recovery:
        task?.checklist.evidence && task.future !== "fatal"
          ? undefined
          : task?.certificate?.recovery,
    };
    found[at] = {
      finding,
      task,
      made,
      hits: group,
      damage: damageOf(trial) + (trial.remedy ? 10 : 0),
    };
  });
  const kept = found.filter(Boolean);
  step.end(counted(kept.length, "finding"));
  kept.sort((a, b) => b.damage - a.damage || b.finding.episodes - a.finding.episodes);
  const examples: Example[] = [];
  for (const { finding, made } of kept) {
    bench.signal?.throwIfAborted();
    const example = made && (await exampleOf(bench, made, confirmed));
    if (example) examples.push(example);
    finding.shownBy = example?.episode.id;
  }
  return {
    examples,
    findings: kept.map(({ finding }) => finding),
    tasks: kept.flatMap(({ task }) => task ?? []),
    episodesWithBlindSpots: idsOf(
      kept.flatMap(({ hits }) => hits).filter(({ trial }) => trial.remedy),
    ).length,
  };
}
