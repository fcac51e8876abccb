const WORD = String.raw`\p{Lu}[\p{L}'-]+`;
const NAME = `${WORD}(?: (?:(?:van|von|der|de|la|da|bin|[A-Z]\\.?) ){0,2}(?!I')${WORD}){0,3}`;
const ENDS_NAME =
  "(?:and|but|so|i|i'm|im|i'd|we|my|please|can|could|from|for|with|on|in|at|to|not|now|is|the|a|" +
  "what|going|spelled|spelt|misspelled|wrong|missing|incorrect|different|saved|listed)\\b";
const PLAIN_WORD = String.raw`(?!${ENDS_NAME})[a-z\u00c0-\u024f][a-z\u00c0-\u024f'-]*`;
const DATE =
  String.raw`\d{1,4}[-./年]\d\d?[-./月]\d{1,4}日?|` +
  String.raw`(?:the )?(?:\d\d?(?:st|nd|rd|th)? (?:of )?[a-z]{3,9}|[a-z]{3,9} \d\d?(?:st|nd|rd|th)?),? \d{4}`;
const STREET =
  String.raw`(?:\d{1,5}[a-z]?,?(?: [\p{L}\d'.-]+){1,4}? ` +
  "(?:street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|way|court|ct|place|pl|" +
  String.raw`close|terrace|square|crescent|highway|parkway|circle)\b|` +
  String.raw`\d{1,5},? (?:rue|avenue|calle|via)(?: [\p{L}'-]+){1,3}|(?:[\p{L}.-]+ ){1,3}?\d{1,4}[a-z]?(?=[,.]|$)|\d{1,5}(?: \p{L}+){1,2}(?=[,.]|$)(?<![ap]m))` +
  String.raw`(?:,? (?:apt|apartment|flat|unit|suite)\.? ?#?\w+)?`;

/** Each has the words that announce a detail as its first group, and the detail after them. */
const DETAILS: [mark: string, pattern: RegExp][] = [
  [
    "[name]",
    new RegExp(
      String.raw`(\b(?:(?:[Mm]y|[Hh]is|[Hh]er|[Pp]assenger|[Gg]uest|[Ll]ast|[Ff]irst|[Ff]ull)(?: full| first| last)? (?:sur)?name(?: is|'s|:)|(?:under|in) the name(?: of)?) )${NAME}`,
      "gu",
    ),
  ],
  [
    "[name]",
    new RegExp(
      String.raw`(\bmy(?: full| first| last)? (?:sur)?name(?: is|'s|:) )${PLAIN_WORD}(?: ${PLAIN_WORD})?`,
      "gi",
    ),
  ],
  [
    "[name]",
    /(我的名字[是叫]|姓名[是:] ?|(?<!\p{L})我叫(?![了个的车辆一出外]))\p{sc=Han}{2,4}(?!\p{L})/gu,
  ],
  [
    "[address]",
    new RegExp(
      String.raw`(\b(?:(?:my|our|home|billing) address(?: is|:)|(?:i|we) live at|my (?:home|house)(?: is)? at) )${STREET}`,
      "giu",
    ),
  ],
  [
    "[address]",
    /(我家?住在?|我家在|我的地址[是:]?|家庭住址[是:]?)\p{sc=Han}{2,20}\d+号(?:\d+(?:号?楼|栋|单元|室))*/gu,
  ],
  [
    "[birthday]",
    new RegExp(
      String.raw`((?:\b(?:date of birth|birth ?date|dob|my birthday|i was born)|出生日期|生日)(?: is| on|[:是为])? ?)(?:${DATE})`,
      "gi",
    ),
  ],
];
const ANNOUNCES = /name|address|live at|my ho|birth|dob|born|我叫|名|住|我家|地址|生日/i;

/** Replaces the names, home addresses and dates of birth that a normalised text announces. */
export function withoutStatedIdentity(text: string): string {
  if (!ANNOUNCES.test(text)) return text;
  return DETAILS.reduce((clean, [mark, pattern]) => clean.replace(pattern, `$1${mark}`), text);
}
