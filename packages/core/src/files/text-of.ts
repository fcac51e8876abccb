import { InputError } from "../errors.ts";

// Left to choose from all that it knows, the detector misread 9 of 45 files in Windows-1252.
const DETECTION = {
  includeEncodings:
    "ascii utf-8 utf-16 utf-16-le utf-16-be utf-32 cp1252 gb18030 cp932 cp949".split(" "),
};

/** The text of a byte stream. Detour's own files are named as `utf-8`, and users' as `detect`. */
export async function* textOf(
  bytes: AsyncIterable<Buffer>,
  name: string,
  given = "detect",
  onEncoding?: (used: string) => void,
): AsyncGenerator<string> {
  // Both libraries are loaded late, as many commands need neither.
  const { default: iconv } = await import("iconv-lite");
  const { chardet } = given === "detect" ? await import("jschardet") : {};
  function decoderFor(chunk: Buffer) {
    const encoding = chardet ? chardet.detect(chunk, DETECTION).encoding : given;
    if (!encoding) throw new InputError(`${name}: not a text file. Save it as UTF-8 with a BOM.`);
    if (!iconv.encodingExists(encoding)) {
      throw new InputError(
        `The encoding "${encoding}" is not known. Try utf-8, gb18030, shift_jis or windows-1251.`,
      );
    }
    // ASCII is UTF-8 too, and settles nothing about the next chunk.
    onEncoding?.(encoding === "ascii" ? "utf-8" : encoding.toLowerCase());
    return encoding === "ascii" ? undefined : iconv.getDecoder(encoding);
  }
  let decoder: ReturnType<typeof decoderFor>;
  for await (const chunk of bytes) {
    decoder ??= decoderFor(chunk);
    yield decoder?.write(chunk) ?? chunk.toString();
  }
  yield decoder?.end() ?? "";
}
