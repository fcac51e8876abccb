// Installs the last commit as a user would, in an empty folder outside the checkout.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { ROOT } from "./run-cli.ts";

const TIMEOUT = 600_000;
// Without what `npm test` put there, so that nothing can be found in the checkout by accident.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config)|VITEST|NODE_(ENV|PATH))/.test(name),
  ),
);
env.PATH = env.PATH?.split(":")
  .filter((folder) => !folder.startsWith(ROOT))
  .join(":");

async function run(cwd: string, command: string, ...args: string[]) {
  return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1 << 26 })).stdout;
}

const SOURCES = {
  async "a tarball"(folder: string) {
    await run(ROOT, "npm", "pack", "--pack-destination", folder);
    return join(folder, readdirSync(folder)[0]);
  },
  async "a git URL"() {
    return `git+file://${ROOT}#${(await run(ROOT, "git", "rev-parse", "HEAD")).trim()}`;
  },
};

describe.each(Object.entries(SOURCES))(
  "installed from %s, detour",
  { timeout: TIMEOUT },
  (_, sourceIn) => {
    const folder = mkdtempSync(join(tmpdir(), "detour-install-"));
    const detour = async (line: string) =>
      JSON.parse(await run(folder, "node_modules/.bin/detour", ...line.split(" "), "--json"));
    afterAll(() => rmSync(folder, { recursive: true, force: true }));
    beforeAll(async () => {
      const source = await sourceIn(folder);
      writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
      await run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source);
    }, TIMEOUT);

    it("evaluates an agent on the suite", async () => {
      expect(await detour("eval --agent replanner --limit 8 --runs 1 --out eval")).toMatchObject({
        passed: 8,
      });
    });

    it("takes a short run through every stage", async () => {
      const { stages } = await detour("run node_modules/detour/configs/quick.yaml --out train");
      expect(stages.map(({ name }) => name)).toEqual(["base", "seed-sft", "sft-update", "rl"]);
      expect(existsSync(join(folder, "train/report.html"))).toBe(true);
    });

    it("loads a domain of the user's", async () => {
      cpSync(join(ROOT, "examples/lockers/domain.mjs"), join(folder, "domain.mjs"));
      const generate =
        "tasks generate --domain-module domain.mjs --count 2 --seed 1 --out tasks.jsonl";
      expect(await detour(generate)).toMatchObject({ byDomain: { lockers: 2 } });
    });

    it("has typed subpaths that share one core", async () => {
      const imports = readdirSync(join(ROOT, "packages")).map(
        (name) => `import * as ${name} from "detour/${name}";`,
      );
      const program = [
        ...imports,
        'import { defineDomain } from "detour";',
        "const hash: string = (await workflows.loadSuite()).hash;",
        "// @ts-expect-error: without types, this would pass.",
        "() => core.createRandom({});",
        "console.log(defineDomain === core.defineDomain, hash.length);",
      ];
      writeFileSync(join(folder, "program.ts"), program.join("\n"));
      const flags =
        "--strict --skipLibCheck --verbatimModuleSyntax --module nodenext --target es2023".split(
          " ",
        );
      await run(folder, join(ROOT, "node_modules/.bin/tsc"), ...flags, "program.ts");
      expect(await run(folder, "node", "program.js")).toBe("true 16\n");
    });
  },
);
