import { isTown } from "./places-named.ts";
import { EMPTY_PHRASES, MARK, PLAIN_WORDS, TELLING_WORDS } from "./vocabulary.ts";

/** Stands where a sort of place, or a flight or a train, was read. */
export const THING = " ¤ ";
/** With more, a text is about something else. */
const MAX_ASIDES = 5;
/** What follows one of these narrows a request, or names a place. */
const NARROWING =
  /^(?:with|without|has|have|having|serv\w+|offer\w*|that|no|not|non|near|named|called|by|on|in|at|from|around)$/;
const ARTICLE = /^(?:an?|the|some|good|nice|great|my|our)$/;

/**
 * Of what is left of a query, the words that may change what is asked: figures, names, words that
 * are known to, and any other that stands where a limit or a place would. The rest are asides,
 * but only where a place is named: "my shopping list" is no request for a mall.
 */
export function unreadIn(rest: string, namesPlace: boolean): string[] {
  // A sentence that only leads up to the request, as "My sister is in town.", asks for nothing.
  const asked = rest.replace(/^[^§¤\d]*[.!。！](?=[^§¤]*[§¤])/, "").replace(EMPTY_PHRASES, MARK);
  const tokens = asked.match(/[\p{L}\d$£¥€][\p{L}\d']*|[§¤.?!]/gu) ?? [];
  const strangers = [...tokens.entries()].filter(
    // IN, ME and OR are states.
    ([, word]) =>
      !/^(?:[§¤.?!]|'?s|OK)$/.test(word) &&
      (!PLAIN_WORDS.has(word.toLowerCase()) || /^[A-Z]{2}$/.test(word)),
  );
  const matters = ([at, word]: [number, string]) => {
    const opens = /^[.?!]?$/.test(tokens[at - 1] ?? "");
    const before = tokens.slice(0, at).findLast((it) => !ARTICLE.test(it.toLowerCase())) ?? "";
    return (
      !(opens ? /^[A-Z]?[a-z']+$/ : /^[a-z']+$/).test(word) ||
      TELLING_WORDS.test(word) ||
      isTown(word) ||
      tokens[at + 1] === THING.trim() ||
      before === THING.trim() ||
      // "To Disneyland in Anaheim" names a place that is no city.
      (before === "to" && tokens[at + 1] === "in") ||
      NARROWING.test(before)
    );
  };
  const unread =
    !namesPlace || strangers.length > MAX_ASIDES ? strangers : strangers.filter(matters);
  return unread.map(([, word]) => word);
}
