import { type Check, canonicalJson } from "@detour/core";
import { scalarsOf } from "../guess/likely-calls.ts";
import { findPrecondition } from "./find-precondition.ts";
import { finalAt, isRead, type Scene, type Stretch } from "./scene.ts";
import type { Trial } from "./trial.ts";
import type { Outcome } from "./try-change.ts";

const isRace = ({ harmed, missed, disordered }: Outcome) =>
  disordered || harmed.length + missed.length > 0;

/** Whether a write takes from a read a value that nothing before that read had given. */
function takesFrom({ task, calls }: Scene, read: number, write: number): boolean {
  const { result } = calls[read] ?? {};
  const earlier = canonicalJson([task.query, calls.slice(0, read), calls[read]?.args]);
  const given = canonicalJson(calls[write]?.args);
  return (result?.ok ? scalarsOf(result.value) : []).some(({ value }) => {
    const text = typeof value === "string" ? JSON.stringify(value).slice(1, -1) : "";
    const isTaken =
      text.length > 1 ? given.includes(text) : new RegExp(`:${value}[,}]`).test(given);
    return typeof value !== "boolean" && isTaken && !earlier.includes(text || `:${value}`);
  });
}

/**
 * Where the look before a write begins. A look may take several reads, if the write rests on them
 * all: on one that gives it a value, or on the only one of them to show some change that harms it.
 */
function lookStart(scene: Scene, { from, to }: Stretch, outcomes: readonly Outcome[]): number {
  const races = outcomes.filter((it) => isRace(it) || it.refused).map(({ stale }) => stale);
  for (let at = to - 1; at >= from; at--) {
    const call = scene.calls[at];
    if (!call || !isRead(scene, call)) return at + 1;
    const shown = races.filter((stale) => stale.includes(at));
    const isNeeded = shown.some((stale) => !stale.some((other) => other >= from && other < at));
    if (isNeeded || takesFrom(scene, at, to)) continue;
    // It shows nothing that an earlier read does not, and then it is the look by itself.
    return shown.length > 0 ? at : at + 1;
  }
  return from;
}

const namesOf = (checks: readonly Check[]) => checks.map(({ name }) => name);

/** Says of each outcome in a stretch when it would have to come, and what would have saved the agent. */
export async function blame(
  scene: Scene,
  stretch: Stretch,
  outcomes: readonly Outcome[],
): Promise<Trial[]> {
  const { from, to } = stretch;
  const final = finalAt(scene, to);
  const write = final && { tool: final.tool, args: final.args, at: to };
  const look = final ? lookStart(scene, stretch, outcomes) : to;
  const preconditions = new Map<string, string | undefined>();
  const trials: Trial[] = [];

  for (const outcome of outcomes) {
    const { proposal, stale, read, noticed, refused, disordered } = outcome;
    const [last = -1, first] = [stale.at(-1), stale.find((at) => at >= from)];
    const common = {
      proposal,
      read,
      doubled: (outcome.doubled && !isRace(outcome)) || undefined,
      failed: namesOf([...new Set([...outcome.harmed, ...outcome.missed, ...outcome.failed])]),
      harmed: namesOf(outcome.harmed),
      spoiled: namesOf(outcome.spoiled),
    };
    const race = { ...common, kind: "race", write, age: last < 0 ? undefined : to - last } as const;
    const late = { ...common, kind: "late" } as const;
    const about = write && (isRace(outcome) || refused) ? race : late;
    /** The first gap in which the stretch's own reads would miss it. */
    const unseen = Math.max(from, last + 1);

    if (common.failed.length === 0 && !disordered && !refused) {
      if (stale.length > 0 || noticed)
        trials.push({ ...late, gap: first ?? from, verdict: "harmless" });
      continue;
    }
    // A read shows it, and only the agent can tell whether it heeds that.
    if (first !== undefined)
      trials.push({ ...about, gap: last, verdict: "unsettled", remedy: "heed" });

    if (about === race && !refused) {
      if (!preconditions.has(proposal.name)) {
        preconditions.set(proposal.name, await findPrecondition(scene, to, proposal));
      }
      const argument = preconditions.get(proposal.name);
      const verdict = disordered || !noticed ? "proved" : "unsettled";
      if (argument)
        trials.push({
          ...race,
          gap: Math.max(look, unseen),
          verdict,
          disordered,
          remedy: "precondition",
          argument,
        });
      else if (last >= look || !read)
        trials.push({ ...race, gap: to, verdict: "proved", disordered });
      else
        trials.push({ ...race, gap: Math.max(look, unseen), verdict, disordered, remedy: "look" });
    } else if (noticed) {
      trials.push({ ...about, gap: unseen, verdict: "unsettled", remedy: "heed" });
    } else if (read && (to < scene.calls.length || first === undefined)) {
      // After a last look that shows it, nothing is anyone's fault.
      trials.push({ ...late, gap: unseen, verdict: "proved", remedy: "look at the end" });
    }
  }
  return trials;
}
