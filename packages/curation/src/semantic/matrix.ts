import { createKernels, padded } from "./kernels.ts";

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

  inverseLength(row: number): number {
    return this.inverseLengths[row] ?? 0;
  }

  cosine(a: number, b: number): number {
    const product = this.dot(a * this.stride, b * this.stride, this.stride);
    return product * this.inverseLength(a) * this.inverseLength(b);
  }
}
