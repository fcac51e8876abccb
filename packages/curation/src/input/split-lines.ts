import { MAX_ROW_LENGTH } from "./raw-row.ts";

export interface Line {
  /** From 1. */
  number: number;
  /** Missing if the line is over the limit. */
  text: string | undefined;
}

/** Batches of lines that end in LF, CRLF or CR. An overlong line is let go as it streams by. */
export async function* splitLines(chunks: AsyncIterable<string>): AsyncGenerator<Line[]> {
  let rest: string | undefined = "";
  let [number, afterReturn] = [0, false];
  const extend = (piece: string) =>
    rest === undefined || rest.length + piece.length > MAX_ROW_LENGTH ? undefined : rest + piece;
  for await (const chunk of chunks) {
    if (chunk === "") continue;
    const text: string = afterReturn && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
    afterReturn = chunk.endsWith("\r");
    const pieces = text.includes("\r") ? text.split(/\r\n?|\n/) : text.split("\n");
    const tail = pieces.pop() ?? "";
    const lines: Line[] = [];
    for (const piece of pieces) {
      lines.push({ number: ++number, text: extend(piece) });
      rest = "";
    }
    rest = extend(tail);
    yield lines;
  }
  if (rest !== "") yield [{ number: number + 1, text: rest }];
}
