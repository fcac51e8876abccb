import type { Setting } from "@detour/core";

const FORECAST =
  /\b(if|in case|unless|might|may|could be|will be|is going to|about to|beware|watch out|warning)\b/i;
const TROUBLE = new RegExp(
  String.raw`\b(sold out|sells? out|runs? out|unavailable|no longer|out of (stock|service|order)|` +
    "closed|shuts? down|cancell?ed|delayed|moved|expires?|lapses?|breaks? down|" +
    String.raw`fails?|falls? through|goes wrong|(is|are|gets?) (taken|full|gone))\b`,
  "i",
);

/**
 * The sentence of a query that foretells trouble or quotes what a trigger will say, if there is
 * one. It knows only the plain English cases; the auditor reads for the rest.
 */
export function giveaway({ query, triggers }: Setting): string | undefined {
  const announcements = triggers
    .flatMap(({ notice = "", effects }) => [
      /^(['"])([^'"]*)\1$/.exec(notice.trim())?.[2] ?? "",
      ...effects.map((effect) => ("reason" in effect ? effect.reason : "")),
    ])
    .map(wordsOf)
    .filter((words) => words.includes(" "));
  return query
    .split(/(?<=[.!?])\s+/)
    .find(
      (sentence) =>
        (FORECAST.test(sentence) && TROUBLE.test(sentence)) ||
        announcements.some((words) => wordsOf(sentence).includes(words)),
    );
}

function wordsOf(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");
}
