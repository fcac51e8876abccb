import { FatalError, messageOf } from "@detour/core";
import { FAULTS } from "./sandbox/protocol.ts";
import { SandboxFault } from "./sandbox/sandbox.ts";

/** The stages in order, by what passes through them. */
export const STAGES = {
  queries: ["filter", "group"],
  domains: ["environment", "validate", "compare", "conflicts"],
  tasks: ["blueprint", "inject", "plan", "check", "audit", "certify"],
} as const;
export type Unit = keyof typeof STAGES;
export type Stage = (typeof STAGES)[Unit][number];

const MAX_DETAIL_LENGTH = 1_500;

/** Why a stage refused a model's work. `reason` is one of a few, and is what the funnel counts. */
export class Rejection extends Error {
  override name = "Rejection";
  readonly detail: string;

  constructor(
    readonly stage: Stage,
    readonly reason: string,
    detail: string,
  ) {
    super(`${stage}: ${reason}`);
    this.detail = detail.slice(0, MAX_DETAIL_LENGTH);
  }
}

/** Work that got no reply: the budget is spent, or the server failed. A resume takes it up. */
export class Unfinished extends Error {
  override name = "Unfinished";

  constructor(
    readonly stage: Stage,
    message: string,
  ) {
    super(message);
  }
}

/** Runs what a model wrote. Whatever that throws is the model's fault, and a rejection. */
export async function rejecting<T>(
  stage: Stage,
  reason: string,
  work: () => T | Promise<T>,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if ([Rejection, Unfinished, FatalError].some((kind) => error instanceof kind)) throw error;
    if (error instanceof SandboxFault) throw new Rejection(stage, FAULTS[error.kind], error.detail);
    throw new Rejection(stage, reason, messageOf(error));
  }
}
