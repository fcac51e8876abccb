import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { lockFolder } from "../../packages/core/src/files/lock-folder.ts";
import { unpack } from "../release/archive.ts";
import { openPage, PHONE, reportOf, startViewer } from "../support/browser.ts";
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

it("says what a training run's figures mean, and what was held out", async () => {
  const folder = freshFolder();
  cpSync(join(runs, "train/run.json"), join(folder, "run.json"));
  const summary = JSON.parse(readFileSync(join(runs, "train/summary.json"), "utf8"));
  const gain = {
    tasks: 40,
    basePassAt1: 0.1,
    headPassAt1: 0.15,
    difference: 0.05,
    interval: [-0.02, 0.12],
  };
  Object.assign(summary.policy, { rlGain: gain, heldOut: [{ name: "conflict S1", gain }] });
  Object.assign(summary.controls, {
    rlUpdates: 3,
    bitingPassAt1: 0,
    blindfoldPassAt1: 0,
    blindScript: { name: "stale", passAt1: 0.5 },
  });
  writeFileSync(join(folder, "summary.json"), JSON.stringify(summary));
  const page = await openPage(await startViewer(folder));
  const verdict = await page.getByText("The policy passes").innerText();
  expect(verdict).toMatch(
    /RL changed the score by 5\.0 points\. The interval \(-2\.0 to 12\.0\) spans zero/,
  );
  expect(verdict).toMatch(/It is under stale, .*0\.0% against 50\.0%/);
  expect(verdict).toContain("The blindfold proves nothing");
  await page.getByRole("row", { name: "conflict S1 40 10.0% 15.0%", exact: true }).waitFor();
});

it("shows where an unfinished training run is, and whether it still runs", async () => {
  const folder = join(runs, "train-half");
  const page = await openPage(await startViewer(folder));
  await page.getByText("This run stopped before it finished.").waitFor();
  await page.locator(".tiles").getByText("round-1/rl").waitFor();
  await page.getByRole("row", { name: /^sft-update [\d.]+%/ }).waitFor();
  await page.locator("figure.curve", { hasText: "round-1/rl" }).getByText("mean reward").waitFor();
  const release = await lockFolder(folder);
  await page.getByText("The page follows it.").waitFor().finally(release);
});

it("explains a curation's reasons, and lets one search its pool on a phone", async () => {
  const out = freshFolder();
  await runCli([
    "curate",
    join(ROOT, "datasets/sample-queries.jsonl"),
    "--size",
    "20",
    "--out",
    out,
  ]);
  const rowsOf = (name: string) =>
    readFileSync(join(out, name), "utf8")
      .match(/.+/g)
      .map((line) => JSON.parse(line));
  const [dropped, pool] = [rowsOf("dropped.jsonl"), rowsOf("pool.jsonl")];
  const duplicate = dropped.find(({ reason }) => reason === "near-duplicate");
  const original = [...dropped, ...pool].find(({ id }) => id === duplicate.match.id);
  for (const address of [reportOf(out), await startViewer(out)]) {
    const page = await openPage(address, PHONE);
    await page.locator("h3:has-text('off-topic') + p").getByText("It fits no intent").waitFor();
    const pairs = page.locator("h3:has-text('near-duplicate') + p + dl dd");
    expect((await pairs.allTextContents()).slice(0, 2)).toEqual([duplicate.text, original.text]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
    await page.getByRole("link", { name: "Pool" }).click();
    await page.getByText("20 queries", { exact: true }).waitFor();
    await page.getByLabel("Search").fill(pool[7].text);
    await page.getByText("1 query", { exact: true }).waitFor();
    await page.getByRole("cell", { name: pool[7].text }).waitFor();
  }
});
