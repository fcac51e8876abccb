import { stripVTControlCharacters } from "node:util";

const PLAIN = /^[!-~]+(?: [!-~]+)*$/;
// The joiners U+200C and U+200D stay: Persian and the Indic scripts spell with them.
const INVISIBLE = /(?![\u200c\u200d])[\p{Cf}\p{Cs}]/gu;

/** NFKC, with plain quotes and single spaces, and without colour codes and invisible characters. */
export function normalise(text: string): string {
  if (PLAIN.test(text)) return text;
  return stripVTControlCharacters(text)
    .replace(INVISIBLE, "")
    .normalize("NFKC")
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”]/g, '"')
    .replaceAll("\u2212", "-")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}
