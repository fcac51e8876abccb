// What the last release's manual showed still runs, unless the changelog has a step for it.
import { cpSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { blocksOf, followTutorial, project, read, tutorialOf } from "../support/manual.ts";
import { ROOT, runCli } from "../support/run-cli.ts";
import { MANUAL, unpack } from "./archive.ts";

const LAST_RELEASE = "0892393";

const manual = unpack(join(ROOT, "tests/release", LAST_RELEASE, MANUAL));
afterAll(() => rmSync(manual, { recursive: true }));
const files = readdirSync(manual, { recursive: true, encoding: "utf8" })
  .filter((name) => /\.(md|ts|mjs)$/.test(name))
  .map((name) => join(manual, name));
const pages = files.filter((name) => name.endsWith(".md"));
const isAnnounced = (name: string) => read("CHANGELOG.md").includes(`\`${name}\``);

test("every command that it showed takes the flags that it showed", async () => {
  const shown = new Map<string, Set<string>>();
  for (const block of pages.flatMap((page) => blocksOf("sh", page))) {
    for (const [line, command] of block
      .replaceAll("\\\n", " ")
      .matchAll(/\bdetour ((?:tasks|play) \w+|[a-z]+)[^#\n]*/g)) {
      const flags = line.replace(/"[^"]*"|'[^']*'/g, "").match(/(?<= )--[\w-]+/g) ?? [];
      shown.set(command, new Set([...(shown.get(command) ?? []), ...flags]));
    }
  }
  expect(shown.size).toBeGreaterThan(20);
  for (const [command, flags] of shown) {
    const { stdout } = await runCli([...command.split(" "), "--help"]);
    expect(stdout).toContain(`Usage: detour ${command}`);
    const known = new Set(stdout.match(/--[\w-]+/g));
    expect([...flags].filter((flag) => !known.has(flag) && !isAnnounced(flag))).toEqual([]);
  }
});

test("every name that it imported or listed is exported", async () => {
  const named: [string, string][] = [];
  for (const text of files.map(read)) {
    for (const [, list, from] of text.matchAll(/import \{([^}]+)\} from "(detour[\w/]*)"/g)) {
      const names = list.split(",").map((name) => name.trim());
      named.push(...names.filter((name) => /^\w+$/.test(name)).map((name) => [from, name]));
    }
  }
  const table = read(join(manual, "docs/library.md")).matchAll(/^\| `(detour[\w/]*)` +\|(.*)/gm);
  for (const [, from, cell] of table) {
    // A name with a capital may be a type, which only the compiler sees.
    named.push(...[...cell.matchAll(/`([a-z]\w+)`/g)].map(([, name]) => [from, name]));
  }
  expect(named.length).toBeGreaterThan(50);
  const missing = [];
  for (const [from, name] of named) {
    if (!(name in (await import(from))) && !isAnnounced(name)) missing.push(`${from} ${name}`);
  }
  expect(missing).toEqual([]);
});

test("its first tutorial runs, to the same exit codes", () =>
  followTutorial(tutorialOf(join(manual, "docs/tutorial.md")), undefined, false));

test("its programs and examples run", async () => {
  const { cwd, shell } = project();
  cpSync(join(manual, "examples"), cwd, { recursive: true });
  symlinkSync(join(ROOT, "node_modules/zod"), join(cwd, "node_modules/zod"));
  writeFileSync(join(cwd, "first.js"), blocksOf("js", join(manual, "docs/library.md"))[0]);
  const { code, output } = await shell(`
    node first.js
    for example in lockers existing-tools; do
      own="--domain-module $example/domain.mjs"
      scripts/detour tasks generate $own --count 1 --seed 1 --out $example.jsonl
      scripts/detour eval $own --suite $example.jsonl --agent idle --runs 1 --out runs/$example
    done
    # The changelog has the step for a query with no computed answer.
    grep -v Thanks query-tasks/tasks.jsonl > queries.jsonl
    scripts/detour eval --suite queries.jsonl --agent ./query-tasks/agent.mjs --runs 1 --out runs/queries
    scripts/detour eval --world worlds/shop.yaml --agent idle --runs 1 --out runs/shop
    scripts/detour run query-tasks/train.yaml --dry-run`);
  expect(code, output).toBe(0);
});
