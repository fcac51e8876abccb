/** A vector in one byte a dimension, scaled so that its largest entry fills the byte. */
export function quantise(values: ArrayLike<number>): Int8Array {
  let largest = 0;
  for (let at = 0; at < values.length; at++) largest = Math.max(largest, Math.abs(values[at] ?? 0));
  const scale = largest > 0 ? 127 / largest : 0;
  const vector = new Int8Array(values.length);
  for (let at = 0; at < values.length; at++) vector[at] = Math.round((values[at] ?? 0) * scale);
  return vector;
}

export function dot(a: Int8Array, b: Int8Array): number {
  let sum = 0;
  // Four at a time is a third quicker. A read past the end counts as 0.
  for (let at = 0; at < a.length; at += 4) {
    const front = Math.imul(a[at] ?? 0, b[at] ?? 0) + Math.imul(a[at + 1] ?? 0, b[at + 1] ?? 0);
    const back =
      Math.imul(a[at + 2] ?? 0, b[at + 2] ?? 0) + Math.imul(a[at + 3] ?? 0, b[at + 3] ?? 0);
    sum = (sum + front + back) | 0;
  }
  return sum;
}

/** A vector with what turns its dot products into cosines. */
export interface Point {
  vector: Int8Array;
  inverseLength: number;
}

export function pointOf(vector: Int8Array): Point {
  return { vector, inverseLength: 1 / (Math.sqrt(dot(vector, vector)) || 1) };
}

export function cosine(a: Point, b: Point): number {
  return dot(a.vector, b.vector) * a.inverseLength * b.inverseLength;
}
