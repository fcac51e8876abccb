import type { Part, Random } from "@detour/core";
import { wantedBy } from "../world/categories.ts";
import { dayOf } from "../world/local-time.ts";

export type Language = "en" | "zh";

/** By kind, the ways to ask in each language. A slot with no value is left out. */
const SENTENCES: Record<Exclude<Part["kind"], "decline">, Record<Language, string[]>> = {
  place: {
    en: [
      "Find me {a} {sort} {area} {limits}.",
      "I need {a} {sort} {area} {limits}.",
      "Could you recommend {a} {sort} {area} {limits}?",
      "We are looking for {a} {sort} {area} {limits}.",
    ],
    zh: ["帮我找一家{area}{limits}{pick}的{sort}。", "请推荐{area}{limits}{pick}的{sort}。"],
  },
  along: {
    en: [
      "Find {a} {sort} along the way from {from} to {to} {limits}.",
      "I am driving from {from} to {to}. Is there {a} {sort} en route {limits}?",
    ],
    zh: [
      "从{from}开车到{to}，沿途找一家{limits}的{sort}。",
      "帮我找从{from}去{to}的路上{limits}的{sort}。",
    ],
  },
  meeting: {
    en: [
      "We are coming from {origins}. Find {a} {sort} where we can meet {limits}.",
      "Find {a} {sort} in the middle of {origins} {limits}.",
    ],
    zh: ["我们分别从{origins}出发，找一家中间位置{limits}的{sort}见面。"],
  },
  top: {
    en: [
      "What are the {count} {by} {sorts} in {in}?",
      "List the {count} {by} {sorts} in {in}, please.",
    ],
    zh: ["{in}{by}的前{count}家{sort}有哪些？", "请列出{in}{by}的前{count}个{sort}。"],
  },
  route: {
    en: [
      "How far is it from {from} to {to} {via} {mode} {limits}, and how long does it take?",
      "Give me the distance and the travel time from {from} to {to} {via} {mode} {limits}.",
    ],
    zh: ["从{from}{mode}到{to}，{via}{limits}有多远，要多久？"],
  },
  timetable: {
    en: [
      "Find me {a} {service} from {from} to {to} {day} {limits}.",
      "I need {a} {service} to {to} from {from} {day} {limits}.",
      "What is {a} {service} from {from} to {to} {day} {limits}?",
    ],
    zh: ["帮我查{day}从{from}到{to}{limits}{pick}的{service}。"],
  },
  comparison: {
    en: [
      "Is the train or the flight from {from} to {to} {by} {day}?",
      "From {from} to {to} {day}: which is {by}, flying or the train?",
    ],
    zh: ["{day}从{from}到{to}，坐火车和坐飞机哪个{by}？"],
  },
  weather: {
    en: [
      "What is the weather {area} {day}?",
      "Tell me the weather {area} {day}, please.",
      "How warm is it {area} {day}?",
    ],
    zh: ["{area}{day}天气怎么样？", "帮我查一下{day}{area}的天气。"],
  },
  fact: {
    en: ["What is the {topic} of {of}?", "Can you tell me the {topic} of {of}?"],
    zh: ["请问{of}的{topic}是什么？"],
  },
  itinerary: {
    en: [
      "Plan a {days}-day itinerary in {in}, starting {day}, with {visits} {limits}.",
      "Put together a {days}-day trip in {in} starting {day}. I would like {visits} {limits}.",
    ],
    zh: ["帮我规划{day}出发的{in}{days}日游行程，想去{visits}，{limits}。"],
  },
};

/** The part that leans on the one before. */
const FOLLOW_UPS: Partial<Record<Part["kind"], Record<Language, string>>> = {
  weather: { en: "And what will the weather be there?", zh: "那里的天气怎么样？" },
  route: { en: "How far is it from here {mode}?", zh: "从这里{mode}去有多远？" },
  place: {
    en: "I also need {a} {sort} there {limits}.",
    zh: "再找一家那里{limits}{pick}的{sort}。",
  },
};

/** English, then Chinese. `{}` is the slot's value. */
const WORDS: Record<string, [string, string]> = {
  budget: ["under {} euros", "{}欧元以内"],
  minRating: ["rated {} or higher", "评分{}分以上"],
  withinKm: ["within {} km", "{}公里以内"],
  openNow: ["that is open now", "现在营业"],
  direct: ["with no changes", "直达"],
  party: ["for {} people", "{}个人"],
  leaveAfter: ["leaving after {}", "{}之后出发"],
  arriveBy: ["arriving by {}", "{}之前到达"],
  avoid_tolls: ["avoiding tolls", "避开收费站，"],
  avoid_highways: ["avoiding motorways", "不走高速，"],
  cheapest: ["cheapest", "最便宜"],
  nearest: ["nearest", "最近"],
  "best-rated": ["best-rated", "评分最高"],
  earliest: ["earliest", "最早"],
  latest: ["latest", "最晚"],
  fastest: ["fastest", "最快"],
  rating: ["best-rated", "评分最高"],
  reviews: ["most popular", "最受欢迎"],
  price: ["cheaper", "更便宜"],
  time: ["faster", "更快"],
  driving: ["by car", "开车"],
  walking: ["on foot", "步行"],
  bicycling: ["by bike", "骑车"],
  flights: ["flight", "航班"],
  trains: ["train", "火车"],
  currency: ["currency", "货币"],
  capital: ["capital", "首都"],
  language: ["main language", "语言"],
  "time zone": ["time zone", "时区"],
  population: ["population", "人口"],
};

