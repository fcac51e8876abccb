import { createRequire } from "node:module";
import { packagePath } from "@detour/core";
import { IS_SOURCE, lazily } from "../world/data-files.ts";

/** The date parser, loaded on first use, since few commands read a date in words. */
export const chrono = lazily((): typeof import("chrono-node") =>
  createRequire(import.meta.url)(IS_SOURCE ? "chrono-node" : packagePath("dist/chrono-node.cjs")),
);
