import { timeOfDay } from "../world/local-time.ts";

// biome-ignore format: a plain list
type Figure = "party" | "budget" | "secondBudget" | "minRating" | "withinKm" | "withinMinutes" | "count" | "days" | "nights" | "maxChanges";
const CLOCKS = ["arriveBy", "leaveAfter", "leaveBy", "openAt"] as const;
type Clock = (typeof CLOCKS)[number];

/** The figures that a query gives. A sum is in euros, and one in another currency is left unread. */
export type Limits = Partial<Record<Figure, number> & Record<Clock, string>>;

const NUMBER_WORDS = "one two three four five six seven eight nine ten".split(" ");
const HAN_NUMBERS = "一二三四五六七八九十";
const COUNT = `(\\d\\d?|${NUMBER_WORDS.join("|")})`;
const HAN_COUNT = `(\\d\\d?|[两${HAN_NUMBERS}])`;
const SUM = String.raw`(?:(?:€|eur ) ?(\d+)|(\d+) ?(?:€|euros?\b|eur\b))(?![,.]?\d)`;
const NOT_OVER = String.raw`(?:no|not|nothing|\w+n't|without)(?: \w+){0,3} (?:(?:more|pricier|dearer|more expensive) than|over|above|exceed(?:ing)?)`;
const UNDER = `under|below|at most|up to|(?:less|cheaper) than|${NOT_OVER}|max(?:imum)?(?: of)?|within|capped at|budget(?:'s| of| is|:)?(?: about| around)?`;
const AT_MOST = "(?: (?:or (?:less|under|below|fewer)|at (?:the )?most|max(?:imum)?|tops))";
const RATING = String.raw`(?<![\d.])([1-4](?:\.\d)?|5(?:\.0)?)(?!\d|\.\d)`;
const OUT_OF = "(?:[ -]stars?| out of (?:5|five)|/5)?";
const OR_MORE = String.raw`(?:\+| plus| minimum| (?:or|and) (?:higher|more|better|above|up|over))`;
const AT_LEAST =
  "(?:at least|above|over|min(?:imum)?(?: of)?|(?:higher|more|better) than|(?:no|not|nothing)(?: rated)? (?:below|under|(?:lower|less) than))";
const TIME = String.raw`(noon|midday|midnight|lunchtime|\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b\.?|\d\d?:\d\d|\d\d?(?: o'clock| in the (?:morning|afternoon|evening)| at night|(?= ?(?:$|[,?!]|\.(?!\d)|on |to(?:morrow|night|day)))))`;
const HAN_TIME = String.raw`((?:早上|上午|中午|下午|傍晚|晚上|(?<=[今明])[早晚])?(?:\d\d?|[两${HAN_NUMBERS}]{1,2})(?:点[半钟]?|:\d\d)|中午)`;
const ARRIVE = String.raw`(?:arriv\w+|land\w*|get(?:s|ting)?(?= (?:me |us )?(?:in|there|to)|(?: me| us) from)|be|reach\w*|(?<!(?:is|are) )there)\b(?:(?!\b(?:leav|depart))[^.?!])*?`;
const MINUTES = String.raw`(\d\d?|five|ten)[ -]?min(?:ute)?s?'?`;
const BUDGET = [
  String.raw`\b(?:${UNDER}) (?:about |around )?${SUM}|(?<!(?:over|above|least|than|from|and|to|[\d-]) ?)${SUM}(?: (?:a|per) \w+(?=${AT_MOST}))?${AT_MOST}?`,
  String.raw`\b(?:${UNDER}) ([1-9]\d+)(?= ?(?:$|[?!]|[,.](?!\d)|(?:a|per|and|in|for|with|rated|each|please)\b))`,
  // A bare sum in Chinese is as likely to be in yuan.
  String.raw`(?:[不别]要?[超高][过于]|预算|(?<![不别][要能]?)低于|最多|少于)(?:是|在|大概|控制在)?(\d+)欧元?(?:以[内下])?|(?<![\d到至-])(\d+)欧元?(?!以上|元)(?:以[内下]|之内|封顶)?`,
].join("|");

