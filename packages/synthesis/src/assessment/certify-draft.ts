import { type Checklist, canonicalJson, type Domain, type Task } from "@detour/core";
import { createTask, search } from "@detour/injector";
import type { Draft } from "../injection/write-task.ts";
import { Rejection, rejecting } from "../rejection.ts";
import { HAS_A_SOLUTION, type Plans } from "./check-run.ts";
import { withGuessedMoves } from "./guess-moves.ts";

/** Gives a draft to the certifier, which takes no model's word for anything. */
export function certifyDraft(draft: Draft, plans: Plans, searchCalls: number): Promise<Task> {
  const { domain, setting, conflict, seedQuery } = draft;
  const { from, nominal, reveal } = plans;
  const known = [...nominal, ...plans.recovery];
  const guessing = () => withGuessedMoves(domain, known, searchCalls);
  const certify = (by: Domain, recovery: Plans["recovery"]) =>
    createTask(by, { ...setting, nominal, reveal, recovery }, { conflict, seedQuery });

  return rejecting("certify", "the certifier refuses it", async () => {
    if (draft.level !== "impossible") {
      // Guessed moves may shorten the recovery, and so lower the level. Their proof is not kept.
      const shortest = domain.search
        ? plans
        : (await certify(guessing(), plans.recovery)).certificate;
      return certify(domain, shortest.recovery);
    }
    const tries = [{ by: guessing(), from }, { by: guessing() }, { by: domain }];
    for (const { by, from: first = [] } of tries) {
      const { calls } = await search(setting, by, { from: first });
      if (!calls) continue;
      const detail = `A search found that this meets the goals: ${JSON.stringify([...first, ...calls])}`;
      throw new Rejection("certify", HAS_A_SOLUTION, detail);
    }
    const task = await certify(domain, plans.recovery);
    // A domain's moves and bound were written for its own checks, and prove nothing about others.
    if (conditionsOf(setting.checklist) === conditionsOf(draft.example.checklist)) return task;
    return { ...task, certificate: { ...task.certificate, proof: "partial" } };
  });
}

function conditionsOf(checklist?: Checklist): string {
  const lists = [checklist?.goal, checklist?.harm];
  return canonicalJson(lists.map((checks) => checks?.map(({ when }) => when).sort()));
}
