import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { freshFolder, ROOT } from "../tests/run-cli.ts";

it("names each import that goes the wrong way, and no other", () => {
  const root = freshFolder();
  const files = {
    "packages/core/src/up.ts": 'import "@detour/arena";',
    "packages/arena/src/fine.ts": 'import "@detour/core"; import "./other.ts"; import "zod";',
    "packages/arena/src/deep.ts": 'export * from "../../core/src/json.ts";',
    "packages/rollout/src/sideways.ts": 'await import("@detour/domains");',
    "apps/cli/src/redis.ts": 'import Redis from "ioredis";',
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const args = ["--import", "tsx", "scripts/check-imports.ts", root];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
  expect(status).toBe(1);
  expect(stderr.match(/\w+(?=\.ts: imports)/g)?.sort()).toEqual([
    "deep",
    "redis",
    "sideways",
    "up",
  ]);
});
