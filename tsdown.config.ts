import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { defineConfig } from "tsdown";
import { thirdPartyNotices } from "./scripts/build/third-party-notices.ts";
import { DATA_CREDITS, worldData } from "./scripts/build/world-data.ts";

const notices = thirdPartyNotices("dist/THIRD-PARTY-NOTICES.txt", DATA_CREDITS);

const packages = readdirSync("packages");

// A file named *.worker.ts is started by path, in a thread or a process, so it is an entry too.
const workers = packages.flatMap((name) =>
  readdirSync(`packages/${name}/src`, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".worker.ts"))
    .map((file) => [`workers/${basename(file, ".worker.ts")}`, `packages/${name}/src/${file}`]),
);

const viewer = defineConfig({
  entry: { viewer: "packages/report/src/browser/main.tsx" },
  tsconfig: "packages/report/src/browser/tsconfig.json",
  outDir: "dist/browser",
  outputOptions: { entryFileNames: "[name].js" },
  platform: "browser",
  format: "iife",
  target: "es2022",
  minify: true,
  deps: { onlyBundle: false },
  dts: false,
  plugins: [notices],
});

// One build for all entries, so that every subpath shares one copy of core.
const library = defineConfig({
  entry: Object.fromEntries([
    ["cli", "apps/cli/src/cli.ts"],
    ...readdirSync("apps/library/src").map((file) => [
      file === "detour.ts" ? "detour" : `exports/${basename(file, ".ts")}`,
      `apps/library/src/${file}`,
    ]),
    ...workers,
  ]),
  platform: "node",
  target: "node20.19",
  fixedExtension: false,
  dts: false,
  exports: false,
  // What the source imports from devDependencies is bundled. linkedom tries canvas, and does without.
  deps: { onlyBundle: false, neverBundle: ["canvas"] },
  plugins: [worldData(), notices],
});

// It is loaded late by code that cannot await, so it is a CommonJS file of its own.
const dateParser = defineConfig({
  entry: { "chrono-node": "node_modules/chrono-node/dist/esm/index.js" },
  platform: "node",
  target: "node20.19",
  format: "cjs",
  checks: { legacyCjs: false },
  deps: { onlyBundle: false },
  dts: false,
  plugins: [notices],
});

export default [library, dateParser, viewer];