/** Where a sort's keyword is no whole noun. */
const CHINESE_SORTS: Record<string, string> = {
  cafe: "咖啡馆",
  gym: "健身房",
  cinema: "影院",
  hotpot: "火锅店",
  sushi: "寿司店",
  "fuel station": "加油站",
  "charging station": "充电站",
};

function sayDay(date: string, today: string, isChinese: boolean): string {
  const near = (isChinese ? ["今天", "明天", "后天"] : ["today", "tomorrow"])[
    dayOf(date) - dayOf(today)
  ];
  const day = new Intl.DateTimeFormat(isChinese ? "zh" : "en-GB", {
    day: "numeric",
    month: "long",
    timeZone: "UTC",
  }).format(new Date(date));
  return near ?? (isChinese ? day : `on ${day}`);
}

function slotsOf(
  part: Part,
  today: string,
  language: Language,
): Record<string, string | undefined> {
  const isChinese = language === "zh";
  const say = (word: string, value?: unknown) =>
    WORDS[word]?.[Number(isChinese)]?.replace("{}", String(value));
  const listOf = (items: string[]) => new Intl.ListFormat(isChinese ? "zh" : "en-GB").format(items);
  const sortOf = (sort: string) => {
    const { category, kind } = wantedBy(sort) ?? {};
    if (isChinese && sort in CHINESE_SORTS) return CHINESE_SORTS[sort] ?? sort;
    if (isChinese)
      return (kind ?? category)?.keywords.find((word) => /\p{sc=Han}{2}/u.test(word)) ?? sort;
    return kind ? `${sort} ${category?.name}` : sort;
  };
  const limitsOf = (slots: object) =>
    Object.entries(slots).flatMap(([slot, value]) =>
      value === undefined ? [] : (say(slot === "avoid" ? value : slot, value) ?? []),
    );
  const slots: Record<string, string | undefined> = {
    limits: limitsOf(part).join(isChinese ? "" : ", "),
    a: "a",
  };
  for (const [slot, value] of Object.entries(part))
    if (value !== undefined) slots[slot] = say(String(value)) ?? String(value);
  if (slots.pick) slots.a = `the ${slots.pick}`;
  if ("sort" in part && part.sort)
    [slots.sort, slots.sorts] = [sortOf(part.sort), `${sortOf(part.sort)}s`];
  if ("in" in part)
    slots.area =
      part.in === "here" ? (isChinese ? "附近" : "near me") : isChinese ? part.in : `in ${part.in}`;
  slots.day =
    "date" in part && part.date
      ? sayDay(part.date, today, isChinese)
      : isChinese
        ? "现在"
        : "right now";
  if (part.kind === "timetable") slots.service = slots.of;
  if (part.kind === "meeting") slots.origins = listOf(part.origins);
  if (part.kind === "route")
    slots.via = part.via && (isChinese ? `途经${part.via}，` : `via ${part.via}`);
  if (part.kind !== "itinerary") return slots;
  const hotel =
    part.hotel &&
    (isChinese ? `还要${limitsOf(part.hotel)}的酒店` : `and a hotel ${limitsOf(part.hotel)}`);
  const total =
    part.budget && (isChinese ? `门票总共${slots.limits}` : `and tickets ${slots.limits} in total`);
  return {
    ...slots,
    visits: listOf(part.sorts.map((sort) => (isChinese ? sortOf(sort) : `${sortOf(sort)}s`))),
    limits: hotel || total || undefined,
  };
}

/** A request's parts as a user would ask for them on some day. */
export function sayRequest(
  parts: readonly Part[],
  today: string,
  language: Language,
  random: Random,
): string {
  const sentences = parts.map((part, at) => {
    const own = part.kind === "decline" ? "" : random.pick(SENTENCES[part.kind][language]);
    const slots = slotsOf(part, today, language);
    return ((at > 0 && FOLLOW_UPS[part.kind]?.[language]) || own).replace(
      /\{(\w+)\}/g,
      (_, slot) => slots[slot] ?? "",
    );
  });
  return sentences
    .join(language === "zh" ? "" : " ")
    .replace(/ +(?=[ .,?])|，(?=。)/g, "")
    .replace(/\ba (?=[aeiou])/g, "an ");
}
