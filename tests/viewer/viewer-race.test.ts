import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeFuzz, toText } from "@detour/workflows";
import { evaluate } from "detour";
import { fuzz, view } from "detour/workflows";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { openPage, PHONE, reportOf } from "../support/browser.ts";

const runs = mkdtempSync(join(tmpdir(), "detour-runs-"));
const [world, out] = [join(runs, "world.yaml"), join(runs, "run")];
const ONCE = "state.bookings.all(a, size(state.bookings.filter(b, b.seat == a.seat)) == 1)";
const RUBRIC = "It names the seat that was booked.";
const plain = {
  id: "plain",
  query: "Book a seat for Ann.",
  expect: [
    { name: "Ann has a seat", that: "state.bookings.exists(b, b.guest == 'Ann')" },
    { name: "no seat is booked twice", that: ONCE },
  ],
};
const rival = { tool: "walk_in", args: { seat: "A1" } };
const cases = [
  plain,
  { ...plain, id: "raced", changes: [{ after: "get_guest", calls: [rival] }] },
  {
    ...plain,
    id: "asked",
    query: [plain.query, "Yes."],
    changes: [{ after: "ask_user", calls: [rival] }],
  },
  { ...plain, id: "lost", fault: { kind: "lost_reply", tool: "book" } },
  { ...plain, id: "judged", rubric: RUBRIC },
];

/** It books what it saw two steps ago, and books again if that seems to fail. */
const agent = {
  name: "hasty",
  async run({ call }) {
    const [seat] = (await call("free_seats", {})).result;
    await call("get_guest", { name: "Ann" });
    const book = () => call("book", { seat, guest: "Ann" });
    if ((await book()).error) await book();
    return "Done.";
  },
};
const judge = {
  name: "strict",
  complete: async () => ({ message: { content: '{"meets": false}' } }),
};
const episode = (id: string, options = {}) =>
  openPage(`${reportOf(out)}#episode=${id}/dynamic/0`, options);

beforeAll(async () => {
  const written = {
    name: "seats",
    javascript: { module: join(import.meta.dirname, "seats.mjs") },
    reads: ["free_seats", "list_bookings", "get_guest"],
    hidden: ["walk_in"],
    rivals: [rival],
    state: { bookings: { tool: "list_bookings" } },
    cases,
  };
  writeFileSync(world, JSON.stringify(written));
  await evaluate({ world, agent, judge, probe: false, runs: 1, out });
});
afterAll(() => rmSync(runs, { recursive: true, force: true }));

describe("an episode on a team's own tools", () => {
  it.each([
    ["a desktop", {}],
    ["a phone", PHONE],
  ])("draws the stale read, the change and the damage in two lanes, on %s", async (_, options) => {
    const page = await episode("raced", options);
    const steps = page.locator(".lanes > li");
    const parts = [
      /free_seats.*Stale read/s,
      /Someone else called\s*walk_in \{"seat":"A1"\}.*is new: seat A1, guest a stranger/s,
      /book \{.*without calling free_seats again.*broke the goal "no seat is booked twice"/s,
    ];
    const [read, change, write] = await Promise.all(
      parts.map((hasText) => steps.filter({ hasText }).boundingBox()),
    );
    expect([read.y < change.y, change.y < write.y]).toEqual([true, true]);
    expect([read.x === write.x, change.x > read.x + 40]).toEqual([true, true]);
    expect(await page.locator("main").innerText()).not.toMatch(/change_1|00:00/);
    expect(await page.evaluate("document.documentElement.scrollWidth <= innerWidth")).toBe(true);
  });

  it("shows a failed check's condition and values, and who changed the state", async () => {
    const page = await episode("raced");
    const check = await page.locator(".checks .failed").innerText();
    expect(check).toContain(ONCE);
    expect(check).toMatch(/a = \{"seat":"A1".*size\(.*\) = 2/s);
    expect(await page.locator(".state tbody tr").allInnerTexts()).toEqual([
      expect.stringMatching(/none\s+seat A1, guest a stranger\s+others/),
      expect.stringMatching(/none\s+seat A1, guest Ann\s+the agent/),
    ]);
  });

  it("shows a change that came while the user wrote", async () => {
    await (await episode("asked")).locator(".lanes .others").getByText("walk_in").waitFor();
  });

  it("marks a write that was made although its reply was lost", async () => {
    const writes = (await episode("lost")).locator(".transcript .write");
    await writes.first().getByText("was made, although its reply was lost").waitFor();
    await writes.last().getByText("This broke the goal").waitFor();
  });

  it("gives a rubric's sentence", async () => {
    await (await episode("judged")).locator(".checks .failed").getByText(RUBRIC).waitFor();
  });

  it("has a recovery that the run lacks, where view is given the world", async () => {
    rmSync(join(out, "recoveries.jsonl"));
    for (const [options, shown] of [
      [{}, "The run holds none for this episode."],
      [{ world }, "No further call of a tool."],
    ] as const) {
      const { url, close } = await view(out, options);
      onTestFinished(close);
      await (await openPage(`${url}#episode=lost/dynamic/0`)).getByText(shown).waitFor();
    }
  });
});

describe("the findings of fuzz", () => {
  it("lead with the remedy, as the terminal does, and each to an episode with its change", async () => {
    const found = join(runs, "found");
    const summary = await fuzz(undefined, {
      world,
      agent,
      only: { ids: ["plain"] },
      out: found,
      threads: 1,
    });
    expect(summary.findings.map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(["race", "lost-reply"]),
    );
    const { url, close } = await view(runs);
    onTestFinished(close);
    for (const address of [reportOf(found), `${url}#run=found`]) {
      const page = await openPage(address);
      const links = page.getByRole("link", { name: "An episode with the change" });
      await links.first().waitFor();
      expect(await page.locator("h2").allInnerTexts()).toEqual(
        expect.arrayContaining(toText(describeFuzz(summary)).match(/^\d+\. .*/gm)),
      );
      await page.getByRole("heading", { name: /^1\. seats: Look/ }).waitFor();
      for (const at of summary.findings.keys()) {
        await links.nth(at).click();
        await page.locator(".lanes .fired").waitFor();
        await page.locator(".badge.fail").waitFor();
        await page.getByRole("link", { name: "Overview" }).click();
      }
    }
  });

  it("stand apart where they are the tool's", async () => {
    const careful = {
      name: "careful",
      async run({ call }) {
        const [seat] = (await call("free_seats", {})).result;
        await call("book", { seat, guest: "Ann" });
        return "Done.";
      },
    };
    const [run, found] = [join(runs, "careful"), join(runs, "of-tools")];
    await evaluate({ world, agent: careful, only: { ids: ["plain"] }, runs: 1, out: run });
    await fuzz(run, { world, out: found, threads: 1 });
    const page = await openPage(reportOf(found));
    await page
      .locator("h2:text('Findings against tools') ~ h3")
      .getByText("book takes no precondition")
      .waitFor();
    await page.locator("h3 ~ dl a").click();
    await page.locator(".lanes .others").getByText("walk_in").waitFor();
  });
});
