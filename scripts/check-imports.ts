// Holds the direction of imports between packages, and refuses circles of files.
// Usage: tsx scripts/check-imports.ts [ROOT]
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import ts from "typescript";

/** A package imports only from the groups above its own. */
const GROUPS = [
  ["core", "guard"],
  ["queue", "models"],
  ["host"],
  ["tools"],
  ["evaluator"],
  ["injector"],
  ["domains", "rollout", "environments"],
  ["curation", "synthesis"],
  ["cascade"],
  ["report"],
  ["workflows"],
  ["cli", "library"],
];

/** Libraries that one package keeps to itself. */
const OWNERS: Record<string, string> = {
  bullmq: "queue",
  ioredis: "queue",
  openai: "models",
};

const groupOf = (name: string) => GROUPS.findIndex((group) => group.includes(name));

function faultOf(name: string, folder: string, file: string, target: string): string | undefined {
  if (target.startsWith(".")) {
    const leaves = relative(folder, join(dirname(file), target)).startsWith("..");
    return leaves && !target.endsWith("/package.json")
      ? "go through the package's index"
      : undefined;
  }
  const [scope = "", other = "", deeper] = target.split("/");
  if (scope === "detour") return "source imports @detour/<package>, not the built package";
  if (scope !== "@detour") {
    const owner = OWNERS[scope] ?? name;
    return owner === name ? undefined : `only ${owner} may use ${scope}`;
  }
  if (deeper) return "go through the package's index";
  if (other === "domains" && groupOf(name) < groupOf("workflows"))
    return "only workflows may know a domain";
  return groupOf(other) >= 0 && groupOf(other) < groupOf(name)
    ? undefined
    : `${other} is not above ${name}`;
}

const root = process.argv[2] ?? ".";
const folders = [
  ...readdirSync(join(root, "packages")).map((name) => join("packages", name)),
  ...["apps/cli", "apps/library"].filter((folder) => existsSync(join(root, folder))),
];
/** Each file's relative imports. Between packages, the direction rules out circles already. */
const imports = new Map<string, string[]>();

function report(fault: string): void {
  console.error(fault);
  process.exitCode = 1;
}

for (const folder of folders) {
  const name = folder.split("/").at(-1) ?? "";
  const sources = readdirSync(join(root, folder, "src"), { recursive: true, encoding: "utf8" })
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
    .map((file) => join(folder, "src", file));
  for (const file of sources) {
    const { importedFiles } = ts.preProcessFile(readFileSync(join(root, file), "utf8"));
    const targets = [...new Set(importedFiles.map(({ fileName }) => fileName))];
    for (const target of targets) {
      const fault = faultOf(name, folder, file, target);
      if (fault) report(`${file}: imports ${target}; ${fault}.`);
    }
    const near = targets.filter((target) => target.startsWith("."));
    imports.set(
      file,
      near.map((target) => join(dirname(file), target)),
    );
  }
}

/** Goes depth first, and strikes off each file once all below it has been seen. */
function findCircles(file: string, trail: string[]): void {
  for (const target of imports.get(file) ?? []) {
    const path = [...trail, file];
    const start = path.indexOf(target);
    if (start < 0) findCircles(target, path);
    else report(`A circle of imports: ${[...path.slice(start), target].join(" > ")}.`);
  }
  imports.delete(file);
}

for (const file of imports.keys()) findCircles(file, []);
