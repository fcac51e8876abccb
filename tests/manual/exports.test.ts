import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/run-cli.ts";

const SUBPATHS = readdirSync(join(ROOT, "dist/exports")).flatMap(
  (file) => file.match(/^\w+(?=\.js$)/) ?? [],
);

// After adding or removing an export on purpose, run `vitest -u` on this file.
it("exports what it is meant to", async () => {
  const lines = [];
  for (const subpath of ["", ...SUBPATHS.sort()]) {
    const exported = await import(
      join(ROOT, "dist", subpath ? `exports/${subpath}.js` : "detour.js")
    );
    lines.push(
      ...Object.keys(exported)
        .sort()
        .map((name) => `${join("detour", subpath)} ${name}\n`),
    );
  }
  await expect(lines.join("")).toMatchFileSnapshot("exports.txt");
});

const LOG_IMPORTS = `import { writeSync } from "node:fs";
export const resolve = (name, context, next) => (writeSync(1, name + "\\n"), next(name, context));`;

it("starts nothing on import, and loads no Redis, embedding or sandbox runtime", () => {
  const imports = SUBPATHS.map((name) => `await import("detour/${name}");`);
  const program = `
    import { createHook } from "node:async_hooks";
    import { register } from "node:module";
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(LOG_IMPORTS)}`)});
    const started = [];
    createHook({ init: (_, type) => /TCP|PROCESS|WORKER|Timeout/.test(type) && started.push(type) }).enable();
    await import("detour");
    ${imports.join("\n")}
    console.log("started:", started.length);`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", program], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect(output).toMatch(/^zod$/m);
  expect(output).not.toMatch(/^(ioredis|bullmq|@huggingface|onnxruntime|quickjs|@jitl)/m);
  expect(output).toContain("started: 0");
});
