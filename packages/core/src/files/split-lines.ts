export interface Line {
  /** From 1. */
  number: number;
  /** Missing if the line is over the limit. */
  text: string | undefined;
  /** False for a last line with no line break. */
  ended: boolean;
}

/**
 * Batches of lines that end in LF, CRLF or CR. A line of over `maxLength` characters is given as
 * soon as that shows, and the rest of it is let go as it streams by.
 */
export async function* splitLines(
  chunks: AsyncIterable<string>,
  maxLength: number,
): AsyncGenerator<Line[]> {
  let [rest, number, afterReturn, isSkipping] = ["", 0, false, false];
  for await (const chunk of chunks) {
    if (chunk === "") continue;
    const text: string = afterReturn && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
    afterReturn = chunk.endsWith("\r");
    const pieces = text.includes("\r") ? text.split(/\r\n?|\n/) : text.split("\n");
    const lines: Line[] = [];
    pieces.forEach((piece, at) => {
      const ended = at < pieces.length - 1;
      if (!isSkipping) {
        rest += piece;
        isSkipping = rest.length > maxLength;
        if (isSkipping || ended)
          lines.push({ number: ++number, text: isSkipping ? undefined : rest, ended });
      }
      if (isSkipping || ended) rest = "";
      if (ended) isSkipping = false;
    });
    yield lines;
  }
  if (rest !== "") yield [{ number: number + 1, text: rest, ended: false }];
}
