import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { freshFolder, ROOT } from "../tests/support/run-cli.ts";

function check(files: Record<string, string>) {
  const root = freshFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const args = ["--import", "tsx", "scripts/check-imports.ts", root];
  return spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
}

it("names each import that goes the wrong way, and no other", () => {
  const { status, stderr } = check({
    "packages/core/src/up.ts": 'import "@detour/evaluator";',
    "packages/evaluator/src/fine.ts": 'import "@detour/core"; import "./other.ts"; import "zod";',
    "packages/evaluator/src/deep.ts": 'export * from "../../core/src/json.ts";',
    "packages/rollout/src/sideways.ts": 'await import("@detour/domains");',
    "apps/cli/src/redis.ts": 'import Redis from "ioredis";',
  });
  expect(status).toBe(1);
  expect(stderr.match(/\w+(?=\.ts: imports)/g)?.sort()).toEqual([
    "deep",
    "redis",
    "sideways",
    "up",
  ]);
});

it("names a circle, even through types, .tsx and late imports, and takes no diamond for one", () => {
  const { status, stderr } = check({
    "packages/core/src/a.ts": 'import type { B } from "./page/b.tsx";',
    "packages/core/src/page/b.tsx": 'export * from "../c.ts";',
    "packages/core/src/c.ts": 'await import("./a.ts");',
    "apps/cli/src/top.ts": 'import "./side.ts"; import "./bottom.ts";',
    "apps/cli/src/side.ts": 'import "./bottom.ts";',
    "apps/cli/src/bottom.ts": "",
  });
  expect([status, stderr.replaceAll("packages/core/src/", "")]).toEqual([
    1,
    "A circle of imports: a.ts > page/b.tsx > c.ts > a.ts.\n",
  ]);
});
