import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { acceptParts } from "@detour/curation";
import { expect, it } from "vitest";
import { curated, fileWith, rowsIn, SAMPLE, staticModel } from "../support/curation-run.ts";
import { startCli } from "../support/fleet.ts";
import { redisServer, watchTraffic } from "../support/redis-server.ts";
import { freshFolder } from "../support/run-cli.ts";

it("gives the same files on workers, though one dies, and sends no query through Redis", async () => {
  const { url, client } = await redisServer();
  const traffic = await watchTraffic(client);
  const texts = rowsIn(SAMPLE)
    .slice(0, 400)
    .map(({ text }) => text);
  const file = fileWith("a.txt", texts);
  const [model, tests] = [await staticModel(), fileWith("tests.txt", texts.slice(0, 20))];
  const config = fileWith("config.yaml", ["partRows: 100"]);
  const cwd = freshFolder();
  const flags = `--config ${config} --encoder ${model} --exclude ${tests} --redis ${url}`;
  const run = startCli(`curate ${file} --size 100 ${flags} --out far`, { cwd });
  const line = `worker --redis ${url} --threads 1 --lock-seconds 2`;
  const doomed = startCli(line);
  await run.says("lexical (shard): kept");
  doomed.child.kill("SIGKILL");
  startCli(line);
  expect(await run.ended).toMatchObject({ code: 0 });

  const near = await curated(file, {
    partRows: 100,
    threads: 1,
    encoder: { model },
    exclude: [tests],
  });
  expect(near.summary.dropped["test-overlap"]).toBeGreaterThan(0);
  for (const name of ["pool.jsonl", "dropped.jsonl"]) {
    expect(readFileSync(join(cwd, "far", name), "utf8")).toBe(
      readFileSync(join(near.out, name), "utf8"),
    );
  }
  for (const step of ["shard", "lexical", "annotate", "embed", "semantic", "screen", "select"]) {
    expect(traffic()).toContain(`${step}-00000`);
  }
  expect(traffic()).not.toMatch(/clean-0|weather|hotel/i);
  expect(existsSync(join(cwd, "far/stages/jobs"))).toBe(false);
});

it("has a worker refuse a run whose folder it cannot see", () => {
  const out = join(freshFolder(), "unshared");
  const folder = join(out, "stages/jobs", crypto.randomUUID());
  expect(() => acceptParts({ folder })).toThrow(`cannot see the run in ${out}.`);
  expect(() => acceptParts({ folder: freshFolder() })).toThrow(/folder/);
});
