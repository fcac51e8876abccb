import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "./run-cli.ts";

// A released export is kept for good. After adding one on purpose, run `vitest -u` on this file.
it("exports what it is meant to", async () => {
  const lines = [];
  for (const subpath of ["", ...readdirSync(join(ROOT, "packages")).sort()]) {
    const exported = await import(
      join(ROOT, "dist", subpath ? `exports/${subpath}.js` : "detour.js")
    );
    lines.push(
      ...Object.keys(exported)
        .sort()
        .map((name) => `${join("detour", subpath)} ${name}\n`),
    );
  }
  await expect(lines.join("")).toMatchFileSnapshot("exports.txt");
});
