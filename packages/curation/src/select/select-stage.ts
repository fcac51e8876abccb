import { cellsOf } from "../parts/cells.ts";
import { blocksOf, countRows, gather, type Part } from "../parts/part.ts";
import type { Runner } from "../parts/runner.ts";
import type { Encoder } from "../semantic/encoder.ts";
import { answerableShares } from "./answerable.ts";
import { quotasOf } from "./quotas.ts";
import type { Screens } from "./read-screens.ts";

interface Selection {
  size: number;
  screens: Screens;
  encoder: Encoder;
}

async function screen(
  runner: Runner,
  input: Part[],
  { screens, encoder }: Selection,
): Promise<Part[]> {
  if (screens.tests.length === 0 && screens.probes.size === 0) return input;
  const vectors = await encoder.encode(screens.tests.map(({ text }) => text));
  const threshold = runner.options.settings.excludeThreshold;
  return runner.run(
    { stage: "select", name: "screen", rows: countRows(blocksOf(input)) },
    input.map(({ blocks }) => ({ kind: "screen", blocks, ...screens, vectors, threshold })),
  );
}

export async function selectStage(
  runner: Runner,
  input: Part[],
  selection: Selection,
): Promise<Part[]> {
  const { settings } = runner.options;
  const screened = await screen(runner, input, selection);
  const intents = gather(screened);
  const quotas = quotasOf(cellsOf(screened), selection.size, settings, answerableShares(intents));
  return runner.run(
    { stage: "select", name: "select", rows: countRows(blocksOf(screened)) },
    intents.map((blocks) => ({
      kind: "pick",
      blocks,
      cells: quotas.filter(({ intent }) => intent === blocks[0]?.key),
      outlierShare: settings.outlierShare,
    })),
  );
}
