import { type Call, canonicalJson, type Json, tokensOf } from "@detour/core";
import type { Moment } from "../derive/change.ts";
import { VERSION_FIELD } from "../guess/leaves.ts";
import type { RecordedCall } from "./recorded-calls.ts";
import { isRead, type Scene } from "./scene.ts";
import type { Trial } from "./trial.ts";

export const holdsMinted = ({ domain }: Scene, value: Json | undefined) =>
  tokensOf(value ?? null).some((token) => domain.minted?.has(token));

/** The arguments by which a write of another episode is the same write, whatever version it names. */
export function lastingArgs({ args }: Call, isMinted: (value: Json | undefined) => boolean) {
  return Object.entries(args).filter(
    ([key, value]) => !VERSION_FIELD.test(key) && !isMinted(value),
  );
}

/** How to tell a call from the others of its tool. Only where that is needed do its arguments count. */
function cueOf(scene: Scene, at: number, call: RecordedCall, isPicked: boolean) {
  const isMixed = scene.calls.some(
    (other) => other.tool === call.tool && isRead(scene, other) !== isRead(scene, call),
  );
  const told = isPicked || isMixed ? lastingArgs(call, (it) => holdsMinted(scene, it)) : [];
  const isAlike = (other: RecordedCall) =>
    other.tool === call.tool &&
    other.result.ok === call.result.ok &&
    told.every(([key, value]) => canonicalJson(other.args[key]) === canonicalJson(value));
  return {
    nth: scene.calls.slice(0, at + 1).filter(isAlike).length,
    args: Object.fromEntries(told),
  };
}

/** A trial's gap, as a moment that any agent may come to. */
export function momentAt(scene: Scene, { gap, read, kind }: Trial): Moment {
  const [previous, next] = [scene.calls[gap - 1], scene.calls[gap]];
  if (!previous) return { first: true };
  // Of a tool that can show the change, only this very read is the cue, and not an agent's last look.
  const isPicked = isRead(scene, previous) && previous.tool === read?.tool;
  // An agent that writes straight after a read is careful, so the change waits for the call between.
  if (
    isRead(scene, previous) &&
    kind === "race" &&
    scene.domain.rivals &&
    next?.result.ok &&
    isRead(scene, next)
  ) {
    return { before: next.tool, ...cueOf(scene, gap, next, next.tool === previous.tool) };
  }
  const cue = cueOf(scene, gap - 1, previous, isPicked);
  return { after: previous.tool, ...cue, refused: !previous.result.ok };
}
