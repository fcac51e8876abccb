import { evaluate } from "detour";
import { expect, test } from "vitest";
import { heldSeats, seatTask } from "../support/held-seats.mjs";
import { workspace } from "../support/micro-suite.ts";

test("a run whose domain is gone is scored, compared and exported, and cannot be played", async () => {
  const task = await seatTask(200);
  const { detour, json, path } = await workspace([task]);
  const { nominal, recovery } = task.certificate;
  async function run({ call }) {
    for (const { tool, args } of [...nominal, ...recovery]) await call(tool, args);
    return "Booked.";
  }
  const agent = { name: "scripted", run };
  await evaluate({ suite: [task], domains: [heldSeats], agent, runs: 1, out: path("run") });

  expect(await json("score run")).toMatchObject({ passAt1: 1, changed: 0 });
  expect(await json("compare run run")).toMatchObject({ tasks: 1, difference: 0 });
  expect(await json("export run --format trl --out sft.jsonl")).toMatchObject({ rows: 1 });
  expect(await detour("eval --suite tasks.jsonl --agent idle --out again")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("needs the domain held-seats"),
  });
});