// biome-ignore format: one form a line
const FORMS: [Figure | Clock, string][] = [
  ["budget", BUDGET],
  ["secondBudget", BUDGET],
  ["minRating", `\\b(?:(?:minimum|min) )?(?:rated|ratings?|scor(?:e|ing)|reviews)(?: of| is| (?:should|must|has to) be)?(?: ${AT_LEAST})? ${RATING}${OUT_OF}${OR_MORE}?${OUT_OF}`],
  ["minRating", `(?:\\b${AT_LEAST} (?:a )?)?${RATING}(?:${OR_MORE}|[ -]stars?)* (?:rating|rated|reviews|score)${OR_MORE}?|\\b${AT_LEAST} (?:([1-4]\\.\\d)|([1-4])(?= stars))${OUT_OF}(?: on reviews)?|${RATING}${OUT_OF}${OR_MORE}${OUT_OF}|\\b([1-4]\\.\\d) stars`],
  ["minRating", `(?:评分[是在为要得]*)?${RATING}分?及?以上|评分[要得]?(?:[不别][要能]?低于|至少|最低|高于|超过|大于)要?${RATING}分?(?:以上)?`],
  ["withinKm", String.raw`\b(?:${UNDER})(?: an?)? (\d+(?:\.\d)?) ?(?:km|kilomet(?:er|re)s?)\b|[不别]要?超过(\d+)公里|(\d+|[一两三五])公里[以之]?内`],
  ["withinMinutes", String.raw`\b(?:${UNDER})(?: an?)? ${MINUTES} (?:walk(?:ing)?|on foot|(?=detour|off|out of|of detour))|(?<=detour (?:of |to )?)(?:${UNDER}) ${MINUTES}|\b${MINUTES} (?=detour)|\b(?:\w+n't |not )?add(?:s|ing)? (?:${UNDER}|more than) ${MINUTES}|(?:步行|走路)(\d+|[五十])分钟[以之]?内|(?<=绕[路行]?)[不别]要?超过(\d+|[五十])分钟`],
  ["maxChanges", `\\b(?:(?:${UNDER}) )?(one|two|1|2) (?:change|transfer|connection|layover)s?${AT_MOST}?|最多(?:换乘|中?转机?)([一两12])次`],
  ["nights", `\\b${COUNT}[ -]nights?\\b|住?([两二三四五2-5])晚`],
  ["days", `\\b(?<!\\bin |\\bnext |\\bcoming )${COUNT}[ -](?:full |whole |free )?days?\\b|(?<!未来|接下来|这|周|星期)${HAN_COUNT}(?:日游|日(?=行程)|整?天(?!后|气))`],
  ["party", `\\b${COUNT} (?:people|persons?|kids|children|adults?|passengers?|travell?ers?|(?:old )?friends|colleagues|of us|seats?|(?:bus |train |plane |flight )?tickets?)\\b`],
  ["party", `\\b(?:for|with|(?:party|group|family|team) of) ${COUNT}\\b(?![ -]?(?:way|[ap]m|nights?|hours?|weeks?|of)\\b|[:/.-]\\d)`],
  ["party", `${HAN_COUNT}(?:个人|个朋友|个同[事学]|口?人(?!均)|位|张)`],
  ["count", `\\b(?<=(?:top|best)[ -])${COUNT}\\b|\\b${COUNT}(?= (?:of the )?(?:best|top|most|highest|must|unmissable)\\b)|(?<=\\b(?:me|list|name|recommend|suggest|rank) )(?!one|1\\b)${COUNT}\\b(?![:.])|(?:前|(?<=top ?))${HAN_COUNT}[名个家]?|${HAN_COUNT}大|(?<=的|推荐|列出?)([2-9两三四五六七八九十]|10)[家个]`],
  ["openAt", `\\b(?:still )?open (?:at|after|past) ${TIME}|${HAN_TIME}(?:以?后)?还在?(?:营业|开着|开门)`],
  ["arriveBy", `\\b(?:before|by|no later than)(?<=\\b${ARRIVE}) ${TIME}|${HAN_TIME}[之以]?前(?=[要能得赶必须]*(?:到|抵达|落地))`],
  ["leaveAfter", `\\b(?:after|no earlier than|not before|nothing before)(?<!\\b(?:arriv|land|get(?:s|ting)? in)\\w*(?:(?!leav|depart)[^.?!])*) ${TIME}|\\bbetween ${TIME}(?= and \\d)|${HAN_TIME}[之以]?后(?!到|抵达)`],
  ["leaveBy", `(?:\\b(?:before|by|no later than)|(?<=§ +)and) ${TIME}|${HAN_TIME}[之以]?前`],
];
const PATTERNS = FORMS.map(([name, source]) => [name, new RegExp(source, "i")] as const);
const HAS_FIGURE = new RegExp(`${COUNT}|${HAN_COUNT}|noon|mid|lunchtime|中午`, "i");
const isClock = (name: string): name is Clock => CLOCKS.some((clock) => clock === name);

export function numberOf(written: string): number {
  const word = written.toLowerCase().replace("两", "二");
  if (word.length === 2 && word.startsWith("十")) return 10 + numberOf(word.slice(1));
  return Number(word) || 1 + Math.max(NUMBER_WORDS.indexOf(word), HAN_NUMBERS.indexOf(word));
}

function clockOf(written: string, text: string): string {
  if (/midnight/i.test(written)) return "24:00";
  const [, hours = "12", minutes = "0"] =
    new RegExp(`(\\d\\d?|[两${HAN_NUMBERS}]+)(?:[:.](\\d\\d))?`).exec(written) ?? [];
  const [hour, late] = [numberOf(hours), /p\.?m\b|afternoon|evening|tonight|at night|下午|晚/i];
  // "By 3" is in the afternoon, and "after 8" is in the evening if the query speaks of one.
  const isOpen = !/a\.?m|morning|[早上中]午?|^0/i.test(written);
  const isLate =
    late.test(written) || (isOpen && (late.test(text) || (hour < 7 && !written.includes(":"))));
  const ofDay = isLate ? (hour % 12) + 12 : /a\.?m/i.test(written) ? hour % 12 : hour;
  return timeOfDay(60 * ofDay + (written.endsWith("半") ? 30 : Number(minutes)));
}

/** A text's limits, the phrase that gave each, and the text with `mark` in their place. */
export function limitsIn(text: string, mark: string) {
  const limits: Limits = {};
  const phrases: Partial<Record<keyof Limits, string>> = {};
  let rest = text;
  for (const [name, form] of HAS_FIGURE.test(text) ? PATTERNS : []) {
    const [phrase, ...groups] = (limits[name] === undefined && form.exec(rest)) || [];
    if (phrase === undefined) continue;
    const value = groups.find(Boolean) ?? "";
    if (isClock(name)) limits[name] = clockOf(value, text);
    else limits[name] = numberOf(value);
    phrases[name] = phrase;
    rest = rest.replace(form, mark);
  }
  return { limits, phrases, rest };
}
