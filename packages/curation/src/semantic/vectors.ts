export function largestOf(values: ArrayLike<number>): number {
  let largest = 0;
  for (let at = 0; at < values.length; at++) {
    const size = Math.abs(values[at] ?? 0);
    if (size > largest) largest = size;
  }
  return largest;
}

/** A vector in one byte a dimension, scaled so that its largest entry fills the byte. */
export function quantise(values: ArrayLike<number>): Int8Array {
  const vector = new Int8Array(values.length);
  const scale = 127 / (largestOf(values) || 1);
  // Cutting off a positive number rounds it, and is several times as quick as Math.round.
  for (let at = 0; at < values.length; at++)
    vector[at] = (((values[at] ?? 0) * scale + 128.5) | 0) - 128;
  return vector;
}
