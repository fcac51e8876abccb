import { failureOf, type Outcome } from "./outcome.ts";

const PATIENCE_SECONDS = 30;

/** Gives up on one of the guard's own reads, so that a silent tool cannot hold a step for ever. */
export function inTime(read: Promise<Outcome>): Promise<Outcome> {
  return new Promise((resolve) => {
    const late: Outcome = { kind: "lost", error: `no answer in ${PATIENCE_SECONDS} seconds` };
    const timer = setTimeout(resolve, 1_000 * PATIENCE_SECONDS, late);
    read.catch(failureOf).then((outcome) => {
      clearTimeout(timer);
      resolve(outcome);
    });
  });
}
