import { timeOfDay } from "../world/local-time.ts";

type Figure = "party" | "budget" | "minRating" | "withinKm" | "count" | "days";
type Clock = "arriveBy" | "leaveAfter" | "leaveBy";

/** The figures that a query gives. A sum is in euros, and one in another currency is left unread. */
export type Limits = Partial<Record<Figure, number> & Record<Clock, string>>;

const NUMBER_WORDS = "one two three four five six seven eight nine ten".split(" ");
const HAN_NUMBERS = "一二三四五六七八九十";
const COUNT = `(\\d\\d?|${NUMBER_WORDS.join("|")})`;
const HAN_COUNT = `(\\d\\d?|[两${HAN_NUMBERS}])`;
const SUM = String.raw`(?:(?:€|eur ) ?(\d+)|(\d+) ?(?:€|euros?\b|eur\b))`;
const UNDER =
  "under|below|at most|up to|(?:less|cheaper) than|no(?:t|thing)? (?:more than|over|above)|max(?:imum)?(?: of)?|within|budget(?: of| is|:)?(?: about| around)?";
const RATING = String.raw`([1-4](?:\.\d)?|5(?:\.0)?)`;
const OR_MORE = String.raw`(?:\+| (?:or|and) (?:higher|more|better|above|up|over))`;
const AT_LEAST = "(?:at least|above|over|min(?:imum)?(?: of)?|(?:higher|more|better) than)";
const TIME = String.raw`(noon|midday|midnight|\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b\.?|\d\d?:\d\d)`;
const HAN_TIME = String.raw`((?:早上|上午|中午|下午|傍晚|晚上)?(?:\d\d?|[两${HAN_NUMBERS}]{1,2})(?:点半?|:\d\d)|中午)`;
const ARRIVE = String.raw`(?:arriv|land|get|be|reach)\w*\b(?:(?!\b(?:leav|depart))[^.?!])*?`;

// biome-ignore format: one form a line
const FORMS: [Figure | Clock, string][] = [
  ["budget", `\\b(?:${UNDER}) ${SUM}|${SUM} (?:(?:a|per) \\w+ )?(?:or (?:less|under)|at most|max(?:imum)?|tops|budget)\\b`],
  ["budget", String.raw`(?:不超过|别超过|不高于|预算|低于|最多|少于)是?在?(\d+)欧元?(?:以[内下])?|(\d+)欧元?(?:以[内下]|之内)`],
  ["minRating", `\\b(?:rated|ratings?|score|reviews)(?: of| is)?(?: ${AT_LEAST})? ${RATING}(?: stars?)?${OR_MORE}?`],
  ["minRating", `(?:\\b${AT_LEAST} (?:a )?)?${RATING}(?:${OR_MORE}|[ -]stars?)* (?:rating|rated)|\\b${AT_LEAST} ([1-4]\\.\\d)(?: stars)?|\\b([1-4]\\.\\d)(?: stars)?${OR_MORE}(?: stars)?`],
  ["minRating", `(?:评分[是在为要]*)?${RATING}分?以上|评分(?:[不别]要?低于|至少|高于|超过|大于)${RATING}分?`],
  ["withinKm", String.raw`\b(?:${UNDER}|without going (?:more than|over))(?: an?)? (\d+(?:\.\d)?) ?(?:km|kilomet(?:er|re)s?)\b|(?:不超过)(\d+)公里|(\d+)公里[以之]?内`],
  ["days", `\\b(?<!\\bin |\\bnext )${COUNT}[ -](?:full )?days?\\b|${HAN_COUNT}(?:日游|日(?=行程)|天(?!后|气))`],
  ["count", `\\b(?<=(?:top|best)[ -])${COUNT}\\b|\\b${COUNT}(?= (?:of the )?(?:best|top|most|highest|must)\\b)|前${HAN_COUNT}[名个家]?|${HAN_COUNT}大|(?<=的)([2-9三四五六七八九十]|10)[家个]`],
  ["party", `\\b${COUNT} (?:people|persons?|kids|children|adults?|passengers?|travell?ers?|friends|colleagues|of us|seats?|(?:bus |train |plane |flight )?tickets?)\\b`],
  ["party", `\\b(?:for|with|(?:party|group) of) ${COUNT}\\b(?![ -]?(?:way|[ap]m|nights?|hours?|weeks?|of)\\b|[:/-]\\d)`],
  ["party", `${HAN_COUNT}(?:个人|个朋友|人|位|张)`],
  ["arriveBy", `(?<=\\b${ARRIVE})\\b(?:before|by|no later than) ${TIME}|${HAN_TIME}[之以]?前(?=到|抵达|落地)`],
  ["leaveBy", `\\b(?:before|no later than) ${TIME}|${HAN_TIME}[之以]?前`],
  ["leaveAfter", `(?<!\\b${ARRIVE})\\b(?:after|no earlier than) ${TIME}|${HAN_TIME}[之以]?后`],
];
const PATTERNS = FORMS.map(([name, source]) => [name, new RegExp(source, "i")] as const);

function numberOf(written: string): number {
  const word = written.toLowerCase().replace("两", "二");
  if (word.length === 2 && word.startsWith("十")) return 10 + numberOf(word.slice(1));
  return Number(word) || 1 + Math.max(NUMBER_WORDS.indexOf(word), HAN_NUMBERS.indexOf(word));
}

function clockOf(written: string): string {
  if (/midnight/i.test(written)) return "24:00";
  const [, hours = "12", minutes = "0"] =
    new RegExp(`(\\d\\d?|[两${HAN_NUMBERS}]+)(?:[:.](\\d\\d))?`).exec(written) ?? [];
  const hour = numberOf(hours);
  const ofDay = /p\.?m|下午|晚/i.test(written)
    ? (hour % 12) + 12
    : /a\.?m/i.test(written)
      ? hour % 12
      : hour;
  return timeOfDay(60 * ofDay + (written.endsWith("半") ? 30 : Number(minutes)));
}

/** A text's limits, and the text with `mark` in their place. */
export function limitsIn(text: string, mark: string): { limits: Limits; rest: string } {
  const limits: Limits = {};
  let rest = text;
  for (const [name, form] of PATTERNS) {
    const [phrase, ...groups] = (limits[name] === undefined && form.exec(rest)) || [];
    if (phrase === undefined) continue;
    const value = groups.find(Boolean) ?? "";
    if (name === "arriveBy" || name === "leaveBy" || name === "leaveAfter")
      limits[name] = clockOf(value);
    else limits[name] = numberOf(value);
    rest = rest.replace(form, mark);
  }
  return { limits, rest };
}
