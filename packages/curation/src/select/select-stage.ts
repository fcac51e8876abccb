import { cellsOf } from "../parts/cells.ts";
import { blocksOf, countRows, gather, type Part } from "../parts/part.ts";
import type { Runner } from "../parts/runner.ts";
import { quotasOf } from "./quotas.ts";

export async function selectStage(runner: Runner, input: Part[], size: number): Promise<Part[]> {
  const { settings } = runner.options;
  const quotas = quotasOf(cellsOf(input), size, settings);
  return runner.run(
    { stage: "select", name: "select", rows: countRows(blocksOf(input)) },
    gather(input).map((blocks) => ({
      kind: "pick",
      blocks,
      cells: quotas.filter(({ intent }) => intent === blocks[0]?.key),
      outlierShare: settings.outlierShare,
    })),
  );
}
