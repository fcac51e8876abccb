import { blocksOf, countRows, gather, type Part, readRows } from "../parts/part.ts";
import type { Runner, Work } from "../parts/runner.ts";
import type { Encoder } from "./encoder.ts";

function embedHere({ blocks }: Part, encoder: Encoder): Work {
  return async (writer) => {
    const rows = [...readRows(blocks)];
    const vectors = await encoder.encode(rows.map(({ text }) => text));
    for (const [at, row] of rows.entries()) writer.keep(row, row.intent, vectors[at]);
  };
}

export async function semanticStage(
  runner: Runner,
  input: Part[],
  encoder: Encoder,
): Promise<Part[]> {
  const rows = countRows(blocksOf(input));
  const portable = await encoder.portable?.();
  const embedded = await runner.run(
    { stage: "semantic", name: "embed", rows },
    input.map((part) =>
      portable
        ? { kind: "embed", blocks: part.blocks, encoder: portable }
        : embedHere(part, encoder),
    ),
  );
  const threshold = runner.options.settings.semanticThreshold;
  return runner.run(
    { stage: "semantic", name: "semantic", rows },
    gather(embedded).map((blocks) => ({ kind: "semantic", blocks, threshold })),
  );
}
