const COUNT = String.raw`(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)`;
const HAN_COUNT = String.raw`[\d一二两三四五六七八九十半]+`;

/** For each kind of constraint: whole words in English and its neighbours, then Chinese. */
const PATTERNS = {
  time: [
    String.raw`today|tonight|tomorrow|weekend|(?:mon|tues|wednes|thurs|fri|satur|sun)day|morning|afternoon|evening|noon|midnight|january|february|march|april|june|july|august|september|october|november|december|next (?:week|month)|\d{1,2}(?:st|nd|rd|th)|\d{1,2}(?::\d\d)? ?[ap]m|\d{1,2}:\d\d|mañana|demain|morgen|heute|hoy`,
    `[今明后][天晚早]|周[一二三四五六日末]|星期|上午|下午|晚上|早上|${HAN_COUNT}[点号]|明日`,
  ],
  duration: [`${COUNT}[ -](?:night|day|hour|minute|week)s?`, `${HAN_COUNT}个?(?:天|晚|小时|分钟)`],
  budget: [
    String.raw`cheap\w*|budget|affordable|inexpensive|moderately priced|lowest|free of charge|dollars|euros|pounds|barat[oa]|günstig\w*|pas cher`,
    String.raw`[$€£¥] ?\d|\d ?[元块円]|便宜|预算|人均|免费|安い`,
  ],
  party: [
    `${COUNT} (?:people|persons|adults|guests|passengers|tickets|seats|rooms|of us)|(?:table|party|room) (?:for|of) ${COUNT}|kids?|children|toddler|family`,
    `${HAN_COUNT}(?:个人|人|位|张|间)|孩子|老人`,
  ],
  distance: [
    String.raw`near(?:by|est)?|closest|close to|walking distance|within \d+|on the way|halfway`,
    "附近|周边|最近的|公里|沿途|近く",
  ],
  rating: ["stars?|rated|ratings?", "评分|星级"],
  preference: [
    "avoid(?:ing)?|without|non-?stop|direct|vegan|vegetarian|halal|wheelchair|step-free|pets?|dog|economy|business class|first class|aisle|window seat|refundable|wi-?fi|with (?:a )?(?:pool|breakfast|parking)",
    "不要|不走|避开|直飞|直达|素食|无障碍|提供|早餐|经济舱|二等座",
  ],
};

const MATCHERS = Object.entries(PATTERNS).map(([kind, [words, chinese]]) => ({
  kind,
  pattern: new RegExp(String.raw`\b(?:${words})\b|${chinese}`),
}));

export const CONSTRAINTS = Object.keys(PATTERNS);

/** The kinds of constraint that a query states. */
export function constraintsOf(text: string): string[] {
  const lower = text.toLowerCase();
  return MATCHERS.filter(({ pattern }) => pattern.test(lower)).map(({ kind }) => kind);
}
