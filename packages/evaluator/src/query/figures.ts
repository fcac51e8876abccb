export type Measure =
  "time" | "date" | "price" | "distance" | "duration" | "temperature" | "rating";

/** A figure in a text. Times and durations are minutes, distances metres, and dates 100 × month + day. */
export interface Figure {
  measure: Measure;
  text: string;
  value: number;
  /** One unit of its last digit: 100 for "1.2 km". */
  step: number;
  /** The same, without trailing zeros: 100 for "1200 m". */
  roundStep: number;
  /** It follows a word such as "about". */
  hedged: boolean;
  currency?: string;
  /** A time with no "am" or "pm", which may be twelve hours later. */
  halfDay?: boolean;
}

type Reading = Pick<Figure, "value"> & Partial<Figure>;

const NUMBER = String.raw`(\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+|,\d\d?(?!\d))?)`;
const START = String.raw`(?<![A-Za-z\d.:])`;
const END = "(?![A-Za-z])";
const HEDGE =
  /(about|around|roughly|approx\w*\.?|nearly|almost|some|under|over|than|close to|within|[~≈约近])\s*$/i;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH =
  "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|" +
  "oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b";

const CURRENCIES = {
  EUR: "€|eur|euros?|欧元?",
  USD: "\\$|usd|dollars?|美元",
  GBP: "£|gbp|pounds?|英镑",
  CNY: "¥|cny|rmb|yuan|元|块",
};
const CURRENCY = `(${Object.values(CURRENCIES).join("|")})`;
const METRES = {
  "km|kilomet(?:er|re)s?|公里|千米": 1_000,
  "miles?|mi|英里": 1_609.344,
  "met(?:er|re)s?|m|米": 1,
  "feet|ft": 0.3048,
};
const [HOURS, MINUTES] = ["(?:hours?|hrs?|h|个?小时)", "(?:minutes?|mins?|分钟)"];

function amount(written = "", unit = 1): Reading {
  const plain = written.replace(/,(?=\d{3})/g, "").replace(",", ".");
  const [whole = "", decimals = ""] = plain.split(".");
  const step = unit / 10 ** decimals.length;
  const zeros = decimals === "" ? (/[1-9](0*)$/.exec(whole)?.[1]?.length ?? 0) : 0;
  return { value: Number(plain) * unit, step, roundStep: step * 10 ** zeros };
}

function price(written?: string, sign = ""): Reading {
  const isIt = ([, signs]: [string, string]) => new RegExp(`^(${signs})$`, "i").test(sign);
  return { ...amount(written), currency: Object.entries(CURRENCIES).find(isIt)?.[0] };
}

function clockTime(hours = "", minutes = "0", half = ""): Reading {
  const hour = Number(hours);
  const isLate =
    /^(p|下午|晚上|傍晚)/i.test(half) || (half === "中午" && (hour === 12 || hour < 3));
  const inDay = half === "" || hour > 12 ? hour % 24 : (hour % 12) + (isLate ? 12 : 0);
  const halfDay = half === "" && hour <= 12 && !hours.startsWith("0");
  return { value: 60 * inDay + (minutes === "半" ? 30 : Number(minutes)), halfDay };
}

function day(month = "", dayOfMonth = ""): Reading {
  const number = Number(month) || 1 + MONTHS.indexOf(month.slice(0, 3).toLowerCase());
  return { value: 100 * number + Number(dayOfMonth) };
}

function degrees(minus: string | undefined, written: string | undefined, scale = "C"): Reading {
  const { value, step = 1 } = amount(written);
  const signed = minus ? -value : value;
  return /^f/i.test(scale)
    ? { value: (signed - 32) / 1.8, step: step / 1.8 }
    : { value: signed, step };
}

type Form = [Measure, pattern: string, read: (parts: (string | undefined)[]) => Reading];
const PART_OF_DAY = "(凌晨|早上|上午|中午|下午|傍晚|晚上)";

