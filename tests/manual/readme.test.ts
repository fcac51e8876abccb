// Runs the commands and the code of the manual, and of the Actions example.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { blocksOf, followTutorial, project, read, tutorialOf } from "../support/manual.ts";
import { completion, modelServer } from "../support/model-server.ts";
import { ROOT } from "../support/run-cli.ts";

/** `npm start` is in install.test.ts as a smoke run, and whole in tests/training/full-loop.test.ts. */
const RUN_ELSEWHERE = /^npm (start|test)\b/;
const smaller = (line: string) =>
  line.replace(/ --limit \d+/, "").replace(/detour eval /, "detour eval --limit 8 --runs 1 ");

it("runs every command of the README", async () => {
  const { cwd, shell } = project();
  const lines = blocksOf("sh", "README.md")
    .flatMap((block) => block.trim().split("\n"))
    .filter((line) => !RUN_ELSEWHERE.test(line));
  expect(lines.length).toBeGreaterThan(3);
  for (const line of lines) {
    if (line.includes("detour view")) {
      const viewer = spawn("sh", ["-c", `exec ${line}`], { cwd });
      onTestFinished(() => void viewer.kill());
      const [said] = await once(createInterface(viewer.stdout), "line");
      const listed = await fetch(`${/http\S+/.exec(said)?.[0]}runs`, {
        method: "POST",
        body: "{}",
      });
      expect((await listed.json()).length).toBeGreaterThan(1);
    } else {
      const { code, output } = await shell(smaller(line));
      expect(code, `${line}\n${output}`).toBe(line.includes("exits with 3") ? 3 : 0);
    }
  }
});

it("runs the library's first program", async () => {
  const { cwd, shell } = project();
  writeFileSync(join(cwd, "sample.js"), blocksOf("js", "docs/library.md")[0]);
  expect(await shell("node sample.js")).toEqual({ code: 0, output: "2 1\n" });
});

it("shows the whole of the example domain", () => {
  const parts = blocksOf("js", "docs/writing-a-domain.md").slice(0, 3);
  expect(parts.join("\n")).toBe(read("examples/lockers/domain.mjs").replace(/^\/\/.*\n/, ""));
});

it("runs the steps of the Actions example", async () => {
  const { cwd, shell } = project();
  const { baseUrl } = await modelServer(() => completion({ content: "Done." }));
  const server = `node ${ROOT}node_modules/@modelcontextprotocol/server-memory/dist/index.js`;
  await shell(`scripts/detour init --mcp 'MEMORY_FILE_PATH=\${scratch}/memory.jsonl ${server}'`);
  const env = {
    GITHUB_STEP_SUMMARY: join(cwd, "summary.md"),
    AGENT_MODEL: "any",
    OPENAI_BASE_URL: baseUrl,
  };
  const { steps } = parse(read("examples/ci/github-actions.yml")).jobs.evaluate;
  for (const { run } of steps.filter(({ run }) => run && run !== "npm ci")) {
    const { code, output } = await shell(smaller(run), env);
    expect(code, `${run}\n${output}`).toBe(0);
  }
  expect(readFileSync(env.GITHUB_STEP_SUMMARY, "utf8")).toMatch(/pass@1.*head - base/s);
});

it("follows the first tutorial, from a world to a finding and its fix", async () => {
  const { cwd, output } = await followTutorial(tutorialOf("docs/tutorial.md", 1));
  const [race] = blocksOf("text", "README.md");
  const unwrapped = (text: string) => text.replace(/\s+/g, " ");
  expect(unwrapped(output)).toContain(unwrapped(race.split("…")[0]));
  expect(output).not.toContain("undefined");
  const summary = JSON.parse(readFileSync(join(cwd, "runs/careful/summary.json"), "utf8"));
  expect(summary).toMatchObject({ tasks: 2, passAt1: 1 });
});

it("follows the second tutorial, with a model that only says it is done", async () => {
  const { baseUrl } = await modelServer(({ body }) =>
    completion(
      body.tools?.length === 1
        ? { tool_calls: [{ function: { name: "read_clock" } }] }
        : { content: "Done." },
    ),
  );
  const { output } = await followTutorial(tutorialOf("docs/tutorial.md", 2), (script) =>
    script.replace("http://localhost:8000/v1", baseUrl),
  );
  expect(output).toMatch(/^stale +0\.00 .* 50\.00 /m);
  expect(output).toMatch(/Qwen3-4B on arena-3 v1, blindfolded.*head - base: 0\.0 points/s);
});

it("has no link in the manual that leads nowhere", () => {
  const pages = readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`);
  const anchorsOf = (path: string) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const others = ["tests/release/README.md", "scripts/bench/incidents/README.md"];
  const broken = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md", ...pages, ...others].flatMap(
    (page) =>
      [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(
        ([link, file, anchor]) => {
          const path = file ? join(dirname(page), file) : page;
          return existsSync(join(ROOT, path)) && (!anchor || anchorsOf(path).includes(anchor))
            ? []
            : `${page}: ${link}`;
        },
      ),
  );
  expect(broken).toEqual([]);
  expect(pages.filter((page) => !read("README.md").includes(page))).toEqual([]);
});
