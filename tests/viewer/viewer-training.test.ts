import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, it } from "vitest";
import { lockFolder } from "../../packages/core/src/files/lock-folder.ts";
import { unpack } from "../release/archive.ts";
import { openPage, startViewer } from "../support/browser.ts";
import { freshFolder, ROOT, runCli } from "../support/run-cli.ts";

const samples = unpack(join(ROOT, "tests/release/93bac52/samples.tar.br"));
const runs = join(samples, "runs");
afterAll(() => rmSync(samples, { recursive: true, force: true }));

it("shows a training run's validation scores, its selector's counts and its curation", async () => {
  const { stages, rounds } = JSON.parse(readFileSync(join(runs, "train/summary.json"), "utf8"));
  const page = await openPage(await startViewer(join(runs, "train")));
  const cells = page.getByRole("row", { name: /^sft-update \d/ }).locator("td");
  expect(await cells.last().innerText()).toBe(`${(100 * stages[2].validation).toFixed(1)}%`);

  const chart = page.locator("figure.points");
  const counts = await chart.locator("[aria-label=text] text").allTextContents();
  expect(counts.reduce((sum, count) => sum + Number(count), 0)).toBe(rounds[0].selector.length);
  expect(await chart.innerText()).toMatch(/sft\s*rl\s*drop/);
  await page.getByRole("heading", { name: "Round 1. Before and after" }).waitFor();
});

it("shows where an unfinished training run is, and whether it still runs", async () => {
  const folder = join(runs, "train-half");
  const page = await openPage(await startViewer(folder));
  await page.getByText("This run stopped before it finished.").waitFor();
  await page.locator(".tiles").getByText("round-1/rl").waitFor();
  await page.getByRole("row", { name: /^sft-update [\d.]+%/ }).waitFor();
  const release = await lockFolder(folder);
  await page.getByText("The page follows it.").waitFor().finally(release);
});

it("gives examples for the reasons in a curation's funnel", async () => {
  const out = freshFolder();
  await runCli([
    "curate",
    join(ROOT, "datasets/sample-queries.jsonl"),
    "--size",
    "20",
    "--out",
    out,
  ]);
  const dropped = readFileSync(join(out, "dropped.jsonl"), "utf8").trim().split("\n");
  const { text } = dropped
    .map((line) => JSON.parse(line))
    .find(({ reason }) => reason === "off-topic");
  const page = await openPage(pathToFileURL(join(out, "report.html")).href);
  expect(await page.getByRole("row", { name: /^off-topic/ }).innerText()).toContain(
    text.slice(0, 40),
  );
});
