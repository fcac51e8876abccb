import { readFileSync } from "node:fs";
import { packagePath } from "@detour/core";
import compile from "watr/compile";

const PAGE_BYTES = 65_536;

/** The functions of assets/kernels.wat, which says what they do, and the memory they work on. */
export interface Kernels {
  buffer: ArrayBuffer;
  dot(a: number, b: number, length: number): number;
  weed(list: number, end: number, own: number, limit: bigint): number;
  accumulate(sum: number, vector: number, length: number, weight: number): void;
}

/** Node has this global, but its type comes only with those of a browser. */
declare const WebAssembly: {
  Module: new (binary: Uint8Array) => object;
  Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { exports: Omit<Kernels, "buffer"> };
};

let compiled: object | undefined;

/** Kernels with zeroed memory of their own, which takes up no room until it is written to. */
export function createKernels(bytes: number): Kernels {
  const path = packagePath("packages", "curation", "assets", "kernels.wat");
  compiled ??= new WebAssembly.Module(compile(readFileSync(path, "utf8")));
  const pages = Math.floor(bytes / PAGE_BYTES) + 1;
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const { dot, weed, accumulate } = new WebAssembly.Instance(compiled, { env: { memory } }).exports;
  return { buffer: memory.buffer, dot, weed, accumulate };
}

/** The bytes that a vector takes in the kernels' memory. */
export function padded(dimensions: number): number {
  return 16 * Math.ceil(Math.max(1, dimensions) / 16);
}
