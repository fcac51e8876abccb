import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { evaluate } from "detour";
import { loadSuite, view } from "detour/workflows";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openPage, PHONE } from "../support/browser.ts";

const suite = (await loadSuite("arena")).tasks.filter(({ domain }) => domain.name === "cold-chain");
const runs = mkdtempSync(join(tmpdir(), "detour-runs-"));
const modes: string[] = [];
let viewer: Awaited<ReturnType<typeof view>>;

beforeAll(async () => {
  await evaluate({ suite, agent: "replanner", runs: 1, out: join(runs, "one") });
  const { rows } = await evaluate({
    suite,
    agent: "stale",
    runs: 3,
    seed: 7,
    out: join(runs, "three"),
  });
  modes.push(...rows.map(({ diagnosis }) => diagnosis.mode));
  viewer = await view(runs);
});
afterAll(() => viewer.close().finally(() => rmSync(runs, { recursive: true, force: true })));

describe("the list of episodes", () => {
  it("finds a diagnosis by its words, and shows only a search that is applied", async () => {
    const address = `${viewer.url}#run=three&tab=episodes`;
    const page = await openPage(address);
    const count = modes.filter((mode) => mode === "stale_state").length;
    await page.getByLabel("Search").pressSequentially("stale state");
    await page.getByText(new RegExp(`^${count} episodes`)).waitFor();
    await page.goto(address);
    await page.getByText(`${modes.length} episodes`).waitFor();
    expect(await page.getByLabel("Search").inputValue()).toBe("");
  });

  it("keeps its filters from tab to tab", async () => {
    const page = await openPage(`${viewer.url}#run=three&tab=episodes&level=hard`);
    for (const name of ["Failures", "Overview", "Episodes"]) {
      await page.getByRole("link", { name, exact: true }).click();
      await page.locator("[aria-current]").getByText(name).waitFor();
    }
    expect(await page.getByLabel("level").inputValue()).toBe("hard");
  });

  it.each(["the browser", "the page"])(
    "keeps the place and the focus on Back in %s",
    async (by) => {
      const page = await openPage(`${viewer.url}#run=three&tab=episodes`);
      const link = page.locator("td a").nth(40);
      await link.scrollIntoViewIfNeeded();
      const [top, id] = [await page.evaluate("scrollY"), await link.innerText()];
      await link.click();
      await page.locator(".transcript").waitFor();
      await (by === "the page"
        ? page.getByRole("link", { name: "Episodes" }).click()
        : page.goBack());
      await page.locator("a:focus").getByText(id).waitFor();
      expect(top).toBeGreaterThan(500);
      expect(await page.evaluate("scrollY")).toBe(top);
    },
  );
});

describe("a comparison of runs with other episode ids", () => {
  it("can swap its base and its head", async () => {
    const page = await openPage(`${viewer.url}#run=three&against=one`);
    await page.locator(".tiles").getByText("-100.0", { exact: true }).waitFor();
    await page.getByRole("link", { name: "Swap base and head" }).click();
    await page.locator(".tiles").getByText("+100.0", { exact: true }).waitFor();
  });

  it("keeps its headings on a phone, and opens both episodes with the failed one first", async () => {
    const page = await openPage(`${viewer.url}#run=three&against=one`, PHONE);
    const cell = page.locator(".wide td").nth(1);
    expect(await cell.evaluate((td) => getComputedStyle(td, "::before").content)).toBe('"base"');
    await page.getByRole("link", { name: suite[0].id }).click();
    await page.locator(".badge.pass").waitFor();
    expect((await page.locator(".badge.fail").boundingBox()).y).toBeLessThan(700);
  });
});
