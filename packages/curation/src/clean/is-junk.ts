import { MARKS } from "./redact.ts";

const PLACEHOLDER =
  /^[[(<#]?(null|nil|none|nan|n\/?a|undefined|true|false|object object|(test(ing)? ?)+\d*|lorem ipsum.*|(asdf|qwer|zxcv|sdfg|hjkl)[a-z]*|ref|value|name|div\/0)[ -/:-@[-`{-~]*$/i;
/** Links, markup and what redaction leaves, none of which asks for anything. */
const NOT_WORDS = new RegExp(
  String.raw`https?://\S+|www\.\S+|</?[a-z][^<>]*>|${MARKS.source}`,
  "gi",
);
const TWO_LETTERS = /\p{L}\P{L}*\p{L}/u;
const ONE_KEY_HELD = /^(\p{L})\1{2,}$/iu;

/** Whether a normalised text cannot be anybody's query. */
export function isJunk(text: string): boolean {
  if (ONE_KEY_HELD.test(text) || PLACEHOLDER.test(text)) return true;
  return !TWO_LETTERS.test(/[:<[]|www/.test(text) ? text.replace(NOT_WORDS, "") : text);
}
