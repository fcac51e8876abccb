import { isAscii } from "node:buffer";
import { InputError } from "../errors.ts";
import type { OpenBytes } from "./open-bytes.ts";

interface Decoder {
  write(bytes: Buffer): string;
  end(): string | undefined;
}

export interface DecodeOptions {
  /** In place of detecting it. */
  encoding?: string;
  /** Whether bytes that are not text are refused. If not, each becomes U+FFFD. */
  strict?: boolean;
}

/** The text of a byte stream in UTF-8, UTF-16 or Windows-1252, or in the named encoding. */
export async function* decodeText(
  { head, all }: OpenBytes,
  name: string,
  { encoding, strict = false }: DecodeOptions,
): AsyncGenerator<string> {
  const open = async (chosen: string | undefined) => {
    if (chosen === undefined) throw notText(name, strict);
    return strict && /^utf-(8|16)/.test(chosen)
      ? strictDecoder(chosen, name)
      : lenientDecoder(chosen);
  };
  const known = encoding ?? markedEncoding(head, name);
  let decoder = known === undefined ? undefined : await open(known);
  // ASCII reads the same in both, so the choice waits for enough bytes that are not ASCII.
  let undecided = Buffer.alloc(0);
  for await (const chunk of all) {
    if (decoder) yield decoder.write(chunk);
    else if (undecided.length > 0) {
      const sample = Buffer.concat([undecided, chunk]);
      decoder = await open(guessEncoding(sample));
      yield decoder.write(sample);
    } else if (isAscii(chunk)) yield chunk.toString("latin1");
    else undecided = Buffer.from(chunk);
  }
  if (!decoder && undecided.length > 0) {
    decoder = await open(guessEncoding(undecided));
    yield decoder.write(undecided);
  }
  yield decoder?.end() ?? "";
}

function notText(name: string, strict: boolean): InputError {
  const otherWay = strict ? "" : ", or name its encoding, as in --encoding gb18030";
  return new InputError(`${name}: not UTF-8, UTF-16 or Windows-1252. Save it as UTF-8${otherWay}.`);
}

async function lenientDecoder(encoding: string): Promise<Decoder> {
  // Loaded late, as most commands never need it.
  const { default: iconv } = await import("iconv-lite");
  if (iconv.encodingExists(encoding)) return iconv.getDecoder(encoding);
  throw new InputError(
    `The encoding "${encoding}" is not known. Try utf-8, gb18030, shift_jis or windows-1251.`,
  );
}

function strictDecoder(encoding: string, name: string): Decoder {
  const decoder = new TextDecoder(encoding, { fatal: true });
  return {
    write(bytes) {
      try {
        return decoder.decode(bytes, { stream: true });
      } catch {
        throw notText(name, true);
      }
    },
    end() {
      try {
        return decoder.decode();
      } catch {
        // A character that was cut in half belongs to a torn last line, which the reader judges.
        return "\uFFFD";
      }
    },
  };
}

function markedEncoding(head: Buffer, name: string): string | undefined {
  const start = head.toString("hex", 0, 4);
  if (start.startsWith("efbbbf")) return "utf-8";
  if (start === "fffe0000" || start === "0000feff") return "utf-32";
  if (start.startsWith("fffe")) return "utf-16le";
  if (start.startsWith("feff")) return "utf-16be";
  const sample = head.subarray(0, 4096);
  const zerosAt = (parity: number) =>
    sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (
    Math.max(even, odd) > sample.length / 64 &&
    Math.max(even, odd) > 4 * Math.min(even, odd) + 1
  ) {
    return odd > even ? "utf-16le" : "utf-16be";
  }
  const controls = sample.filter((byte) => byte < 9 || (byte > 13 && byte < 27)).length;
  if (controls <= 2 + sample.length / 50) return undefined;
  throw new InputError(`${name}: not a text file. Save it as UTF-8 text.`);
}

function guessEncoding(sample: Buffer): string | undefined {
  const text = sample.toString("utf8");
  const count = (pattern: RegExp, within = text) => within.match(pattern)?.length ?? 0;
  if (count(/\uFFFD/g) <= count(/[\u0080-\uFFFC]/g)) return "utf-8";
  // Western text has its accented letters one or two at a time; other scripts have long runs.
  const bytes = sample.toString("latin1");
  const isWestern = 8 * count(/[\x80-\xff]{4}/g, bytes) <= count(/[\x80-\xff]/g, bytes);
  return isWestern ? "windows-1252" : undefined;
}
