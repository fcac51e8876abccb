import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { CLI, freshFolder, ROOT, runCli } from "../support/run-cli.ts";
import { hasty, run, shop } from "../support/shop-world.ts";

const MEMORY = join(ROOT, "node_modules/@modelcontextprotocol/server-memory/dist/index.js");
const REFUSED = /was started with other settings \(world /;
const anyCase = {
  reads: [],
  hidden: [],
  state: {},
  cases: [{ id: "a", query: "a", expect: ["true"] }],
};

test("a run resumes until a module that its Python server imports is edited", async () => {
  const options = shop();
  await run(options, hasty);
  writeFileSync(join(options.folder, "notes.md"), "Not code.");
  expect(await run(options, hasty)).toMatchObject({ passed: 1 });
  appendFileSync(join(options.folder, "shop.py"), "Shop.limit = 1\n");
  await expect(run(options, hasty)).rejects.toThrow(REFUSED);
});

test.each([
  ["a module that a script imports", { command: "node", args: ["server.mjs"] }, "lib/part.mjs"],
  ["what a wrapper starts", { command: "sh", args: ["start.sh"] }, "lib/part.mjs"],
  ["the folder that it copies", { command: "node", args: ["server.mjs"] }, "seed/data.txt"],
])("a run is refused after an edit of %s", async (_, mcp, edited) => {
  const options = shop({ ...anyCase, python: undefined, mcp, copy: "seed" });
  const path = (name) => join(options.folder, name);
  for (const name of ["lib", "seed"]) mkdirSync(path(name));
  writeFileSync(path("server.mjs"), 'import "./lib/part.mjs";');
  writeFileSync(path("lib/part.mjs"), `import "${MEMORY}";`);
  writeFileSync(path("start.sh"), "exec node server.mjs");
  writeFileSync(path("seed/data.txt"), "1");
  for (const _ of [1, 2]) expect(await run(options, "idle")).toMatchObject({ passed: 1 });
  appendFileSync(path(edited), "\n// edited");
  await expect(run(options, "idle")).rejects.toThrow(REFUSED);
});

test("a run is refused after an edit of a module that a Python agent imports", async () => {
  const [options, folder] = [shop(), freshFolder()];
  writeFileSync(join(folder, "agent.py"), "import words\n");
  writeFileSync(join(folder, "words.py"), "print('Hello.')\n");
  const line = ["eval", "--world", options.world, "--runs", "1", "--out", "run"];
  const go = () => runCli([...line, "--agent-command", "python3 agent.py"], { cwd: folder });
  expect([(await go()).code, (await go()).code]).toEqual([0, 0]);
  writeFileSync(join(folder, "words.py"), "print('Goodbye.')\n");
  expect(await go()).toMatchObject({ code: 2, stderr: expect.stringContaining("agent.source") });
});

test("a resume clears the scratch folders of a killed run, and not those of a live one", async () => {
  const { world, out, folder } = shop();
  const env = { TMPDIR: freshFolder() };
  const agent = `import { existsSync, writeFileSync } from "node:fs";
    export default async () => {
      if (!process.env.WAIT) return "Hello.";
      writeFileSync("waiting", "");
      return new Promise(() => {});
    };`;
  writeFileSync(join(folder, "agent.mjs"), agent);
  const line = `eval --world ${world} --agent ./agent.mjs --runs 1 --out`.split(" ");
  const child = spawn(process.execPath, [CLI, ...line, out], {
    cwd: folder,
    env: { ...process.env, ...env, WAIT: "1" },
  });
  await vi.waitFor(() => expect(readdirSync(folder)).toContain("waiting"), 120_000);
  await runCli([...line, "other"], { cwd: folder, env });
  expect(readdirSync(env.TMPDIR)).toHaveLength(1);
  child.kill("SIGKILL");
  await once(child, "exit");
  expect((await runCli([...line, out], { cwd: folder, env })).code).toBe(0);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});
