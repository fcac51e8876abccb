/** The share of the peak learning rate at which the cosine ends. */
const FINAL_RATE = 0.1;

export interface RateSettings {
  /** The peak. */
  learningRate: number;
  /** The share of the updates over which the rate rises to its peak. */
  warmup: number;
}

/** The rate of a stage's update, counted from 0: a straight rise, and then a cosine's fall. */
export function learningRateAt(at: number, steps: number, settings: RateSettings): number {
  const rising = Math.round(settings.warmup * steps);
  const falling = (1 + Math.cos((Math.PI * (at - rising)) / (steps - rising))) / 2;
  const share = at < rising ? (at + 1) / rising : FINAL_RATE + (1 - FINAL_RATE) * falling;
  return settings.learningRate * share;
}
