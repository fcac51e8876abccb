import type { TrainingSummary } from "@detour/cascade";
import { percent, points, range } from "@detour/evaluator";

type Gain = NonNullable<TrainingSummary["policy"]["gain"]>;

/** Below this, there is too little for a blindfold to take away. The recipe warns only above it. */
const LEARNT = 0.3;

function sayGain(what: string, { difference, interval }: Gain): string {
  const size = `${points(Math.abs(difference))} points (95% interval ${range(interval)})`;
  if (interval[0] > 0) return `${what} gained ${size}.`;
  if (interval[1] < 0) return `${what} lost ${size}.`;
  const change = `${points(difference)} points`;
  return `${what} changed the score by ${change}. The interval (${range(interval)}) spans zero, so this run does not show that it helped.`;
}

function sayRl({ policy: { rlGain }, controls }: TrainingSummary): string | undefined {
  if (!rlGain) return undefined;
  return controls.rlUpdates === 0
    ? "RL made no update: the episodes of each task all had one reward."
    : sayGain("RL", rlGain);
}

function sayBlindScript({ policy, controls, tasks }: TrainingSummary, passAt1: number | null) {
  const { blindScript: blind } = controls;
  if (!blind || blind.passAt1 === null || passAt1 === null) return undefined;
  // A script plays no query, so with any the two pass rates are of different tasks.
  const bySets = Boolean(policy.sets?.passed || blind.sets?.passed) && !tasks.test.queries;
  const [own, other, measure] = bySets
    ? [policy.sets?.rate ?? 0, blind.sets?.rate ?? 0, "sets"]
    : [passAt1, blind.passAt1, tasks.test.queries ? "pass@1; the script plays no query" : "pass@1"];
  const scores = `${percent(own)} against ${percent(other)} (${measure})`;
  const script = `${blind.name}, a blind script that never looks again`;
  if (own > other) return `It is above ${script}: ${scores}.`;
  const place = own < other ? "under" : "level with";
  return `It is ${place} ${script}: ${scores}. So its score is no sign that it adapts.`;
}

function sayBlindfold({
  controls: { bitingPassAt1: biting, blindfoldPassAt1: blindfolded },
}: TrainingSummary) {
  if (typeof biting !== "number" || typeof blindfolded !== "number") return undefined;
  const passes = `passes ${percent(biting)} of the tasks whose change breaks the plan`;
  return biting < LEARNT
    ? `The blindfold proves nothing: even when it can see, the policy ${passes}.`
    : `It ${passes}, and ${percent(blindfolded)} when blindfolded, so that no read shows the change.`;
}

/** What a training run's figures mean, a sentence for each. */
export function trainingVerdict(summary: TrainingSummary): string {
  const { policy, stages, warnings = [] } = summary;
  const { passAt1 = null } = stages.find(({ name }) => name === policy.stage) ?? {};
  const lines = [
    `The policy passes ${percent(passAt1)} of the held-out tasks.`,
    sayBlindScript(summary, passAt1),
    sayBlindfold(summary),
    ...warnings,
    policy.gain && sayGain("Training", policy.gain),
    sayRl(summary),
  ];
  return lines.filter(Boolean).join("\n");
}
