import { isTown } from "./places-named.ts";
import {
  BACKGROUND,
  EMPTY_PHRASES,
  EMPTY_SIGNS,
  PLAIN_WORDS,
  TELLING_WORDS,
} from "./plain-words.ts";
import { MARK } from "./vocabulary.ts";

/** What a query is about. The weather and a fact have no limits that an aside could hold. */
export type Subject = "place" | "journey" | "plan";

/** With more, a text is about something else. */
const MAX_ASIDES = 8;
const CLAUSE = /[^.?!,;:。—()]+[.?!,;:。—()]*/g;
/** What follows one of these names a place, or narrows a request. */
const PLACING = /^(?:near|named|called|on|in|at|from|around|via|[在从到去经])$/;
const NARROWING =
  /^(?:with|without|has|have|having|serv\w+|offer\w*|that|no|not|non|by|be|somewhere|something|[有带要含吃])$/;
const ARTICLE = /^(?:an?|the|some|good|nice|great|my|our|的)$/;
const DEMANDS =
  /\b(?:must|should|needs?|wants?|prefer\w*|ideally|like|love|has to)\b|[要想需须得]|最好|希望|喜欢/i;
const ASKS =
  /^\W*(?:and |also )?(?:is|are|do|does|can|how|what|which|where)\b.*\?|[吗呢]|多少|怎么/i;
const TELLS =
  /\b(?:i|we|my|our|it's|me|us|he|she|they|so|as|because|since|thanks|sorry)\b|\p{sc=Han}/iu;
const HAN = /\p{sc=Han}/u;

function tokensOf(clause: string): string[] {
  // Of the Chinese words that say nothing, those stay that tell what the next one is.
  const bare = clause
    .replace(EMPTY_PHRASES, MARK)
    .replace(EMPTY_SIGNS, (word) =>
      /^[在从到去经有带要含的和跟]$/.test(word) ? ` ${word} ` : " · ",
    );
  return bare.match(/\p{sc=Han}+|[\p{L}\d$£¥€][\p{sc=Latin}\d']*|[§¤¶·]/gu) ?? [];
}

const isStranger = (word: string) =>
  !/^(?:[§¤¶·在从到去经有带要含的和跟]|'?s|OK|EV)$/.test(word) &&
  // IN, ME and OR are states.
  (!PLAIN_WORDS.has(word.toLowerCase()) || /^[A-Z]{2}$/.test(word));

/**
 * Of what is left of a query, the words that may change what is asked: figures, names, words that
 * are known to, and any other that stands where a limit or a place would. The rest are asides,
 * but only where a place is named: "my shopping list" is no request for a mall.
 */
export function unreadIn(rest: string, namesPlace: boolean, subjects: Subject[]): string[] {
  // A sentence that only leads up to the request, as "My sister is in town.", asks for nothing.
  const asked = rest.replace(/^[^§¤¶\d]*[.!。](?=[^§¤¶]*[§¤¶])/, "");
  const telling = [
    TELLING_WORDS.any,
    ...subjects.map((it) => TELLING_WORDS[it === "plan" ? "place" : it]),
  ];
  let [asides, hasBegun] = [0, false];
  return (asked.match(CLAUSE) ?? []).flatMap((clause, index, clauses) => {
    const opens = !/[,(]$/.test(clauses[index - 1] ?? "");
    const tokens = tokensOf(clause);
    const [isBare, hasThing] = [!/[§¤¶]/.test(clause), clause.includes("¤")];
    const isWish = !hasThing && (DEMANDS.test(clause) || (hasBegun && !TELLS.test(clause)));
    const isStrict =
      subjects.includes("plan") ||
      // Beside what is asked, only a clause that tells of the user has room for an aside.
      (!isBare && !TELLS.test(clause)) ||
      (isBare && hasBegun && ASKS.test(clause)) ||
      (subjects.includes("place") && isWish) ||
      (subjects.length > 0 && hasThing && HAN.test(clause));
    hasBegun ||= !isBare;
    const matters = (word: string, at: number) => {
      const [lower, isHan] = [word.toLowerCase(), HAN.test(word)];
      const before = tokens.slice(0, at).findLast((it) => !ARTICLE.test(it.toLowerCase())) ?? "";
      const isName = !isHan && !(at === 0 && opens ? /^[A-Z]?[a-z']+$/ : /^[a-z']+$/).test(word);
      // "Priya is in Leeds" names a person.
      const isPerson =
        isName &&
        /^\S+(?:'s| is| lives| will be| comes)?(?: coming| based)? (?:in|from) ¶/.test(
          tokens.slice(at).join(" "),
        );
      if (
        isPerson &&
        /^(?:and|but)?$|^(?:friend|sister|brother|colleague)$/.test(before) &&
        /¶.*¶/.test(rest) &&
        !isTown(word)
      )
        return false;
      if (isName || telling.some((words) => words.test(word))) return true;
      if (BACKGROUND.has(lower.replace(/'s$/, ""))) return false;
      if (isHan && isBare && subjects.length === 0 && !ASKS.test(clause) && before !== "在")
        return false;
      // One sign alone is what is left of a word that says nothing.
      if (isHan && word.length === 1 && tokens[at + 1] !== "¤") return false;
      const isBesidePlace = isHan
        ? before === "¶" || (/[和跟]/.test(before) && !isBare)
        : tokens[at - 2] === "¶" && /^(?:and|or|to)$/.test(before) && !tokens[at + 1];
      return (
        isStrict ||
        isBesidePlace ||
        isTown(word) ||
        tokens[at + 1] === "¤" ||
        (before === "¤" && subjects.length > 0) ||
        // "To Disneyland in Anaheim" names a place that is no city.
        (before === "to" && tokens[at + 1] === "in") ||
        PLACING.test(before) ||
        (subjects.length > 0 && NARROWING.test(before)) ||
        ++asides > MAX_ASIDES
      );
    };
    return tokens.filter((word, at) => isStranger(word) && (!namesPlace || matters(word, at)));
  });
}
