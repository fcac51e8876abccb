// Installs the last commit as a user would, in an empty folder outside the checkout.
import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { openToolbox } from "detour/tools";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openPage, startViewer } from "../support/browser.ts";
import { fewQueries } from "../support/curation-run.ts";
import { startCli } from "../support/fleet.ts";
import { redisServer } from "../support/redis-server.ts";
import { freshFolder, ROOT } from "../support/run-cli.ts";
import { NOW, TEN_CALLS } from "../support/tool-calls.ts";

const TIMEOUT = 900_000;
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
    // Packing builds anew, which must not happen under the other tests' feet.
    const checkout = join(folder, "checkout");
    await run(folder, "git", "clone", "--quiet", ROOT, checkout);
    await run(checkout, "scripts/setup");
    await run(checkout, "npm", "pack", "--pack-destination", folder);
    rmSync(checkout, { recursive: true });
    return join(folder, readdirSync(folder)[0]);
  },
  async "a git URL"() {
    return `git+file://${ROOT}#${(await run(ROOT, "git", "rev-parse", "HEAD")).trim()}`;
  },
};

describe.each(Object.entries(SOURCES))(
  "installed from %s, detour",
  { timeout: TIMEOUT },
  (name, sourceIn) => {
    // Both hold the same build, so the slower checks of its parts are made on one.
    const once = it.runIf(name === "a tarball");
    const folder = mkdtempSync(join(tmpdir(), "detour-install-"));
    const cli = join(folder, "node_modules/detour/dist/cli.js");
    const detour = async (line: string) =>
      JSON.parse(await run(folder, "node_modules/.bin/detour", ...line.split(" "), "--json"));
    afterAll(() => rmSync(folder, { recursive: true, force: true }));
    beforeAll(async () => {
      const source = await sourceIn(folder);
      writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
      await run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source);
    }, TIMEOUT);

    once("takes less than 120 MB", async () => {
      expect(Number.parseInt(await run(folder, "du", "-sm", "node_modules"), 10)).toBeLessThan(120);
    });

    it("has the licences of what it bundles", () => {
      const path = join(folder, "node_modules/detour/dist/THIRD-PARTY-NOTICES.txt");
      const notices = readFileSync(path, "utf8");
      // One from the data, and one from each of the three builds.
      for (const name of ["GeoNames", "@observablehq/plot", "chrono-node", "preact"])
        expect(notices).toContain(name);
    });

    it("answers from its own data as the source does from the whole packages", async () => {
      const program = `
        import { openToolbox } from "detour/tools";
        const toolbox = await openToolbox({}, {});
        const results = [];
        for (const [tool, args] of ${JSON.stringify(Object.entries(TEN_CALLS))})
          results.push(await toolbox.call(tool, args, { time: "${NOW}" }));
        console.log(JSON.stringify(results));`;
      writeFileSync(join(folder, "tools.js"), program);
      const toolbox = await openToolbox({}, {});
      const results = [];
      for (const [tool, args] of Object.entries(TEN_CALLS))
        results.push(await toolbox.call(tool, args, { time: NOW }));
      expect(results.filter(({ ok }) => !ok)).toEqual([]);
      expect(await run(folder, "node", "tools.js")).toBe(`${JSON.stringify(results)}\n`);
    });

    once("evaluates an agent on the suite", async () => {
      expect(await detour("eval --agent replanner --limit 8 --runs 1 --out eval")).toMatchObject({
        passed: 8,
      });
    });

    it("takes a short run through every stage", async () => {
      const config =
        name === "a tarball"
          ? ""
          : ` node_modules/detour/configs/quick.yaml --queries ${fewQueries()}`;
      const { stages } = await detour(`run${config} --smoke --out train`);
      expect(stages.map(({ name }) => name)).toEqual(["base", "seed-sft", "sft-update", "rl"]);
      expect(existsSync(join(folder, "train/report.html"))).toBe(true);
    });

    it("finds a blind spot", async () => {
      await detour(
        "eval --suite arena --agent stale --static --domain travel --limit 2 --runs 1 --out hasty",
      );
      expect(await detour("fuzz hasty --out found")).toMatchObject({ episodesWithBlindSpots: 2 });
    });

    it("guards an agent's tools", async () => {
      const program = `
        import { guard } from "detour/guard";
        const room = { id: "R1", open: true };
        const own = { look: () => room, book: () => "booked" };
        const { tools } = guard(own, { reads: ["look"] });
        await tools.look({});
        await tools.book({ room: "R1" });
        room.open = false;
        console.log(await tools.book({ room: "R1" }));`;
      writeFileSync(join(folder, "guarded.js"), program);
      expect(await run(folder, "node", "guarded.js")).toContain(
        "open of R1 was true and is now false",
      );
      const line = "eval --suite arena-2 --agent trusting --guard --limit 4 --runs 1 --out guarded";
      expect((await detour(line)).guard.held.count).toBeGreaterThan(0);
    });

    it("has its manual, and loads a domain of the user's", async () => {
      expect(readdirSync(join(folder, "node_modules/detour/docs"))).toContain("tutorial.md");
      cpSync(
        join(folder, "node_modules/detour/examples/lockers/domain.mjs"),
        join(folder, "domain.mjs"),
      );
      const generate =
        "tasks generate --domain-module domain.mjs --count 2 --seed 1 --out tasks.jsonl";
      expect(await detour(generate)).toMatchObject({ byDomain: { lockers: 2 } });
    });

    once("serves the viewer, and writes a report that opens an episode", async () => {
      await detour("eval --suite arena --agent stale --limit 2 --runs 1 --out shown");
      const report = pathToFileURL(join(folder, "shown/report.html")).href;
      for (const url of [await startViewer(join(folder, "shown"), cli), report]) {
        const page = await openPage(`${url}#tab=episodes`);
        await page.locator("tbody a").first().click();
        await page.getByText("The world changed").first().waitFor();
      }
    });

    once("runs episodes on a worker", async () => {
      const { url } = await redisServer();
      startCli(`worker --redis ${url}`, { cli });
      const line = `eval --agent replanner --limit 4 --runs 1 --redis ${url} --out fleet`;
      expect(await detour(line)).toMatchObject({ passed: 4 });
    });

    once("curates on threads", async () => {
      const program = `
        import { curate } from "detour/curation";
        let threads = 0;
        process.on("worker", () => (threads += 1));
        const files = ["node_modules/detour/datasets/sample-queries.jsonl"];
        const { kept } = await curate({ files, out: "pool", size: 20, threads: 2, partRows: 100 });
        console.log(kept, threads > 0);`;
      writeFileSync(join(folder, "curate.js"), program);
      expect(await run(folder, "node", "curate.js")).toBe("20 true\n");
    });

    it("writes a starter, whose schema is where it says", async () => {
      await detour("init");
      const [, schema] = /\$schema=(.*)/.exec(readFileSync(join(folder, "detour.yaml"), "utf8"));
      expect([schema, existsSync(join(folder, schema))]).toEqual([
        "node_modules/detour/configs/schemas/training.json",
        true,
      ]);
    });

    it("has typed subpaths that share one core", async () => {
      const imports = readdirSync(join(ROOT, "apps/library/src"))
        .map((file) => file.replace(".ts", ""))
        .filter((name) => name !== "detour")
        .map((name) => `import * as ${name} from "detour/${name}";`);
      const program = [
        ...imports,
        'import { defineDomain } from "detour";',
        'import type { Blueprint, Call, Checklist, Cue, Effect, Trigger } from "detour";',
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

it("packs the guard by itself, typed and with no dependency", { timeout: TIMEOUT }, async () => {
  const folder = freshFolder();
  await run(ROOT, "npm", "pack", "./packages/guard", "--pack-destination", folder);
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  await run(folder, "npm", "install", "--offline", "--no-audit", `./detour-guard-${version}.tgz`);
  const installed = join(folder, "node_modules/detour-guard");
  expect(readdirSync(join(installed, "..")).filter((name) => !name.startsWith("."))).toEqual([
    "detour-guard",
  ]);
  expect(readdirSync(installed)).toContain("README.md");
  expect(readFileSync(join(installed, "LICENSE"))).toEqual(readFileSync(join(ROOT, "LICENSE")));

  const program = `
    import { guard } from "detour-guard";
    const room = { id: "R1", open: true };
    const own = { look: (_: object) => room, book: (_: object) => "booked" };
    const { tools } = guard(own, { reads: ["look"] });
    // @ts-expect-error: without types, this would pass.
    () => tools.cancel;
    await tools.look({});
    room.open = false;
    console.log(await tools.book({ room: "R1" }));`;
  writeFileSync(join(folder, "program.ts"), program);
  const flags = "--strict --module nodenext --target es2023".split(" ");
  await run(folder, join(ROOT, "node_modules/.bin/tsc"), ...flags, "program.ts");
  expect(await run(folder, "node", "program.js")).toContain("open of R1 was true and is now false");
});
