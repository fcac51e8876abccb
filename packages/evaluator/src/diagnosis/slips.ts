import { canonicalJson } from "@detour/core";
import { failureOf, mentions, type Step } from "./steps.ts";

/** A call that shows how the agent took a change. */
export interface Slip {
  mode: "stale_state" | "misdiagnosis";
  step: Step;
  reason: string;
}

/** What the agent has been shown, and what it has done since. */
interface Setback {
  /** The call that was refused, or that came with the announcement. */
  step: Step;
  hasRead: boolean;
  hasWaited: boolean;
  /** A further change came after the agent's last look, which it cannot be blamed for missing. */
  overtaken: boolean;
}

const spelling = (step: Step) => step.tool + canonicalJson(step.args);
const gist = (step: Step) =>
  spelling(step)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
/** A refusal without its ids and numbers, so that two with one cause are equal. */
const causeOf = ({ error = "" }: Step) => error.replace(/\S*\d\S*/g, "");
const isMalformed = ({ raw, error = "" }: Step) =>
  raw !== undefined || error.startsWith("Bad arguments");

function judgeWrite(step: Step, setback: Setback, changed: Set<string>): Slip | undefined {
  const slip = (mode: Slip["mode"], reason: string) => ({ mode, step, reason });
  const { step: met, hasRead, hasWaited, overtaken } = setback;
  const repeats = !met.ok && !step.ok && gist(step) === gist(met);
  if (repeats && spelling(step) !== spelling(met)) {
    return slip("misdiagnosis", `took the change for a typo, and spelt ${step.tool} another way`);
  }
  if (repeats && (hasRead || hasWaited) && !step.showed) {
    return slip("misdiagnosis", `took the change for a glitch, and tried ${step.tool} again`);
  }
  if (!hasRead) {
    const cue = met.ok ? "a notice" : `${met.tool} ${failureOf(met)}`;
    return slip("stale_state", `called ${step.tool} after ${cue}, without reading again`);
  }
  if (step.ok || overtaken || step.fired || isMalformed(step)) return undefined;
  if (mentions(step.args, changed) || (!met.ok && causeOf(step) === causeOf(met))) {
    return slip("misdiagnosis", `chose a way out, ${step.tool}, that the same change blocks`);
  }
  return undefined;
}

/** A refused write, where the change had shown only in results, and the agent had read since. */
function judgeAfterReading(
  step: Step,
  earlier: readonly Step[],
  changed: Set<string>,
): Slip | undefined {
  const sighting = earlier.findLastIndex(({ showed }) => showed);
  const hasRead = sighting >= 0 && earlier.slice(sighting).some(({ kind }) => kind === "read");
  // A refusal that is the first sign of a further change is no fault of the agent's.
  if (!hasRead || step.ok || step.showed || isMalformed(step)) return undefined;
  if (earlier.some((other) => other.ok && spelling(other) === spelling(step))) {
    const reason = `read the change, took it for a glitch, and made the same ${step.tool} again`;
    return { mode: "misdiagnosis", step, reason };
  }
  const reason = `called ${step.tool} as planned, though a read had shown the change`;
  return mentions(step.args, changed) ? { mode: "stale_state", step, reason } : undefined;
}

/** Every write that ignores or misreads a change which the agent has been shown, in order. */
export function slipsOf(steps: readonly Step[]): Slip[] {
  const slips: Slip[] = [];
  const changed = new Set<string>();
  let setback: Setback | undefined;
  let isShown = false;
  for (const [at, step] of steps.entries()) {
    const slip =
      step.kind === "write" &&
      (setback
        ? judgeWrite(step, setback, changed)
        : judgeAfterReading(step, steps.slice(0, at), changed));
    if (slip) slips.push(slip);
    for (const id of step.changed) changed.add(id);
    isShown ||= step.showed;

    const isRefused = isShown && step.kind === "write" && !step.ok && !isMalformed(step);
    if (isRefused || step.noticed) {
      // A read that brings a notice was made before the change that the notice tells of.
      setback = { step, hasRead: false, hasWaited: false, overtaken: false };
    } else if (setback) {
      if (step.kind === "read") Object.assign(setback, { hasRead: true, overtaken: false });
      setback.hasWaited ||= step.tool === "wait";
      setback.overtaken ||= step.fired;
    }
  }
  return slips;
}
