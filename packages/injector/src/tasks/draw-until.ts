import { DetourError } from "@detour/core";
import { Rejection } from "../certify/replay.ts";

const MAX_DRAWS = 40;

/** Every draw from a recipe was rejected. */
export class Barren extends DetourError {}

/** Draws until one is not rejected. `lack` begins the error: "travel: late-hub gave no set". */
export async function drawUntil<T>(
  draw: (index: number) => Promise<T>,
  {
    lack,
    onDiscard,
    draws = MAX_DRAWS,
  }: { lack: string; onDiscard?(reason: string): void; draws?: number },
): Promise<T> {
  let reason = "";
  for (let index = 0; index < draws; index++) {
    try {
      return await draw(index);
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      reason = error.message;
    }
    onDiscard?.(reason);
  }
  throw new Barren(`${lack} in ${draws} draws. The last: ${reason}.`);
}
