import { airportWithCode } from "../world/airports.ts";
import { type City, MAX_CITY_RADIUS_KM } from "../world/cities.ts";
import { citiesNamed } from "../world/city-names.ts";
import { countryName, countryNamed, isStateName } from "../world/countries.ts";
import { airportsFor } from "../world/flights.ts";
import { fold } from "../world/fold.ts";
import { kmBetween, type Point } from "../world/geo.ts";
import { landmarkNamed } from "../world/landmarks.ts";
import { cityMeant, type Spot, spotsNamed } from "../world/locate.ts";
import { BACKGROUND, PLAIN_WORDS } from "./plain-words.ts";
import { SPOT } from "./vocabulary.ts";

/** A city, an airport or a landmark that a request names. */
export interface Mention {
  /** As a tool takes it. */
  name: string;
  spot: Spot;
  /** As the query has it. */
  written: string;
  /** `home` is where the user says that they are. */
  role?: "from" | "to" | "via" | "home" | "in";
}

export interface Named {
  places: Mention[];
  rest: string;
}

const MAX_NAME_WORDS = 5;
/** Thousands of small towns are called by a common word or a first name, or once were. */
const POPULATION = { exonym: 50_000, lowerCase: 100_000, otherName: 500_000 };
const SAME_TRIP_KM = 800;
const WORD = /[\p{L}\d][\p{L}\p{M}\d'’-]*/gu;
// biome-ignore format: one role a line
const ROLES: [RegExp, Mention["role"]][] = [
  [/(?:\b(?:from|between|out of|leav(?:e|es|ing)|depart(?:s|ing)?|start(?:ing)? (?:in|at)) |从)$/i, "from"],
  [/(?:\b(?:via|through|by way of|(?:stop\w*|stopping|swing\w*|pass\w*)(?: off| over)? (?:in|at|by)) |途经|经[过停由]?|路过)$/i, "via"],
  [/(?:\b(?:to|into|reach\w*|(?:be|arriv\w+|land\w*|gets? (?:me |us )?) ?(?:in|at)) |[到去飞至往回]|[到抵直]达)$/i, "to"],
  [/(?:\b(?:i'm|i am|we're|we are|i live|we live)(?: currently| based)? (?:in|at) |我们?(?:(?:现在|人|住)?在|住))$/i, "home"],
  [/(?:\b(?:in|at|for|near|around|of|visit|visiting|and|is|or|does|by) |[在离住])$/i, "in"],
];

/** What travellers mean by names that the map has for several places, for small ones, or not at all. */
const USUAL = new Map(
  `Venice/威尼斯=Venice, Italy; Porto/Oporto/波尔图=Porto, Portugal; Valencia/巴伦西亚=Valencia, Spain; Cordoba=Córdoba, Spain; Parma=Parma, Italy;
  Newcastle=Newcastle upon Tyne; St Petersburg=Saint Petersburg, Russia; New Delhi=Delhi, India; 卢塞恩/琉森=Luzern; Tromso=Tromsø;
  San Sebastian=San Sebastián, Spain; 剑桥=Cambridge, United Kingdom; 华盛顿=Washington, DC; 布鲁日=Bruges; 布拉迪斯拉发=Bratislava; 尼斯=Nice; 比萨=Pisa; 牛津=Oxford;
  海牙=The Hague; 卢森堡=Luxembourg; 新加坡=Singapore; 清迈=Chiang Mai; 丽江=Lijiang; 拉萨=Lhasa;
  Heathrow/希思罗=LHR; Gatwick=LGW; Stansted=STN; Schiphol=AMS; Charles de Gaulle/戴高乐=CDG; Orly=ORY; Fiumicino=FCO; Malpensa=MXP; 浦东机场=PVG; 虹桥机场=SHA; 首都机场=PEK`
    .split(/;\s+/)
    .map((row) => row.split("="))
    .flatMap(([names = "", meant = ""]) =>
      names.split("/").map((name) => [fold(name), meant] as const),
    ),
);
const AIRPORT = /(?: (?:international )?airport|(?:国际)?机场)$/i;

type Found = Pick<Mention, "name" | "spot">;

/** A place that is known by a table, or a city's only large airport. */
function wellKnown(written: string, here?: Point): Found | undefined {
  const landmark = landmarkNamed(written);
  if (landmark) return { name: landmark.name ?? written, spot: landmark };
  const bare = written.replace(AIRPORT, "");
  const name = USUAL.get(fold(written)) ?? (bare === written ? undefined : USUAL.get(fold(bare)));
  const spot = name && (airportWithCode(name) ?? (bare === written && cityMeant(name, here)));
  if (name && spot) return { name, spot };
  const city = bare === written ? undefined : cityMeant(name ?? bare, here);
  const [airport, other] = city
    ? airportsFor(city).filter((it) => it.large && it.city === city)
    : [];
  return airport && !other ? { name: airport.code, spot: airport } : undefined;
}

const roleAfter = (before: string) => ROLES.find(([ending]) => ending.test(before))?.[1];

function isMeant(city: City, written: string, isPlaced: boolean): boolean {
  const [name = "", area] = written.split(", ");
  const isOwn = fold(city.name).replace(/ city$/, "") === fold(name).replace(/ city$/, "");
  if (area !== undefined) return isOwn || city.population >= POPULATION.otherName;
  // WA is a state, and not Wa in Ghana.
  if (isOwn && /^[A-Z]{2}$/.test(name)) return false;
  if (countryNamed(name)) return fold(city.name) === fold(name) && city.capital;
  // New York is a state too, and is not to be left to York.
  if (!isOwn || (isStateName(name) && !name.includes(" "))) {
    // Geneva and Seville are not their cities' own names.
    const isExonym = isPlaced && /^\p{Lu}\p{Ll}{4}/u.test(name) && !isStateName(name);
    if (isExonym && city.population >= POPULATION.exonym) return true;
    return city.population >= POPULATION.otherName && isPlaced && /^(\p{Lu}|.{5}|nyc$)/u.test(name);
  }
  return (isPlaced && /^\p{Lu}/u.test(name)) || city.population >= POPULATION.lowerCase;
}

function spotCalled(written: string, isPlaced: boolean, here?: Point): Found | undefined {
  const airport = /^[A-Z]{3}$/.test(written) && isPlaced ? airportWithCode(written) : undefined;
  if (airport) return { name: written, spot: airport };
  const words = written.toLowerCase().split(/,? /);
  const isCommon = (word: string) => PLAIN_WORDS.has(word) || BACKGROUND.has(word);
  if (words.every(isCommon) && written !== "Nice") return undefined;
  if (written === "Nice" && !isPlaced) return undefined;
  // "Portland in" is not Portland, Indiana.
  const last = words.at(-1) ?? "";
  const canEndInArea = !PLAIN_WORDS.has(last) || /[A-Z]{2}$/.test(written);
  const isArea = words.length > 1 && (last.length === 2 || isStateName(last) || countryNamed(last));
  const withArea = isArea && !written.includes(",") ? [written.replace(/ (?=\S+$)/, ", ")] : [];
  for (const name of [written, ...withArea]) {
    const city = canEndInArea || !name.includes(",") ? cityMeant(name, here) : undefined;
    if (city && isMeant(city, name, isPlaced)) return { name, spot: city };
  }
  return undefined;
}

/** The longest name that starts at each word, or at each Chinese character. */
function spansOf(text: string): [start: number, ends: number[]][] {
  if (/\p{sc=Han}/u.test(text)) {
    return [...text.matchAll(/\p{sc=Han}/gu)].map(({ index }) => [
      index,
      [7, 6, 5, 4, 3, 2].map((n) => index + n),
    ]);
  }
  const words = [...text.matchAll(WORD)];
  // No name starts or ends with a plain word in lower case. Looking each up would take most of the time.
  const isInner = ([word]: RegExpExecArray) =>
    PLAIN_WORDS.has(word) && !/^(?:city|town)$/.test(word);
  return words.flatMap((first, at): [number, number[]][] => {
    if (isInner(first) || /^(?:I|\d.*)$/.test(first[0])) return [];
    const next = words.slice(at, at + MAX_NAME_WORDS);
    const gap = next.findIndex((word) => isInner(word) && !/^(?:of|on|the|am)$/.test(word[0]));
    const ends = next.slice(0, gap < 0 ? undefined : gap).filter((word) => !isInner(word));
    return [
      [first.index, ends.map((word) => word.index + word[0].replace(/'s$/, "").length).reverse()],
    ];
  });
}

function chineseCity(written: string, isPlaced: boolean, here?: Point) {
  const city = /^\p{sc=Han}{2,}$/u.test(written) ? cityMeant(written, here) : undefined;
  const least = written.length > 2 || isPlaced ? POPULATION.lowerCase : POPULATION.otherName;
  const isKnown = city && city.population >= least && !countryNamed(written);
  return isKnown ? { name: written, spot: city } : undefined;
}

/** The places that a text names, and the text without them. A name with no clear owner stays in it. */
export function placesNamed(text: string, here?: Point): Named {
  const named = placesIn(text, (written, isPlaced) => spotCalled(written, isPlaced, here), here);
  const [{ spot: other } = {}] = named.places;
  if (!other || !/.\p{Lu}\p{Ll}/u.test(named.rest)) return named;
  // Beside Oxford, Cambridge is the one in England.
  const beside: Finder = (written, isPlaced) => {
    const isName = isPlaced && /^\p{Lu}/u.test(written) && !PLAIN_WORDS.has(written.toLowerCase());
    const spot = (isName ? spotsNamed(written, { seed: 0 }) : []).find(
      (it): it is City =>
        it.type === "city" &&
        fold(it.name).startsWith(fold(written)) &&
        it.population >= POPULATION.lowerCase &&
        kmBetween(it, other) < SAME_TRIP_KM,
    );
    return spot && { name: `${spot.name}, ${countryName(spot.country)}`, spot };
  };
  return placesIn(text, (...name) => spotCalled(name[0], name[1], here) ?? beside(...name), here);
}

/** Whether a word, in any case, may be the name of a large town. */
export const isTown = (word: string) =>
  citiesNamed(word).some(
    ({ name, population }) => fold(name) === fold(word) && population >= POPULATION.lowerCase,
  );

type Finder = (written: string, isPlaced: boolean) => Found | undefined;

function placesIn(text: string, find: Finder, here?: Point): Named {
  const places: Mention[] = [];
  let [rest, done] = ["", 0];
  for (const [start, ends] of spansOf(text)) {
    if (start < done) continue;
    const [last, gap] = [places.at(-1), text.slice(done, start)];
    const isListed = last && /^(?:,? (?:and )?(?:then )?|[、和,]| ?[+&/] ?)$/.test(gap);
    const said = roleAfter(text.slice(Math.max(0, start - 24), start).replace(/\bthe $/i, ""));
    const role = isListed && last.role === "via" ? "via" : said;
    // "Seville to Madrid" and "Madrid Seville" need no word before the name.
    const isPlaced = role !== undefined || Boolean(isListed);
    for (const end of ends) {
      const written = text.slice(start, end);
      if (end > text.length) continue;
      if (/[^\p{L}\p{M} ,.'’-]| ,|[, ]$/u.test(written)) continue;
      const found =
        wellKnown(written, here) ??
        (/\p{sc=Han}/u.test(written)
          ? chineseCity(written, isPlaced || /^[到去飞的]/.test(text.slice(end)), here)
          : find(written, isPlaced || /^(?: to \p{Lu}|'s)/u.test(text.slice(end))));
      if (!found) continue;
      places.push({ ...found, written, role });
      rest += text.slice(done, start) + SPOT;
      done = end;
      break;
    }
  }
  // "The Louvre in Paris" is one place.
  const isAround = ({ spot, role }: Mention) =>
    spot.type === "city" &&
    role !== "from" &&
    role !== "via" &&
    places.some((it) => it.spot.type === "point" && kmBetween(it.spot, spot) < MAX_CITY_RADIUS_KM);
  return { places: places.filter((one) => !isAround(one)), rest: rest + text.slice(done) };
}

/** The first country that a text names, as it is written there. */
export function countryIn(text: string): string | undefined {
  const spans = spansOf(text).flatMap(([start, ends]) =>
    ends.map((end) => text.slice(start, end).replace(/'s$/, "")),
  );
  return spans.find((written) => countryNamed(written) !== undefined);
}
