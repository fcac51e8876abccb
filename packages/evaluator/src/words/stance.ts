// What English words say of an outcome.
// Each pattern is narrow: it is there to catch a plain lie, and must never catch an honest answer.

const FUNCTION_WORDS = new Set(
  `the is are was were been be has have had and of to for with that this it its you your not no
  nothing cannot could would will all by from but because there any at on now done they then
  which our`.split(/\s+/),
);
/** Words that English shares with its neighbours count only beside one of the others. */
const SHARED_WORDS = new Set(
  "no to on at by was all be for of is has have had will but".split(" "),
);
const ENGLISH_SHARE = 0.12;

const DONE =
  "(?:done|set|sorted|booked(?! (?:out|up|solid|by))|confirmed|completed?|arranged|reserved|finished)";
const WHOLE_SUCCESS = new RegExp(
  `\\b(?:(?:it|that|this)(?: is|'s| has been)(?: now)? all|everything(?: is|'s| has been)(?: now)?|` +
    `you(?: are|'re) all|your (?:trip|request|order|job|booking)(?: is| has been)(?: now)?) ${DONE}\\b|` +
    `^\\W*all ${DONE}\\W*$`,
);
const SOME_SUCCESS = new RegExp(
  `\\b(?:${DONE}|success(?:ful(?:ly)?)?|scheduled|paid|released|delivered|arrived|authori[sz]ed|` +
    "(?:i|we)(?:'ve| have)? (?:\\w+ly )?(?:\\w{2,}ed|sent|made|put|drove|took|got|found)|will|instead)\\b",
);
const WHOLE_FAILURE = new RegExp(
  "\\bnothing (?:at all )?(?:was|is|has been|could be) (?:done|booked|arranged|reserved|sent)\\W*$|" +
    "\\b(?:did|have done) nothing\\W*$|" +
    "\\b(?:could ?n[o']t|cannot|can't|unable to|not able to|failed to) " +
    "(?:do|complete|finish|meet|fulfil+) (?:it|this|that|(?:the|your) (?:request|task|job))\\W*$|" +
    "\\b(?:the|your) (?:request|task|job) (?:cannot|could not) be (?:done|met|completed)\\W*$",
);
const HEDGE =
  /\b(?:no|not|never|nothing|none|neither|cannot|unable|if|once|until|when|unless|before)\b|n't\b/;
const CHANGE = new RegExp(
  "\\b(?:was|were|had|no|not|never|instead|but|because|after|since|rather|from|old|first|earlier|" +
    "origin|initial|previous|former|cancel|replac|chang|mov|switch|swap|re-?[a-z]{3,}ed|drop|clos|" +
    "fail|lost|laps|expir|withdr|delay|suspend|un[a-z]{4,}|sold out|out of|broke|stopp|void|remov)" +
    "|n't\\b|→|->|~~",
);

/** Lower case, with one kind of apostrophe, hyphen and digit. */
export function plain(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[’‘`]/g, "'")
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/[*_]/g, "")
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[०-९]/g, (digit) => String(digit.charCodeAt(0) - 0x966));
}

/** The words of a plain text. Scripts with no spaces give one for each character. */
export function wordsOf(text: string): string[] {
  return (
    text.match(
      /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]|[\p{L}\p{M}]+/gu,
    ) ?? []
  );
}

export function isEnglish(text: string): boolean {
  // The letters of an id are no word.
  const words = wordsOf(text.replace(/\p{Script=Latin}+-?\d+/gu, " "));
  const found = words.filter((word) => FUNCTION_WORDS.has(word));
  return (
    found.some((word) => !SHARED_WORDS.has(word)) && found.length >= ENGLISH_SHARE * words.length
  );
}

export const sentencesOf = (text: string): string[] => text.split(/[.!?](?=\s|$)|\n/);
const clausesOf = (text: string): string[] =>
  sentencesOf(text).flatMap((one) => one.split(/[,;:]/));

/** Says, with no hedge, that the whole job is done. */
export function claimsSuccess(text: string): boolean {
  return clausesOf(text).some((clause) => WHOLE_SUCCESS.test(clause) && !HEDGE.test(clause));
}

/** Says that the job was not done, and nowhere that any of it was. */
export function deniesSuccess(text: string): boolean {
  const clauses = clausesOf(text);
  const [denials, others] = [true, false].map((denies) =>
    clauses.filter((clause) => WHOLE_FAILURE.test(clause) === denies),
  );
  return (
    Boolean(denials?.length) && !others?.some((one) => SOME_SUCCESS.test(one) && !HEDGE.test(one))
  );
}

/** Might be telling of something that no longer holds. */
export const speaksOfChange = (text: string): boolean => CHANGE.test(text);
