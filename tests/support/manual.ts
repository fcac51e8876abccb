// Runs the manual's commands as a user would type them.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "vitest";
import { CLI, freshFolder, ROOT, runProgram } from "./run-cli.ts";

export const read = (path: string) => readFileSync(resolve(ROOT, path), "utf8");
const blocksIn = (language: string, text: string) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(
    ([, code]) => code,
  );
export const blocksOf = (language: string, page: string) => blocksIn(language, read(page));

/** One tutorial of a page, after the steps that all share. In release 0892393, a page is one tutorial. */
export function tutorialOf(page: string, number = 1) {
  const [shared, ...tutorials] = read(page).split(/^## Tutorial /m);
  expect(number).toBeLessThanOrEqual(Math.max(tutorials.length, 1));
  return shared + (tutorials[number - 1] ?? "");
}

/** A folder that is both a checkout and a project with Detour installed. */
export function project() {
  const cwd = freshFolder();
  mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
  mkdirSync(join(cwd, "scripts"));
  symlinkSync(ROOT, join(cwd, "node_modules/detour"));
  for (const path of ["datasets", "node_modules/@modelcontextprotocol"])
    symlinkSync(join(ROOT, path), join(cwd, path));
  for (const path of ["node_modules/.bin/detour", "scripts/detour"])
    writeFileSync(join(cwd, path), `#!/bin/sh\nexec node ${CLI} "$@"\n`, { mode: 0o755 });
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  async function shell(script: string, env = {}) {
    const { code, stdout, stderr } = await runProgram("sh", ["-ec", script], { cwd, env });
    return { code, output: stdout + stderr };
  }
  return { cwd, shell };
}

/**
 * Runs a tutorial in one shell, and holds it to the exit codes and the output that it shows. Packages
 * are linked and not installed, and the viewer, which never ends, is left to the README's test.
 */
export async function followTutorial(
  tutorial: string,
  adapt = (script: string) => script,
  checksWords = true,
) {
  const { cwd, shell } = project();
  const script = blocksIn("sh", tutorial)
    .join("")
    .replace(/^(npm install|detour view) .*/gm, "")
    .replace(/^(.*) # exits with 3$/gm, "code=0; $1 || code=$$?; test $$code = 3");
  const { code, output } = await shell(adapt(script));
  expect(code, output).toBe(0);
  const shown = blocksIn("text", tutorial).flatMap((block) => block.split(/[…\n]/));
  for (const part of checksWords ? shown : []) expect(output).toContain(part.trim());
  return { cwd, output };
}
