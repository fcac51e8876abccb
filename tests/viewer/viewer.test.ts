import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { evaluate } from "detour";
import type { Episode } from "detour/core";
import { fuzz, loadSuite } from "detour/workflows";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openPage, reportOf, startViewer } from "../support/browser.ts";
import { freshFolder, runCli } from "../support/run-cli.ts";

const MARKUP = '</script><img src="http://127.0.0.1:9/x" onerror="alert(1)"><b>bold</b>';
const { tasks: arena } = await loadSuite("arena");
const suite = arena.filter(({ domain }) => ["cold-chain", "travel"].includes(domain.name));
const runs = mkdtempSync(join(tmpdir(), "detour-runs-"));
const linesOf = (folder: string) =>
  readFileSync(join(folder, "episodes.jsonl"), "utf8").trim().split("\n");
const failures: Episode[] = [];

beforeAll(async () => {
  const common = { suite, runs: 1, variant: "both" } as const;
  await evaluate({ ...common, agent: "replanner", out: join(runs, "main") });
  const onEpisode = (episode: Episode) => episode.outcome === "fail" && failures.push(episode);
  await evaluate({ ...common, agent: "stale", out: join(runs, "branch"), onEpisode });
});
afterAll(() => rmSync(runs, { recursive: true, force: true }));

describe("report.html", () => {
  it("filters to a failed episode, opens it and finds the trigger, by keyboard and offline", async () => {
    const task = suite.find(
      ({ level, family }) => level === "hard" && family === "washed-out-road",
    );
    const page = await openPage(reportOf(join(runs, "branch")));
    await page.getByLabel("pass@1 by conflict and level").waitFor();

    await page.getByRole("link", { name: "Failures" }).press("Enter");
    await page.getByText(`${failures.length} episodes`).waitFor();
    await page.getByLabel("level").selectOption("hard");
    await page
      .getByText(`${suite.filter(({ level }) => level === "hard").length} episodes`)
      .waitFor();
    await page.getByLabel("Search").pressSequentially(task.id.slice(-6));
    await page.getByText("1 episode", { exact: true }).waitFor();
    await page.keyboard.press("Tab");
    await page.getByRole("link", { name: task.id }).press("Enter");

    await page.locator(".lanes .fired button").first().press("Enter");
    expect(await page.locator(":focus").innerText()).toMatch(
      /The world changed\s+Road \w+: no longer open/,
    );
    await page.getByText("No result showed it the change.").waitFor();
    await page.getByRole("button", { name: /^Go to turn/ }).press("Enter");
    expect(await page.locator(":focus").innerText()).toContain("without checking the outcome");
    expect(await page.locator(".checks .failed").allInnerTexts()).toContainEqual(
      expect.stringContaining("all the doses arrive"),
    );
    expect(await page.locator(".sketch line.changed").count()).toBe(1);

    const linked = await openPage(page.url());
    await linked.getByText(task.query).first().waitFor();
    await linked.getByRole("link", { name: "Episodes" }).click();
    await linked.getByText("1 episode", { exact: true }).waitFor();
  });

  it("fits a narrow screen, and turns dark", async () => {
    const options = { viewport: { width: 360, height: 700 }, colorScheme: "dark" } as const;
    const views = {
      "": ".tiles",
      "tab=episodes": "tbody tr",
      [`episode=${failures[0].id}`]: ".transcript",
    };
    for (const [hash, part] of Object.entries(views)) {
      const page = await openPage(`${reportOf(join(runs, "branch"))}#${hash}`, options);
      await page.locator(part).first().waitFor();
      expect(await page.evaluate("document.documentElement.scrollWidth"), hash).toBe(360);
      expect(await page.evaluate("getComputedStyle(document.body).backgroundColor")).toBe(
        "rgb(21, 24, 28)",
      );
    }
  });

  it("shows an agent's name, words, calls and errors as text", async () => {
    const out = freshFolder();
    const run = async ({ call, query }) => {
      if (query !== suite[0].query) throw new Error(MARKUP);
      await call(MARKUP, { [MARKUP]: { $: 0 } });
      return MARKUP;
    };
    await evaluate({ suite: suite.slice(0, 2), runs: 1, agent: { name: MARKUP, run }, out });
    for (const hash of ["", "tab=episodes", `episode=${suite[0].id}/dynamic/0`]) {
      const page = await openPage(`${reportOf(out)}#${hash}`);
      await page.locator("td, .transcript p").getByText(MARKUP).first().waitFor();
      expect(await page.locator("img").count()).toBe(0);
    }
  });

  it("holds every episode of a run of the arena in under 1.7 MB", async () => {
    const out = freshFolder();
    await evaluate({ suite: "arena", agent: "replanner", runs: 1, out });
    expect(statSync(join(out, "report.html")).size).toBeLessThan(1_700_000);
    const page = await openPage(`${reportOf(out)}#tab=episodes`);
    await page.getByText("227 episodes").waitFor();
  });
});

