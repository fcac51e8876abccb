import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL(".", import.meta.url));

/** These take minutes each, so `scripts/test` runs them in turn, beside the others. */
const SLOW = ["tests/training/full-loop.test.ts", "tests/manual/install.test.ts"];

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@detour\/(\w+)$/, replacement: `${root}packages/$1/src/index.ts` },
      { find: /^detour\/(\w+)$/, replacement: `${root}apps/library/src/$1.ts` },
      { find: /^detour$/, replacement: `${root}apps/library/src/detour.ts` },
    ],
  },
  test: {
    // A guard against hangs, not a speed target: those are in scripts/bench.
    testTimeout: 400_000,
    hookTimeout: 400_000,
    // The default leaves one core idle, which on two cores is half of them.
    maxWorkers: "100%",
    // To load the packages anew for each file costs seconds a file.
    isolate: false,
    setupFiles: ["tests/support/between-files.ts"],
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
    projects: [
      {
        extends: true,
        test: {
          name: "quick",
          include: ["{packages,apps,examples,scripts,tests}/**/*.test.ts"],
          exclude: [...SLOW, "**/node_modules/**"],
        },
      },
      { extends: true, test: { name: "slow", include: SLOW, fileParallelism: false } },
    ],
  },
});
