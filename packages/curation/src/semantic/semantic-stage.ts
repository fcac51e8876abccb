import { blocksOf, countRows, gather, type Part } from "../parts/part.ts";
import type { Runner } from "../parts/runner.ts";

export async function semanticStage(runner: Runner, input: Part[]): Promise<Part[]> {
  const rows = countRows(blocksOf(input));
  const embedded = await runner.run(
    { stage: "semantic", name: "embed", rows },
    input.map(({ blocks }) => ({ kind: "hash", blocks })),
  );
  const threshold = runner.options.settings.semanticThreshold;
  return runner.run(
    { stage: "semantic", name: "semantic", rows },
    gather(embedded).map((blocks) => ({ kind: "semantic", blocks, threshold })),
  );
}