describe("detour view", () => {
  it("lists a folder's runs, compares two, and opens a task in both", async () => {
    const page = await openPage(await startViewer(runs));
    await page.getByRole("row", { name: /branch.*pass@1 0\.0%/ }).waitFor();
    await page.getByLabel("Compare main").check();
    await page.getByLabel("Compare branch").check();
    await page.getByRole("link", { name: "Compare branch with main" }).click();
    await page.locator(".tiles").getByText("-100.0", { exact: true }).waitFor();
    await page.getByRole("link", { name: suite[0].id }).click();
    await page.locator(".facts").nth(1).waitFor();
    expect(await page.locator(".facts .badge").allInnerTexts()).toEqual(["pass", "fail"]);
  });

  it("waits with a comparison until both runs have episodes", async () => {
    const folder = freshFolder();
    cpSync(runs, folder, { recursive: true });
    const episodes = join("branch", "episodes.jsonl");
    for (const name of [episodes, "branch/summary.json"]) rmSync(join(folder, name));
    const page = await openPage(`${await startViewer(folder)}#run=branch&against=main`);
    await page.getByText("Episodes so far: 0.").waitFor();
    cpSync(join(runs, episodes), join(folder, episodes));
    await page.locator(".tiles").getByText("-100.0", { exact: true }).waitFor();
  });

  it("shows only the new run where one is copied over another", async () => {
    const folder = freshFolder();
    cpSync(runs, folder, { recursive: true });
    const page = await openPage(`${await startViewer(folder)}#run=branch&against=main`);
    await page.locator(".tiles").getByText("-100.0", { exact: true }).waitFor();
    for (const name of ["episodes.jsonl", "summary.json"]) {
      writeFileSync(join(folder, "branch", name), readFileSync(join(folder, "main", name)));
    }
    await page.reload();
    await page
      .locator(".tiles")
      .getByText(/^\+?0\.0$/)
      .first()
      .waitFor();
  });

  it("shows a set's futures, its change in words, and what fuzz found", async () => {
    const folder = freshFolder();
    const { tasks } = await loadSuite("arena-2");
    const biting = tasks.find(
      ({ future, change, domain }) =>
        future === "biting" && change.origin === "derived" && domain.name === "travel",
    );
    const suite = tasks.filter(({ set }) => set === biting.set);
    await evaluate({ suite, agent: "stale", runs: 1, out: join(folder, "run") });
    await fuzz(join(folder, "run"), { out: join(folder, "found"), threads: 1 });
    const address = await startViewer(folder);
    const page = await openPage(`${address}#run=run`);
    await page.getByLabel("pass@1 by future").waitFor();
    await page.getByRole("link", { name: "Episodes" }).click();
    await page.getByLabel("Search").fill(biting.set);
    await page.getByLabel("future").selectOption("biting");
    await page.getByRole("link", { name: biting.id }).click();
    await page.getByText(biting.change.says).waitFor();
    await page.getByText("never undid work that met the request").waitFor();
    await (await openPage(`${address}#run=found`))
      .getByText(/Look once more before answering/)
      .first()
      .waitFor();
  });

  it("follows a run in progress, past a line that is half written and one that is broken", async () => {
    const folder = freshFolder();
    for (const name of ["run.json", "tasks.jsonl"])
      cpSync(join(runs, "main", name), join(folder, name));
    const [first, second, third] = linesOf(join(runs, "main")).filter(
      (it) => !it.includes("/twin/"),
    );
    const path = join(folder, "episodes.jsonl");
    writeFileSync(path, `${first}\n${second.slice(0, 500)}`);
    const page = await openPage(`${await startViewer(folder)}#tab=episodes`);
    await page.getByText("1 episode", { exact: true }).waitFor();
    appendFileSync(path, `${second.slice(500)}\n{oops\n${third}\n`);
    await page.getByText("3 episodes").waitFor();
    await page.getByRole("link", { name: "Overview" }).click();
    await page.getByText("episodes.jsonl:3: not valid JSON").waitFor();
    await page.goto(`${page.url()}episode=${JSON.parse(third).id}`);
    await page.locator(".transcript").waitFor();
  });

  it("serves nothing outside its folder, and no other site", async () => {
    const url = await startViewer(join(runs, "main"));
    const post = (body: object, headers = {}) =>
      new Promise((resolve) =>
        request(`${url}run`, { method: "POST", headers }, (response) =>
          resolve(response.resume().statusCode),
        ).end(JSON.stringify(body)),
      );
    expect(await post({ run: "." })).toBe(200);
    expect(await post({ run: "../branch" })).toBe(400);
    expect(await post({ run: "." }, { host: "example.com" })).toBe(403);
    expect(await post({ run: "." }, { origin: "https://example.com" })).toBe(403);
  });

  it("refuses a folder with no run", async () => {
    const { code, stderr } = await runCli(["view", freshFolder()]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("holds no run")]);
  });
});
