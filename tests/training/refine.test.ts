import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Episode, writeJsonl } from "@detour/core";
import { expect, test } from "vitest";
import { seatTask } from "../support/held-seats.mjs";
import { completion, modelServer } from "../support/model-server.ts";
import { freshFolder, ROOT, runCli } from "../support/run-cli.ts";

const DOMAIN = `--domain-module=${join(ROOT, "tests/support/held-seats.mjs")}`;

/** It passes, but searches twice, pays again for a lapsed hold, and goes on without a look. */
const SLOPPY_AGENT = `
export default {
  name: "sloppy",
  async run({ call }) {
    await call("ask_user", { question: "Where to?" });
    await call("search_flights", {});
    for (const flightId of (await call("search_flights", {})).result) {
      const { result } = await call("hold_flight", { flightId });
      for (let tries = 0; tries < 3; tries++) {
        if (!(await call("pay_booking", result)).error) return "Booked.";
      }
    }
    return "I could not.";
  },
};`;

async function sloppyRun(): Promise<string> {
  const cwd = freshFolder();
  writeFileSync(join(cwd, "agent.mjs"), SLOPPY_AGENT);
  // Its second choice is within the budget in two tasks, and beyond it in two.
  await writeJsonl(join(cwd, "tasks.jsonl"), await Promise.all([200, 250, 400, 450].map(seatTask)));
  const { code, stderr } = await runCli(
    ["eval", DOMAIN, "--agent=./agent.mjs", "--runs=1", "--suite=tasks.jsonl", "--out=raw"],
    { cwd },
  );
  expect(code, stderr).toBe(0);
  return cwd;
}

function episodesOf(cwd: string, run: string, outcome: string): Episode[] {
  const lines = readFileSync(join(cwd, run, "episodes.jsonl"), "utf8")
    .trimEnd()
    .split("\n");
  const episodes: Episode[] = lines.map((line) => JSON.parse(line));
  return episodes.filter((one) => one.outcome === outcome).sort((a, b) => a.id.localeCompare(b.id));
}

const callsOf = ({ events }: Episode) =>
  events.flatMap((event) => (event.type === "call" ? event.tool : [])).join(" ");

test("the rules drop blind retries, read again after the change, and verify the end", async () => {
  const cwd = await sloppyRun();
  const { stdout } = await runCli(["refine", DOMAIN, "raw", "--json"], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ episodes: 4, passed: 2, calls: 18, refinedCalls: 16 });
  for (const episode of episodesOf(cwd, "raw-refined", "pass")) {
    expect(callsOf(episode)).toBe(
      "ask_user search_flights hold_flight pay_booking get_booking hold_flight pay_booking get_booking",
    );
    expect(episode.messages.at(-2)?.content).toContain('"status":"paid"');
  }
  expect(episodesOf(cwd, "raw-refined", "fail")).toEqual(episodesOf(cwd, "raw", "fail"));

  const twice = await runCli(["refine", DOMAIN, "raw-refined", "--json"], { cwd });
  expect(JSON.parse(twice.stdout)).toMatchObject({ calls: 16, refinedCalls: 16 });
  const exported = await runCli(
    ["export", "raw-refined", "--format=trl", "--out=sft.jsonl", "--json"],
    { cwd },
  );
  expect(JSON.parse(exported.stdout)).toEqual({ format: "trl", rows: 2 });
});

test("a model's edit stays only if the replay still passes", async () => {
  const cwd = await sloppyRun();
  const { baseUrl } = await modelServer(({ body: { messages } }) => {
    const [brief, record] = messages.map(({ content }) => content ?? "");
    const isUnedited = JSON.parse(record ?? "").blocks.length === 10;
    const tidy = [1, 2, 4, 5, 8, 9, { say: "Done." }];
    if (brief?.includes("blind retries") && isUnedited)
      return completion({ content: JSON.stringify(tidy) });
    return completion({
      content: brief?.includes("read back") ? '[{"say": "Done."}]' : "No idea.",
    });
  });
  await runCli(
    ["refine", DOMAIN, "raw", "--model=editor", `--base-url=${baseUrl}`, "--out=edited"],
    {
      cwd,
    },
  );
  expect(episodesOf(cwd, "edited", "pass").map(callsOf)).toEqual(
    Array(2).fill("ask_user search_flights hold_flight pay_booking hold_flight pay_booking"),
  );
});
