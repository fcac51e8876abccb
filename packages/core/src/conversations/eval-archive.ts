import { buffer } from "node:stream/consumers";
import { inflateRawSync } from "node:zlib";
import { DetourError, InputError, messageOf } from "../errors.ts";
import { type JsonRecord, MAX_RECORD_LENGTH } from "./json-records.ts";

const [STORED, DEFLATE, ZSTD] = [0, 8, 93];
const SAMPLE = /^samples\/(.*)_epoch_(\d+)\.json$/s;
/** A zip file starts with its first member, whose name begins at this byte. */
const NAME_AT = 30;

/** Whether a file's first bytes are those of Inspect's `.eval` log, which is a zip file. */
export function isEvalArchive(head: Buffer): boolean {
  const name = head.toString("latin1", NAME_AT, NAME_AT + 20);
  const isOwn = /^(_journal\/|samples\/|(header|summaries|reductions|results)\.json)/.test(name);
  return head.toString("hex", 0, 4) === "504b0304" && isOwn;
}

/** Never more than the `size` that the archive states. */
async function unpacked(bytes: Buffer, method: number, size: number): Promise<Buffer> {
  if (method === STORED) return bytes;
  if (method === DEFLATE) return inflateRawSync(bytes, { maxOutputLength: Math.max(1, size) });
  if (method !== ZSTD) throw new Error(`compression method ${method} is not known`);
  const { Decompress } = await import("fzstd");
  const whole = Buffer.alloc(size);
  let length = 0;
  new Decompress((chunk) => {
    whole.set(chunk, length);
    length += chunk.length;
  }).push(bytes, true);
  return whole;
}

/** Streams the samples of an `.eval` log, in the order of its JSON form: from `bytes` if given. */
export async function* evalSamples(path: string, bytes?: Buffer): AsyncGenerator<JsonRecord[]> {
  const { default: yauzl } = await import("yauzl");
  try {
    const options = { autoClose: false };
    const zip = await (bytes
      ? yauzl.fromBufferPromise(bytes, options)
      : yauzl.openPromise(path, options));
    try {
      // A sample that was written again is in the archive twice, and the last one holds.
      const entries = new Map<string, import("yauzl").Entry>();
      for await (const entry of zip.eachEntry()) {
        const [, id, epoch] = SAMPLE.exec(entry.fileName) ?? [];
        if (id !== undefined) entries.set(`${epoch} ${id}`, entry);
      }
      const { compare } = new Intl.Collator("en", { numeric: true });
      for (const [at, [, entry]] of [...entries].sort(([a], [b]) => compare(a, b)).entries()) {
        const { compressionMethod: method, uncompressedSize: size, compressedSize } = entry;
        let text: string | undefined;
        if (Math.max(size, compressedSize) <= MAX_RECORD_LENGTH) {
          const raw = await zip.openReadStreamPromise(entry, { decodeFileData: false });
          text = (await unpacked(await buffer(raw), method, size)).toString();
        }
        yield [{ text, number: at + 1 }];
      }
    } finally {
      zip.close();
    }
  } catch (error) {
    if (error instanceof DetourError) throw error;
    throw new InputError(
      `${path}: this Inspect log is damaged or cut off (${messageOf(error).replace(/\..*/s, "")}). ` +
        "Copy it again once its run has ended.",
    );
  }
}
