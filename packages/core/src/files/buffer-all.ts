import { InputError } from "../errors.ts";

const MAX_BUFFERED_MIB = 256;

/** A whole stream, for the forms that have their index at the end. `what` names it in an error. */
export async function bufferAll(bytes: AsyncIterable<Buffer>, what: string, wayOut: string) {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    chunks.push(chunk);
    size += chunk.length;
    if (size <= MAX_BUFFERED_MIB * 2 ** 20) continue;
    throw new InputError(`${what} may have ${MAX_BUFFERED_MIB} MiB at most. ${wayOut}`);
  }
  return Buffer.concat(chunks);
}
