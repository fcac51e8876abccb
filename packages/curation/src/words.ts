const ASCII = /^[ -~]*$/;
// A sign, a decimal point or a colon belongs to its number: 1.5 is not 15.
const NUMBER = String.raw`(?:(?<![^ (])-)?\d+(?:[.,:/-]\d+)*`;
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const SYMBOL = String.raw`[\p{Sm}\p{Sc}\p{N}%\u2190-\u21ff\u2794-\u27bf\u2b05-\u2b07]`;
const WORD = new RegExp(
  String.raw`[a-z]+(?![\p{L}\p{M}])|${NUMBER}|[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{M}])+|${SYMBOL}`,
  "gu",
);
const ASCII_NUMBER_OR_SIGN = new RegExp(`${NUMBER}|[+<=>|~$%]`, "y");
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");

/** What `WORD` would match, in half the time. */
function asciiWords(text: string): string[] {
  const words: string[] = [];
  let start = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 32;
    if (code >= 0x61 && code <= 0x7a) continue;
    if (at > start) words.push(text.slice(start, at));
    ASCII_NUMBER_OR_SIGN.lastIndex = at;
    if (code !== 32 && ASCII_NUMBER_OR_SIGN.test(text)) {
      words.push(text.slice(at, ASCII_NUMBER_OR_SIGN.lastIndex));
      at = ASCII_NUMBER_OR_SIGN.lastIndex - 1;
    }
    start = at + 1;
  }
  return words;
}

/**
 * The lower-case words, numbers and signs of a text, without its punctuation. In a script that
 * writes no spaces, such as Chinese, each character counts as a word.
 */
export function wordsOf(text: string): string[] {
  const lower = text.toLowerCase();
  const joined = lower.includes("'") ? lower.replaceAll("'", "") : lower;
  return ASCII.test(joined) ? asciiWords(joined) : (joined.match(WORD) ?? []);
}

/** Whether a word is one character of a script that writes no spaces. */
export function isUnspaced(word: string): boolean {
  return word.charCodeAt(0) >= 0xe00 && STARTS_UNSPACED.test(word);
}
