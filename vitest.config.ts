import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@?detour\/(\w+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^detour$/, replacement: `${packages}/workflows/src/detour.ts` },
    ],
  },
  test: {
    include: ["{packages,apps,examples,scripts,tests}/**/*.test.ts"],
    // A guard against hangs, not a speed target: those are in scripts/bench.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
