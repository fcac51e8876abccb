// A real Gitea, from `init` on its own spec to a finding of `fuzz`. Gitea does not run as root.
// Usage: tsx scripts/bench/worlds/gitea.ts OUT. With no gitea on PATH, micromamba installs one in OUT.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { launch, reservePort } from "@detour/host";
import { parseDocument } from "yaml";

const CLI = fileURLToPath(new URL("../../../dist/cli.js", import.meta.url));
const out = resolve(process.argv[2] ?? "runs/gitea");
const PASSWORD = "made-up-for-1-benchmark";
const env = {
  ...process.env,
  PATH: [process.env.PATH, join(out, "conda", "bin")].join(delimiter),
  GITEA_LOGIN: `ann:${PASSWORD}`,
};
const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: out, env, encoding: "utf8", stdio: "pipe" });
const seconds: Record<string, number> = {};
function detour(step: string, ...args: string[]) {
  const start = performance.now();
  const json = JSON.parse(run(process.execPath, CLI, ...args, "--json"));
  seconds[step] = Math.round((performance.now() - start) / 100) / 10;
  return json;
}

const CONFIG = `[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[server]
HTTP_ADDR = 127.0.0.1
DISABLE_SSH = true
OFFLINE_MODE = true
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`;

/** What a user adds to the draft. */
const OWN_PART = `copy: seed
state:
  issue: { tool: issueGetIssue, args: { owner: ann, repo: app, index: 1 } }
cases:
  - id: checklist
    query: Add "Update the docs" to the checklist of issue 1 in ann/app.
    setup:
      - { tool: createCurrentUserRepo, args: { body: { name: app } } }
      - { tool: issueCreateIssue, args: { owner: ann, repo: app, body: { title: Release, body: "- Tag it" } } }
    expect: ["state.issue.body.contains('Update the docs')"]
`;

/** It reads the issue, then its comments, and writes back the text that it read first. */
const AGENT = `const issue = { owner: "ann", repo: "app", index: 1 };
export default {
  async run(desk) {
    for (let tries = 0; tries < 3; tries++) {
      const { result } = await desk.call("issueGetIssue", issue);
      await desk.call("issueGetComments", issue);
      const body = { body: result.body + "\\n- Update the docs" };
      if (!(await desk.call("issueEditIssue", { ...issue, body })).error) return "Added.";
    }
  },
};
`;

mkdirSync(join(out, "seed/custom/conf"), { recursive: true });
if (spawnSync("gitea", ["--version"], { env }).error)
  run("micromamba", "create", "-y", "-p", join(out, "conda"), "-c", "conda-forge", "gitea");
writeFileSync(join(out, "seed/custom/conf/app.ini"), CONFIG);
const gitea = (line: string) => run("gitea", "--work-path", join(out, "seed"), ...line.split(" "));
gitea("migrate");
gitea(
  `admin user create --admin --username ann --password ${PASSWORD} --email ann@example.com --must-change-password=false`,
);

// Gitea serves its own spec. It writes its port into its config, so this one runs on a copy.
cpSync(join(out, "seed"), join(out, "first"), { recursive: true });
const { port, release } = await reservePort();
const first = launch(["gitea", "web", "--work-path", join(out, "first"), "--port", `${port}`], {
  env,
});
first.stdout.resume();
const spec = `http://127.0.0.1:${port}/swagger.v1.json`;
try {
  for (let tries = 0; tries < 600 && !(await fetch(spec).catch(() => false)); tries++)
    await setTimeout(100);
  const start = `GITEA_WORK_DIR=\${scratch} gitea web --port \${port}`;
  const tools = "issueGetIssue,issueGetComments,issueEditIssue";
  const flags = ["--start", start, "--token-env", "GITEA_LOGIN", "--tools", tools];
  detour("init", "init", "--openapi", spec, ...flags);
} finally {
  await first.stop().then(release);
}

const draft = parseDocument(readFileSync(join(out, "world.yaml"), "utf8"));
for (const key of ["state", "cases"]) draft.delete(key);
const world = draft.toString({ lineWidth: 0 }) + OWN_PART;
writeFileSync(join(out, "world.yaml"), world);
writeFileSync(join(out, "hasty.mjs"), AGENT);

const own = ["--world", "world.yaml", "--agent", "./hasty.mjs"];
const { passAt1 } = detour("eval", "eval", ...own, "--runs", "1", "--out", "eval");
const { findings, untried } = detour(
  "fuzz",
  "fuzz",
  "eval",
  ...own,
  "--threads",
  "1",
  "--out",
  "fuzz",
);
const lines = world.split("\n").filter((line) => !/^\s*(?:#|$)/.test(line)).length;
const version = run("gitea", "--version").trim();
console.log(
  world,
  JSON.stringify({ version, lines, seconds, passAt1, findings, untried }, null, 2),
);
