// Stores a release's samples and its manual in tests/release/COMMIT.
// Usage: tsx scripts/hold-release.ts BUILT_CHECKOUT
import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { BIRTHPLACE, compress, MANUAL, SAMPLES, tarOf } from "../tests/release/archive.ts";
import { COMMANDS, makeSamples } from "../tests/release/make-samples.ts";
import { Project } from "../tests/release/project.ts";
import { ROOT } from "../tests/support/run-cli.ts";

const [given] = process.argv.slice(2);
if (!given) throw new Error("Usage: tsx scripts/hold-release.ts BUILT_CHECKOUT");
const checkout = realpathSync(given);
const commit = execFileSync("git", ["rev-parse", "--short=7", "HEAD"], { cwd: checkout });
const release = join(ROOT, "tests/release", commit.toString().trim());
mkdirSync(release, { recursive: true });

function store(name: string, tar: Buffer): void {
  const leak = [checkout, ROOT, `${homedir()}/`].find((place) => tar.includes(place));
  if (leak) throw new Error(`${name} would hold a path of this machine: ${leak}`);
  writeFileSync(join(release, name), compress(tar));
  console.log(`Wrote ${join(release, name)}`);
}

store(MANUAL, tarOf(checkout, ["README.md", "docs", "examples", "configs"]));
mkdirSync(BIRTHPLACE);
const project = await Project.open(BIRTHPLACE, checkout);
try {
  await makeSamples(project);
  store(SAMPLES, tarOf(BIRTHPLACE, ["."]));
  writeFileSync(join(release, "commands.json"), `${JSON.stringify(COMMANDS, null, 2)}\n`);
} finally {
  await project.close();
}
