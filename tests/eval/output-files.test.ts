import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startCli } from "../support/fleet.ts";
import { microTasks, workspace } from "../support/micro-suite.ts";
import { freshFolder, ROOT } from "../support/run-cli.ts";

const tasks = await microTasks(2);

test.each([
  "tasks generate --domain travel-micro-2 --count 2 --seed 1",
  "export run --format trl",
  "export run --format verl",
])("%s keeps what --out held, says so, and keeps no copy of the same", async (line) => {
  const { detour, json, path } = await workspace(tasks);
  if (line.startsWith("export"))
    await json("eval --suite tasks.jsonl --agent replanner --runs 1 --out run");
  writeFileSync(path("made.1.bak"), "older");
  writeFileSync(path("made"), "old");
  const warned = { code: 0, stderr: expect.stringContaining("now in made.2.bak") };
  expect(await detour(`${line} --out made`)).toMatchObject(warned);
  const quiet = { code: 0, stderr: expect.not.stringContaining(".bak") };
  expect(await detour(`${line} --out made`)).toMatchObject(quiet);

  const kept = readdirSync(path(".")).filter((name) => /\.(bak|partial)$/.test(name));
  expect(kept.sort().map((name) => readFileSync(path(name), "utf8"))).toEqual(["older", "old"]);
});

test.each(["SIGINT", "SIGKILL"] as const)("%s leaves the folder as it was", async (signal) => {
  const [cwd, module] = [freshFolder(), join(freshFolder(), "domain.mjs")];
  writeFileSync(
    module,
    `import { lockers } from ${JSON.stringify(join(ROOT, "examples/lockers/domain.mjs"))};
    const build = () => { console.error("building"); for (;;); };
    export default { ...lockers, scenarios: [{ ...lockers.scenarios[0], build }] };`,
  );
  writeFileSync(join(cwd, "made"), "old");
  const line = `tasks generate --domain-module ${module} --count 1 --seed 1 --out made`;
  const run = startCli(line, { cwd });
  await run.says("building");
  run.child.kill(signal);
  await run.ended;
  expect(readdirSync(cwd)).toEqual(["made"]);
  expect(readFileSync(join(cwd, "made"), "utf8")).toBe("old");
});
