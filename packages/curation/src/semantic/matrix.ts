import { createKernels, padded } from "./kernels.ts";
import { quantise } from "./vectors.ts";

/** Numbered vectors of one length, laid out for quick cosines. */
export class Matrix {
  private readonly dimensions: number;
  private readonly stride: number;
  private readonly bytes: Int8Array;
  private readonly inverseLengths: Float64Array;
  private readonly dot: (a: number, b: number, length: number) => number;

  constructor(rows: number, dimensions: number) {
    this.dimensions = dimensions;
    this.stride = padded(dimensions);
    const { buffer, dot } = createKernels(rows * this.stride);
    this.bytes = new Int8Array(buffer);
    this.inverseLengths = new Float64Array(rows);
    this.dot = dot;
  }

  static of(points: { vector: Int8Array }[]): Matrix {
    const matrix = new Matrix(points.length, points[0]?.vector.length ?? 0);
    for (const [row, { vector }] of points.entries()) matrix.set(row, vector);
    return matrix;
  }

  set(row: number, vector: Int8Array): void {
    const start = row * this.stride;
    this.bytes.set(vector, start);
    this.inverseLengths[row] = 1 / (Math.sqrt(this.dot(start, start, this.stride)) || 1);
  }

  get(row: number): Int8Array {
    return this.bytes.subarray(row * this.stride, row * this.stride + this.dimensions);
  }

  /** Puts the mean direction of some rows in another. */
  setMean(row: number, group: number[]): void {
    const sum = new Float32Array(this.dimensions);
    for (const member of group) {
      const [vector, scale] = [this.get(member), this.inverseLengths[member] ?? 0];
      for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] ?? 0) + (vector[at] ?? 0) * scale;
    }
    this.set(row, quantise(sum));
  }

  cosine(a: number, b: number): number {
    const { stride, inverseLengths } = this;
    return (
      this.dot(a * stride, b * stride, stride) * (inverseLengths[a] ?? 0) * (inverseLengths[b] ?? 0)
    );
  }
}
