import { fold } from "./fold.ts";

/** A narrower sort of place: the last words of its name, and what people ask for it by. */
export interface Kind {
  noun: string;
  keywords: string[];
}

export interface Category {
  name: string;
  keywords: string[];
  kinds: Kind[];
  /** How many a city has, beside its restaurants. */
  share: number;
  /** Whether airports have some too. */
  atAirports?: boolean;
  /** What a visit costs for each person, or what a room, a ticket or an hour costs, in euros. */
  cost?: { field: "average_cost" | "price"; usual: number };
  /** The earliest opening and closing hours. Without them, it never closes. */
  hours?: [opens: number, closes: number];
}

const list = (words: string) => words.split(",").filter(Boolean);

/** Each kind is written as `Noun` or `Noun:keyword,keyword`. */
function category(name: string, keywords: string, kinds: string[], facts: Facts): Category {
  const parsed = kinds.map((kind) => {
    const [noun = "", words = ""] = kind.split(":");
    return { noun, keywords: list(words) };
  });
  return { name, keywords: [name, ...list(keywords)], kinds: parsed, ...facts };
}
type Facts = Pick<Category, "share" | "atAirports" | "cost" | "hours">;

const spend = (usual: number) => ({ field: "average_cost", usual }) as const;
const price = (usual: number) => ({ field: "price", usual }) as const;

const CUISINES = [
  "Kitchen",
  "Bistro:french,法餐,西餐",
  "Noodle House:noodle,ramen,面馆,拉面",
  "Hotpot:hotpot,hot pot,火锅",
  "Sushi:sushi,japanese,寿司,日料",
  "Pizzeria:pizza,pizzeria,italian,披萨",
  "Grill:grill,barbecue,bbq,steak,burger,烧烤,烤肉",
  "Dumpling House:dumpling,chinese,中餐,饺子,小吃",
  "Curry House:curry,indian,咖喱",
  "Vegetarian Table:vegetarian,vegan,素食",
  "Seafood:seafood,海鲜",
];
const SIGHTS = ["Tower", "Palace", "Temple:temple,寺", "Viewpoint:viewpoint", "Zoo:zoo,动物园"];

// biome-ignore format: one category a line
export const CATEGORIES: Category[] = [
  category("restaurant", "food,eat,dinner,lunch,dining,餐厅,餐馆,饭店,美食,吃", CUISINES, { share: 1, atAirports: true, cost: spend(22), hours: [11, 21] }),
  category("cafe", "coffee,breakfast,咖啡,早餐", ["Cafe", "Coffee House", "Tea Room:tea,茶", "Bakery:bakery,bakeries,面包"], { share: 0.6, atAirports: true, cost: spend(7), hours: [6, 17] }),
  category("bar", "pub,drink,nightlife,酒吧", ["Bar", "Tavern"], { share: 0.4, cost: spend(16), hours: [16, 24] }),
  category("hotel", "accommodation,lodging,stay,酒店,宾馆,住宿", ["Hotel", "Inn", "Suites", "Guesthouse:guesthouse,hostel,民宿"], { share: 0.6, atAirports: true, cost: price(100) }),
  category("attraction", "sight,sightseeing,landmark,things to do,景点,景区,游玩,好玩", SIGHTS, { share: 0.4, cost: price(12), hours: [8, 17] }),
  category("museum", "exhibition,博物馆,展览", ["Museum", "Gallery:gallery,galleries,美术馆"], { share: 0.2, cost: price(11), hours: [9, 17] }),
  category("park", "garden,playground,公园", ["Park", "Gardens"], { share: 0.3, hours: [5, 20] }),
  category("mall", "shopping,shop,商场,购物", ["Mall", "Arcade"], { share: 0.2, hours: [9, 20] }),
  category("supermarket", "grocery,groceries,convenience store,超市,便利店", ["Supermarket", "Grocer"], { share: 0.5, hours: [6, 21] }),
  category("pharmacy", "pharmacies,chemist,drugstore,药店", ["Pharmacy"], { share: 0.3, atAirports: true, hours: [7, 19] }),
  category("hospital", "clinic,doctor,医院,诊所", ["Hospital", "Clinic"], { share: 0.15 }),
  category("bank", "atm,银行,取款", ["Bank"], { share: 0.3, hours: [8, 16] }),
  category("fuel station", "fuel,gas station,petrol,gas,加油", ["Fuel Station"], { share: 0.3, atAirports: true }),
  category("charging station", "charging,charger,充电", ["Charging Station"], { share: 0.3, atAirports: true }),
  category("parking", "car park,停车", ["Parking"], { share: 0.4, atAirports: true, cost: price(3) }),
  category("cinema", "movie,film,电影,影院", ["Cinema"], { share: 0.1, cost: price(10), hours: [10, 23] }),
  category("gym", "fitness,健身", ["Gym"], { share: 0.2, cost: price(12), hours: [5, 21] }),
  category("toilet", "restroom,厕所,卫生间", ["Public Toilets"], { share: 0.3 }),
];

export interface Wanted {
  category: Category;
  kind?: Kind;
  /** The keyword that named it. */
  word: string;
  /** The query without the words that named them. */
  rest: string;
}

// A kind comes before a category, and a longer keyword before a shorter: "car park" is no park.
const KEYWORDS = CATEGORIES.flatMap((category) => [
  ...category.keywords.map((word) => ({ word, category, kind: undefined })),
  ...category.kinds.flatMap((kind) => kind.keywords.map((word) => ({ word, category, kind }))),
])
  .sort((a, b) => Number(!a.kind) - Number(!b.kind) || b.word.length - a.word.length)
  .map(({ word, ...meaning }) => ({
    ...meaning,
    word,
    pattern: new RegExp(/^[a-z]/.test(word) ? `\\b${word}(e?s)?\\b` : word),
  }));

/** One test turns away most texts before each keyword is tried. */
const ANY_KEYWORD = new RegExp(
  `\\b(?:${KEYWORDS.map(({ word }) => word).join("|")})(?:e?s)?\\b|[^ -~]`,
);

/** The sort of place that a query asks for, in English or Chinese. */
export function wantedBy(query: string): Wanted | undefined {
  const text = fold(query);
  if (!ANY_KEYWORD.test(text)) return undefined;
  const found = KEYWORDS.filter(({ word, pattern }) => text.includes(word) && pattern.test(text));
  const [first] = found;
  if (!first) return undefined;
  const rest = found.reduce((left, { pattern }) => left.replace(pattern, " "), text);
  return { category: first.category, kind: first.kind, word: first.word, rest: rest.trim() };
}
