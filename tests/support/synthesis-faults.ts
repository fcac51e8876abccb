import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CONFLICTS, type Level, silentProgress } from "@detour/core";
import { type PipelineResult, runPipeline } from "@detour/synthesis";
import type { Model } from "detour/models";
import { expect, test } from "vitest";
import { kilnReply, type Script } from "./kiln-model.ts";

/** A fault's name, the script that makes it, and the stage, reason and detail that it must get. */
export type Fault = [string, Script, stage: string, reason: string, detail: RegExp];

/** Runs the pipeline on queries that each bear the tag of one case. */
export async function run(
  count: number,
  script: Script,
  levels: Level[],
  repairs = 0,
  maxDomains = 1,
  overrides: Partial<Parameters<typeof runPipeline>[0]> = {},
) {
  const folder = await mkdtemp(join(tmpdir(), "detour-test-"));
  const model: Model = {
    name: "scripted",
    complete: async ({ messages }) => ({ message: { content: kilnReply(messages, script) } }),
  };
  const queries = Array.from({ length: count }, (_, row) => ({
    ...{ id: `q${row}`, text: `case-${row}` },
    ...{ file: "queries.txt", row },
  }));
  return runPipeline({
    ...{ input: { queries }, model, folder, levels, repairs, maxDomains, takenNames: [] },
    ...{ tasks: maxDomains > 1 ? 1 : count, conflicts: CONFLICTS, searchCalls: 200, seed: "1" },
    ...{ concurrency: 4, budget: { calls: 1_000 }, progress: silentProgress },
    ...overrides,
  }).finally(() => rm(folder, { recursive: true }));
}

export const caseOf = (prompt: string) => Number(/case-(\d+)/.exec(prompt)?.[1]);

export function expectEach(
  faults: Fault[],
  result: () => PipelineResult,
  itemOf: (at: number) => string,
) {
  test.each(
    faults.map(([name, , stage, reason, detail], at) => ({ name, stage, reason, detail, at })),
  )("$name is rejected at $stage: $reason", ({ stage, reason, detail, at }) => {
    const found = result().findings.filter(({ item }) => item === itemOf(at));
    expect(found).toMatchObject([
      { result: "rejected", stage, reason, detail: expect.stringMatching(detail) },
    ]);
  });
}
