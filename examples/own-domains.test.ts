import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { freshFolder, ROOT, runCli } from "../tests/support/run-cli.ts";

/** A copy of an example outside the repository, with `detour` and `zod` as its packages. */
function projectOf(example: string) {
  const cwd = freshFolder();
  cpSync(join(ROOT, "examples", example), cwd, { recursive: true });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/detour"));
  symlinkSync(join(ROOT, "node_modules/zod"), join(cwd, "node_modules/zod"));
  const detour = async (command: string) => {
    const args = [...command.split(" "), "--domain-module", "domain.mjs", "--json"];
    const { stdout, stderr, code } = await runCli(args, { cwd });
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  return { cwd, detour };
}

it("a new domain gives certified tasks, which doing nothing fails", async () => {
  const { detour } = projectOf("lockers");
  await detour("tasks generate --count 5 --seed 1 --out tasks.jsonl");
  expect(await detour("tasks verify tasks.jsonl")).toMatchObject({
    certified: 5,
    byLevel: { medium: 5 },
    byProof: { exhaustive: 5 },
  });
  expect(await detour("eval --suite tasks.jsonl --agent idle --out run")).toMatchObject({
    failed: 15,
  });
});

it("existing tools take a trigger, and episodes over their one store do not mix", async () => {
  const { cwd, detour } = projectOf("existing-tools");
  await detour("tasks generate --count 1 --seed 1 --out tasks.jsonl");
  expect(await detour("tasks verify tasks.jsonl")).toMatchObject({ certified: 1 });
  const agent = `export default { name: "mine", async run({ call }) {
    const { error } = await call("book_room", { room: "Birch", team: "design" });
    if (error) await call("book_room", { room: "Aspen", team: "design" });
    return "Booked.";
  } };`;
  writeFileSync(join(cwd, "agent.mjs"), agent);
  const result = await detour(
    "eval --suite tasks.jsonl --agent ./agent.mjs --runs 6 --concurrency 6 --out run",
  );
  expect(result).toMatchObject({ passed: 6 });
});
