import { defineConfig } from "tsdown";

// The guard by itself, for `npm pack` in this folder. `detour/guard` comes from the root's build.
export default defineConfig({
  entry: { guard: "../../apps/library/src/guard.ts" },
  tsconfig: "../../tsconfig.base.json",
  fixedExtension: false,
  dts: true,
});
