import { type Json, parsedOrAsItIs, parseLoosely } from "@detour/core";

/** Whether a text is a whole number that a double would round, as a 64-bit id is. */
export const isLongInteger = (text: string) =>
  /^-?[1-9]\d{15,}$/.test(text) && !Number.isSafeInteger(Number(text));

/** The value that a text holds as JSON, or else the text. Long integers are kept whole, as strings. */
export function exactJson(text: string): Json {
  const value = parsedOrAsItIs(text);
  return typeof value === "string" || !/\d{16}/.test(text) ? value : parseLoosely(text);
}