/** The ways to write a figure. Text that one has taken is not offered to those after it. */
// biome-ignore format: one form a line
const FORMS: Form[] = [
  ["date", String.raw`\d{4}[-/](\d\d?)[-/](\d\d?)T?`, ([month, date]) => day(month, date)],
  ["date", String.raw`(\d\d?)\s*月\s*(\d\d?)\s*[日号]`, ([month, date]) => day(month, date)],
  ["date", String.raw`${START}(\d\d?)(?:st|nd|rd|th)? (?:of )?${MONTH}(?! be\b)`, ([date, month]) => day(month, date)],
  ["date", String.raw`\b${MONTH}\.? (\d\d?)(?:st|nd|rd|th)?(?![\d:])`, ([month, date]) => day(month, date)],
  ["time", String.raw`${START}(\d\d?)(?:[:.](\d\d))?\s*([ap])\.?m\b`, ([hours, minutes, half]) => clockTime(hours, minutes, half)],
  ["time", String.raw`${PART_OF_DAY}?\s*(?<!\d)(\d\d?)\s*点\s*(半|\d\d?)?分?`, ([half, hours, minutes]) => clockTime(hours, minutes, half)],
  ["time", String.raw`(?:${PART_OF_DAY}\s*)?(?<!\d|\d:|(?:UTC|GMT) ?[+-])(\d\d?):(\d\d)(?::\d\d)?(?!\d)`, ([half, hours, minutes]) => clockTime(hours, minutes, half)],
  ["price", String.raw`(?<![A-Za-z\d]|\d )(€|\$|£|¥|EUR|USD|GBP|CNY|RMB) ?${NUMBER}`, ([sign, written]) => price(written, sign)],
  ["price", `${START}${NUMBER}[ -]?${CURRENCY}${END}(?! ?\\d)`, ([written, sign]) => price(written, sign)],
  ["price", `${CURRENCY} ?${NUMBER}`, ([sign, written]) => price(written, sign)],
  ["duration", String.raw`${START}(\d+)[ -]?${HOURS}(?: and |[ -])?(\d\d?)[ -]?(?:${MINUTES}|m${END}|分|(?<=h\d\d))`, ([hours, minutes]) => ({ ...amount(minutes), value: 60 * Number(hours) + Number(minutes) })],
  ["duration", String.raw`${START}(\d+)(?: and a half |个半)${HOURS}`, ([hours]) => ({ value: 60 * Number(hours) + 30, step: 30 })],
  ["duration", `${START}${NUMBER}[ -]?${HOURS}${END}(?![ -](clock|format))`, ([written]) => amount(written, 60)],
  ["duration", `${START}${NUMBER}[ -]?${MINUTES}${END}`, ([written]) => amount(written)],
  ...Object.entries(METRES).map(([units, metres]): Form => ["distance", `${START}${NUMBER}[ -]?(?:${units})${END}(?!/| per | an hour)`, ([written]) => amount(written, metres)]),
  ["temperature", `((?<![\\dCF°] ?)-|minus |零下)?${START}${NUMBER} ?(?:°|degrees|摄氏度|度) ?(?:([CF])(?:elsius|ahrenheit)?\\b)?`, ([minus, written, scale]) => degrees(minus, written, scale)],
  ["rating", String.raw`(?:rated|rating(?: of| is|:)?|评分为?:?) ?([0-5](?:\.\d+)?)`, ([written]) => amount(written)],
  ["rating", String.raw`${START}([0-5]\.\d)(?:[ -]stars?|/5| out of 5| ?★| rating)`, ([written]) => amount(written)],
];
const PATTERNS = FORMS.map(([measure, pattern, read]) => ({
  measure,
  read,
  pattern: new RegExp(pattern, "gi"),
}));

/** "80–120 euros" and "€80–120" as two prices, each with its sign. */
const RANGES = [
  [
    new RegExp(
      `${START}${NUMBER} ?(?:-|to|到|至) ?${NUMBER} ?(${CURRENCY}|km|${MINUTES}|${HOURS}|°C)${END}`,
      "gi",
    ),
    "$1 $3 to $2 $3",
  ],
  [new RegExp(`([€$£¥])${NUMBER}-${NUMBER}(?![:\\d])`, "g"), "$1$2 to $1$3"],
] as const;

/** A text without its emphasis marks, wide forms and unusual dashes. */
export function plain(text: string): string {
  return text.normalize("NFKC").replace(/[*`]/g, "").replace(/[–−‑]/g, "-");
}

/** The times, dates, prices, distances, durations, temperatures and ratings that a text states. */
export function figuresIn(written: string): Figure[] {
  if (!/\d/.test(written)) return [];
  let text = RANGES.reduce((left, [range, both]) => left.replace(range, both), plain(written));
  const figures: Figure[] = [];
  for (const { measure, pattern, read } of PATTERNS) {
    for (const { 0: match, index, ...groups } of [...text.matchAll(pattern)]) {
      const { step = 1, ...reading } = read([groups[1], groups[2], groups[3]]);
      const [before, after] = [text.slice(0, index), text.slice(index + match.length)];
      const hedged = HEDGE.test(before.slice(-20)) || /^\s*(左右|多|or so)/.test(after);
      figures.push({ measure, text: match.trim(), step, roundStep: step, hedged, ...reading });
      text = before + "_".repeat(match.length) + after;
    }
  }
  return figures;
}
