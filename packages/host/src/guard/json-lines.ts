import type { Readable } from "node:stream";
import { z } from "zod";

/** A JSON-RPC message, as far as a relay needs to know it. */
const messageSchema = z.looseObject({
  id: z.union([z.string(), z.number()]).nullish(),
  method: z.string().optional(),
  params: z.record(z.string(), z.unknown()).optional(),
  result: z.record(z.string(), z.unknown()).optional(),
  error: z.looseObject({ code: z.number().optional(), message: z.string() }).optional(),
});
export type RpcMessage = z.infer<typeof messageSchema>;

const NEWLINE = 10;

/** Calls back with each line of a stream. The SDK's reader gives messages, and a relay needs their text. */
export function onLines(stream: Readable, onLine: (line: string) => void): void {
  let parts: Buffer[] = [];
  stream.on("data", (chunk: Buffer) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const line = Buffer.concat([...parts, chunk.subarray(start, end)]).toString();
      [parts, start] = [[], end + 1];
      onLine(line);
    }
    if (start < chunk.length) parts.push(chunk.subarray(start));
  });
}

/** The messages in a line, each with a line of its own. What is no message keeps its line, and has no fields. */
export function messagesIn(line: string): { message: RpcMessage; line: string }[] {
  const read = (value: unknown) => messageSchema.safeParse(value).data ?? {};
  try {
    const value: unknown = JSON.parse(line);
    if (!Array.isArray(value) || value.length === 0) return [{ message: read(value), line }];
    return value.map((part) => ({ message: read(part), line: JSON.stringify(part) }));
  } catch {
    return [{ message: {}, line }];
  }
}
